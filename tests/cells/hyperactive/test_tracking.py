import pytest

from cells.hyperactive.language.tracking import item_in
from cells.hyperactive.when import WhenReader
from tests.support.hyperactive import MONDAY, NEW_YORK


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("great work on Monday", None),
        ("Thanks for the help on Friday!", None),
        ("the deploy failed on Thursday", None),
        ("We met the vendor on Wednesday at 3pm", None),
        ("Great work on Monday! Could you send the notes by Thursday?", 14),
        ("nice demo on Friday, can you share the slides tomorrow", 12),
        ("Legal asked for the contract by Wednesday", 13),
        ("The review moved to Thursday", 14),
        ("Team lunch on Friday", 15),
        ("The demo is on Friday", 15),
    ],
)
def test_only_a_day_that_lies_ahead_is_taken(text, day):
    when = item_in(text, WhenReader(MONDAY, NEW_YORK, frozenset(range(5)))).when
    assert (when and when.at.astimezone(NEW_YORK).day) == day
