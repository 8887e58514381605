import pytest

from cells.hyperactive.language import HoursChange, Intent
from cells.hyperactive.language.availability import read_hours, read_time_off
from cells.hyperactive.language.changes import read_move
from cells.hyperactive.language.questions import read_query
from cells.hyperactive.language.reading import interpret
from cells.hyperactive.language.tasks import read_tasks
from tests.benchmarks.intent import READER, summary


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("give expenses a deadline of fri", "move 4 @Fri 15 09:00"),
        ("give the board deck a new due date of tomorrow 3pm", "move 7 @Thu 14 15:00"),
        ("give #2 a deadline of mon", "move 2 @Mon 18 09:00"),
        ("todays stuff?", "list open 13-13"),
        ("tomorrow's tasks", "list open 14-14"),
        ("next weeks list", "list open 18-24"),
    ],
)
async def test_deadlines_and_a_days_items_need_no_encoder(text, right):
    assert await summary(interpret(text, READER, None), None) == right


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("schedule dentist reminder for friday", "Dentist @Fri 15 09:00"),
        ("set a payroll reminder tomorrow 3pm", "Payroll @Thu 14 15:00"),
        ("remind me to schedule the payroll reminder", "Schedule the payroll reminder"),
        ("send Al a reminder", "Send Al a reminder"),
        ("few things: email legal, order laptops", "Email legal; Order laptops"),
        ("book flights + renew pass, both by friday", "Book flights @Fri 15 09:00; Renew pass @Fri 15 09:00"),
        ("and one for thursday to send invoices", "Send invoices @Thu 14 09:00"),
        ("i owe nina feedback, said id do it friday", "Feedback for Nina @Fri 15 09:00"),
    ],
)
async def test_the_words_that_ask_are_no_part_of_a_title(text, right):
    read = interpret(text, READER, {**dict.fromkeys(Intent, 0.0), Intent.FILE: 1.0})
    assert await summary(read, None) == f"file {right}"


def test_a_misspelt_every_still_repeats():
    [item] = read_tasks("remind me evry friday 3pm to do timesheets", READER).items
    assert item.text == "Do timesheets"
    assert item.when.repeat


@pytest.mark.parametrize("line", ["working friday after all", "i'll be in on fri after all"])
def test_working_after_all_cancels_that_day_off(line):
    assert [day.day for day in read_time_off(line, READER).days] == [15]


@pytest.mark.parametrize(
    ("line", "right"),
    [
        ("nothing before 8 or after 7", HoursChange(quiet_starts="19:00", quiet_ends="08:00")),
        ("stop messaging me past 5:30", HoursChange(quiet_starts="17:30")),
        ("no pings after 3 on fridays", HoursChange()),
        ("i dont work after 5", HoursChange(ends="17:00")),
    ],
)
def test_unwanted_messages_set_quiet_hours_and_not_work_hours(line, right):
    assert read_hours(line, READER.work_days) == right


@pytest.mark.parametrize("who", ["ppl", "folks", "everyone", "somebody"])
def test_people_in_general_are_no_name(who):
    assert read_query(f"what have i promised {who}", READER).person is None


@pytest.mark.parametrize("verb", ["bump", "punt it", "reschedule"])
def test_a_closing_verb_names_no_item(verb):
    assert read_move(f"cant get to the call today, {verb} to monday", READER).target.words == ("the call",)


async def test_a_reason_may_come_before_dropping():
    assert await summary(interpret("expenses got paid so drop that one", READER, None), None) == "drop 4"


@pytest.mark.parametrize(
    ("text", "is_sure"),
    [
        ("What is 304 plus one?", False),
        ("what are the planets", False),
        ("what else have i got going on", True),
        ("so what does tomorrow look like", True),
    ],
)
def test_a_question_that_names_nothing_of_the_persons_is_never_surely_a_list(text, is_sure):
    assert interpret(text, READER, {**dict.fromkeys(Intent, 0.0), Intent.LIST: 1.0}).sure == is_sure
