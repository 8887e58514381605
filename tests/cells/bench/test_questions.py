import pytest

from cells.bench.journal import Entry, Journal
from cells.bench.marking import mark
from cells.bench.questions import STARTER, read_questions
from cells.kit.errors import Refusal
from tests.cells.bench.starter import starter_text

GOOD = '{"question": "How much?", "answer": 2.50}'


def test_the_starter_file_is_what_its_script_computes_and_each_answer_is_marked_right():
    assert STARTER.read_text(encoding="utf-8") == starter_text()
    questions = read_questions(STARTER).values()
    assert len(questions) == 40
    assert all(mark(each, f"Answer: {each.answer}").is_right for each in questions)


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    (file := tmp_path / "q.jsonl").write_text(f"\n{GOOD}\n\n", encoding="utf-8-sig", newline="\r\n")
    assert {line: each.answer for line, each in read_questions(file).items()} == {2: "2.50"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("How much?,12", "one JSON object a line"),
        ('{"question": "Why?"}', "answer: Field required"),
        ('{"question": "Why?", "anwser": 1}', "The nearest is “answer”"),
        ('{"question": "Why?", "answer": true}', "as a choice"),
        ('{"question": "Why?", "answer": "C", "choices": ["x", "y"]}', "neither one of the choices"),
        ('{"question": "Why?", "answer": 1, "sources": "a.pdf"}', "sources: Input should be a valid list"),
        (GOOD, "repeats the question of line 1"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, line, cause):
    (file := tmp_path / "q.jsonl").write_text(f"{GOOD}\n{line}\n")
    with pytest.raises(Refusal, match=f"line 2: .*{cause}"):
        read_questions(file)


def test_a_reply_that_a_crash_cut_short_spoils_no_other(tmp_path):
    path = tmp_path / "replies.jsonl"
    Journal(path).keep(Entry(key="a", question="?", by="m", reply=""))
    path.write_text(path.read_text() + '{"key":"b","que')
    Journal(path).keep(Entry(key="c", question="?", by="m", reply="3"))
    assert [bool(Journal(path).answered(key)) for key in "abc"] == [True, False, True]


def test_replies_are_not_written_into_another_file(tmp_path):
    (file := tmp_path / "q.jsonl").write_text(GOOD)
    with pytest.raises(Refusal, match="not a file of replies"):
        Journal(file)
