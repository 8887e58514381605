import pytest

from cells.hyperactive.language import Intent
from cells.hyperactive.language.reading import interpret
from cells.hyperactive.language.tasks import read_tasks
from tests.benchmarks.intent import READER, summary


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("make the dentist one friday", "move 5 @Fri 15 09:00"),
        ("move the dentist to one tomorrow", "move 5 @Thu 14 13:00"),
        ("push the dentist one week", "move 5 +7d"),
        ("dentist => friday", "move 5 @Fri 15 09:00"),
        ("not gonna get to expenses this week, move to monday", "move 4 @Mon 18 09:00"),
        ("cancel expenses, finance is handling it", "drop 4"),
        ("cancel expenses, the dentist", "drop 4 5"),
        ("postpone the dentist to fri same time", "move 5 @Fri 15 09:00"),
        ("dentist done, expenses done", "done 5 4"),
        ("taking thurs and fri off", "away Thu 14 00:00 - Sat 16 00:00"),
        ("gone from 2pm today", "away Wed 13 14:00 - Thu 14 00:00"),
        ("feeling better, im back", "away back"),
        ("hit me up friday about offers", "file Offers @Fri 15 09:00"),
        ("should prob call Al b4 noon tmrw", "file Call Al @Thu 14 12:00"),
        ("promised raj feedback on the doc by friday", "file Feedback on the doc for Raj @Fri 15 09:00"),
    ],
)
async def test_asides_are_no_part_of_an_item_or_a_time(text, right):
    read = interpret(text, READER, {**dict.fromkeys(Intent, 0.0), Intent(right.split()[0]): 1.0})
    assert await summary(read, None) == right


@pytest.mark.parametrize(
    "time", ["on feb 30", "tomorrow at 25:00", "monday or tuesday", "firday at 3", "4/7"]
)
def test_an_unreadable_time_is_asked_about_and_leaves_the_title(time):
    [item] = read_tasks(f"remind me to call Sam {time}", READER).items
    assert (item.text, item.when, bool(item.when_problem)) == ("Call Sam", None, True)
