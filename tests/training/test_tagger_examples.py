from random import Random

import pytest

from training.tagger import topv2
from training.tagger.example import LABELS
from training.tagger.noise import noisy
from training.tagger.wordings import ACTIONS, expanded, parsed, wordings


def spans(example):
    return [
        (wish.action, [(piece.label, piece.text) for piece in wish.pieces if piece.label])
        for wish in example.wishes
    ]


@pytest.mark.parametrize("action", ACTIONS)
def test_every_wording_expands_to_a_message_with_no_marks_left(action):
    chance = Random(0)
    kept, held_out = (wordings(action, held_out=each) for each in (False, True))
    assert kept
    assert not {*kept} & {*held_out}
    for wording in kept + held_out:
        example = noisy(parsed(expanded(wording, chance), action), chance)
        assert example.text.strip(), wording
        assert not {*"{}[]"} & {*example.text}, wording


def test_marks_become_clauses_and_a_tag_for_each_word():
    example = parsed("did [item the [person big] deck], <reschedule> do [item it] by [time friday]", "done")

    assert example.text == "did the big deck,  do it by friday"
    assert spans(example) == [("done", [("item", "big deck")]), ("reschedule", [("time", "by friday")])]
    item, time = (2 * LABELS.index(label) + 1 for label in ("item", "time"))
    assert example.targets() == ([0, 0, item, item + 1, 0, 0, 0, time, time + 1], [0] * 5 + [1] * 4)


@pytest.mark.parametrize(
    ("marked", "named"), [("[titel a]", "titel"), ("a <dome> b", "dome"), ("[title a", "a bracket")]
)
def test_a_slip_in_the_marks_is_named(marked, named):
    with pytest.raises(ValueError, match=f"has {named}"):
        parsed(marked, "done")


@pytest.mark.parametrize(
    ("text", "parse", "right"),
    [
        (
            "Remind me to oil Bo's bike at 7:15am.",
            "[IN:CREATE_REMINDER Remind [SL:PERSON_REMINDED me ] to [SL:TODO oil Bo 's bike ] "
            "[SL:DATE_TIME at 7 : 15 am ] . ]",
            ("promise", [("title", "oil Bo's bike"), ("time", "at 7:15am")]),
        ),
        (
            "Remind Bo of judo at 6, an hour before",
            "[IN:CREATE_REMINDER Remind [SL:PERSON_REMINDED Bo ] of [SL:TODO [IN:GET_TODO [SL:TODO judo ] "
            "[SL:DATE_TIME at 6 ] ] ] , [SL:DATE_TIME an hour before ] ]",
            (
                "request",
                [("person", "Bo"), ("title", "judo"), ("time", "at 6"), ("warning", "an hour before")],
            ),
        ),
        (
            "Shift the judo from 6 to 7",
            "[IN:UPDATE_REMINDER_DATE_TIME Shift [SL:TODO the judo ] [SL:DATE_TIME from 6 ] "
            "[SL:DATE_TIME_NEW to 7 ] ]",
            ("reschedule", [("item", "judo"), ("old_time", "from 6"), ("time", "7")]),
        ),
    ],
)
def test_a_topv2_tree_becomes_our_action_and_spans(text, parse, right):
    example = topv2.example_of({"text": text, "parse": parse})

    assert example.text == text
    assert spans(example) == [right]
