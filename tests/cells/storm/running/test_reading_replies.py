import json

import pytest

from cells.storm.panels.seating import DOUBT, read_seats
from cells.storm.quotations.passage_index import PassageIndex
from cells.storm.quotations.passages import Passage
from cells.storm.replies import Unreadable, find_object, without_thinking
from cells.storm.running.anonymising import Anonymiser
from cells.storm.verdicts.verdict import VerdictReader


@pytest.mark.parametrize(
    "reply",
    [
        '{"seats": ["a"]}',
        'Sure {thing}!\n```json\n{"Seats": ["a",],}\n```\nHope that helps.',
        '<think>{"seats": ["draft"]}</think>{"seats": ["a"]}',
        'so the form is {"seats": []}</think>\n{"seats": ["a"]}',
        '{"answer": {"seats": ["a"]}}',
        '{"seats": ["a", "cut off in the mi',
    ],
)
def test_json_is_found_however_it_is_wrapped(reply):
    assert find_object(without_thinking(reply), ["seats"]) == {"seats": ["a"]}


@pytest.mark.parametrize("reply", ["No.", '{"other": 1}', '{"properties": {"seats": {"type": "array"}}}'])
def test_a_reply_without_the_object_is_unreadable(reply):
    with pytest.raises(Unreadable):
        find_object(reply, ["seats"])


@pytest.mark.parametrize(
    ("proposed", "names"),
    [
        (["a", "b", "c"], ["a", "b", "c", "Sceptic"]),
        (["a: x", "A", "a"], ["a", "Practitioner", "Sceptic"]),
        (["1: Move?", "2: Stay?", "3: Move?"], ["Seat 1", "Seat 2", "Sceptic"]),
        ([*"abcdefg", "The skeptic"], [*"abcd", "The skeptic"]),
        ([{"name": "risk", "sceptical": True}, "a", "b"], ["a", "b", "risk"]),
    ],
)
def test_there_are_three_to_five_seats_and_one_doubts(proposed, names):
    seats = read_seats(json.dumps({"seats": proposed}))
    assert [seat.name for seat in seats] == names
    assert DOUBT in seats[-1].brief or "skeptic" in seats[-1].name


async def read(passages=(), **reply):
    reader = VerdictReader(["Operations", "Law, tax"], PassageIndex(passages))
    return await reader.read(json.dumps({"recommendation": "Wait."} | reply))


async def test_a_seat_that_does_not_exist_is_never_cited():
    verdict = await read(
        recommendation="Wait, as the finance seat says.",
        contradictions=[
            {"claim": "A", "seats_for": ["the operations seat", "finance"], "seats_against": "Law, tax"},
            {"claim": "B", "seats_for": ["finance"], "seats_against": ["Report 3"]},
        ],
    )
    assert [each.sides for each in verdict.contradictions] == ["for: Operations; against: Law, tax"]
    assert verdict.unresolved == ["B"] and "finance" not in verdict.model_dump_json()


async def test_the_weightiest_contradiction_comes_first_and_a_seat_can_be_split():
    both = {"seats_for": ["Operations"], "seats_against": ["Operations"]}
    verdict = await read(
        contradictions=[both | {"claim": w, "weight": w} for w in ("low", "High")],
        consensus=["One", "3", "..."],
    )
    assert verdict.contradictions[0].sides_in_words.endswith("; matters a lot")
    assert verdict.stands(["Operations"])[1:] == [["High", "High", "split"], ["low", "low", "split"]]
    assert [point.claim for point in verdict.consensus] == ["One"]


@pytest.mark.parametrize(
    ("quotation", "supported"),
    [
        ("rollback takes nine minutes", True),
        ('"rollback takes nine minutes" [1] ⟦verified⟧', True),
        ('"rollback takes two minutes" [1] ⟦verified⟧', False),
        ("rollback takes nine minutes” [1] “and is free of risk", False),
    ],
)
async def test_the_judges_own_quotations_are_checked(quotation, supported):
    passages = [Passage(1, 1, "runbook", "runbook.md", "A rollback takes nine minutes.")]
    verdict = await read(passages, consensus=[{"claim": "Quick", "quotation": quotation, "passage": 1}])
    assert verdict.consensus[0].evidence.supported is supported


@pytest.mark.parametrize(
    ("report", "covered"),
    [
        ("Report by openrouter/meta/llama-4:free.", "Report by [a model]."),
        ("Llama-4 thinks so.", "[a model] thinks so."),
        ("I'm Claude Opus 4.5, made by Anthropic. Wait.", "I'm [a model]. Wait."),
        ("As GPT-5, I would wait.", "As [a model], I would wait."),
        ("Move to gpt-5: it is as fast as Claude.", "Move to gpt-5: it is as fast as Claude."),
        ("As Google says, the alpha release is late.", "As Google says, the alpha release is late."),
    ],
)
def test_a_report_cannot_name_its_model_but_can_name_what_the_question_is_about(report, covered):
    anonymiser = Anonymiser(["openrouter/meta/llama-4:free", "alpha/gpt-5"], "Should we move to GPT-5?")
    assert anonymiser.cover(report) == covered
