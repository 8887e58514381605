import pytest

from cells.kit.embedded.tagger import SHIPPED, Tagger
from training.tagger.example import LABELS
from training.tagger.wordings import ACTIONS


@pytest.fixture(scope="module")
def tagger():
    return Tagger()


def reading(tagged):
    return [(each.action, [(span.label, span.text) for span in each.spans]) for each in tagged.clauses]


def test_the_shipped_model_fits_in_25_mb_and_knows_every_action_that_has_examples(tagger):
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 25_000_000
    assert (tagger.actions, tagger.labels) == (ACTIONS, list(LABELS))


@pytest.mark.parametrize(
    ("text", "right"),
    [
        (
            "get <@U9Z|ben> to look at the rollout plan by thurs",
            [
                (
                    "request",
                    [("person", "<@U9Z|ben>"), ("title", "look at the rollout plan"), ("time", "by thurs")],
                )
            ],
        ),
        ("🙂 share that in <#C1|eng ops>", [("share", [("channel", "<#C1|eng ops>")])]),
        ("drop everything except #141", [("drop", [("all", "everything"), ("exception", "#141")])]),
        (
            "finished #9, will do #6 tomorrow",
            [("done", [("item", "#9")]), ("reschedule", [("item", "#6"), ("time", "tomorrow")])],
        ),
        (
            "remind me to stretch at 3 and call mum on friday",
            [
                ("promise", [("title", "stretch"), ("time", "at 3")]),
                ("promise", [("title", "call mum"), ("time", "on friday")]),
            ],
        ),
        (
            "off tomorrow morning and thursday afternoon",
            [("away", [("time", "tomorrow morning"), ("time", "thursday afternoon")])],
        ),
        (
            "called the bank but nobody answered",
            [("note", [("item", "called the bank"), ("value", "nobody answered")])],
        ),
        (
            "push 2 to friday unless legal objects",
            [("reschedule", [("item", "2"), ("time", "friday"), ("unread", "unless legal objects")])],
        ),
        ("how do I drop a column in sqlite", [("chat", [])]),
    ],
)
def test_a_message_is_read_as_clauses_with_spans_of_its_own_text(tagger, text, right):
    tagged = tagger.read(text)

    assert reading(tagged) == right
    assert not tagged.is_too_long
    for clause in tagged.clauses:
        assert sum(clause.actions.values()) == pytest.approx(1, abs=1e-4)
        assert all(text[span.start : span.end] == span.text for span in clause.spans)


@pytest.mark.parametrize("text", ["", " ", "\u200b", "\ud83d", "?", "x" * 5000])
def test_a_message_without_real_words_still_gets_one_clause(tagger, text):
    assert len(tagger.read(text).clauses) == 1


def test_a_long_message_says_that_only_its_start_was_read(tagger):
    text = "remind me to " + "read the notes and " * 200

    tagged = tagger.read(text)

    assert tagged.is_too_long
    assert tagged.clauses[-1].end < len(text) / 2
