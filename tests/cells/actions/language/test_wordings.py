"""Loose wordings of the things that people do most."""

import pytest

from cells.actions.language.phrases import Phrase
from tests.support.readings import file_titles, summary

PLAIN = [
    ("remind me tmrw to call the bank", "file Call the bank @Thu 14 09:00"),
    ("don’t forget to set a reminder to put rent on my list", "file Rent"),
    ("remind me to buy eggs, milk, and bread", "file Buy eggs, milk, and bread"),
    ("need to review and approve the plan by thurs", "file Review and approve the plan @Thu 14 09:00"),
    ("tomorrow call Al at 2 and email Jo at 4", "file Call Al @Thu 14 14:00; Email Jo @Thu 14 16:00"),
    ("call Al and email Jo on friday", "file Call Al @Fri 15 09:00; Email Jo @Fri 15 09:00"),
    ("for friday:\n• call Al 3pm\n• expenses", "file Call Al @Fri 15 15:00; Expenses @Fri 15 09:00"),
    ("we decided to use postgres because it's boring", "file Use postgres"),
    ("what's due this week", "list open 11-17"),
    ("how does my week look", "list open 11-17"),
    ("what do i owe sam", "list open Sam"),
    ("what did we decide about postgres", "list decisions postgres"),
    ("what did i finish on monday", "list done 11-11"),
    ("is vacuuming on my to do list", "list open vacuuming"),
    ("what were the things that i wanted to remember", "list open"),
    ("sent the budget", "done 1"),
    ("finished the board deck and submitted expenses", "done 7 4"),
    ("did the first one", "done 11"),
    ("ok that’s done", "done that"),
    ("move the dentist from tuesday to friday", "move 5 @Fri 15 09:00"),
    ("no wait, thursday", "move that @Thu 14 09:00"),
    ("move 2 and 3 to 4", "move 2 3 @Wed 13 16:00"),
    ("snooze 3 tomorrow", "move 3 @Thu 14 09:00"),
    ("snooze 3 hours", "move that @Wed 13 13:30"),
    ("snooze everything till tomorrow", "move everything @Thu 14 09:00"),
    ("push it back a week", "move that +7d"),
    ("take expenses off my to do list", "drop 4"),
    ("clear my todo list", "drop everything"),
    ("ooo thursday and friday", "away Thu 14 00:00 - Sat 16 00:00"),
    ("pause jan 20 to jan 22", "away Wed 20 00:00 - Sat 23 00:00"),
    ("away through tuesday", "away Wed 13 10:30 - Wed 20 00:00"),
    ("pause friday", "away Wed 13 10:30 - Fri 15 00:00"),
    ("out friday, back thursday", "away Fri 15 00:00 - Thu 21 00:00"),
    ("off tomorrow afternoon", "away Thu 14 12:00 - Fri 15 00:00"),
    ("back from vacation", "away back"),
    ("i work 9:30-6 mon-wed", "settings 09:30-18:00 mon,tue,wed"),
    ("my shift is 10pm to 6", "settings 22:00-06:00"),
    ("i dont work fridays", "settings mon,tue,wed,thu"),
    ("quiet hours 10 to 7", "settings 22:00-07:00"),
    ("done 5 6", "done 5 6"),
    ("#2 done", "done 2"),
    ("undo", "undo"),
    ("anything overdue?", "list overdue"),
    ("my hours are 8 to 4", "settings 08:00-16:00"),
    ("I'll send the deck by friday", "file Send the deck @Fri 15 09:00"),
    ("put milk on my list", "file Milk"),
]
WITH_ASIDES = [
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
    ("expenses got paid so drop that one", "drop 4"),
    ("working friday after all", "away back"),
    ("nothing before 8 or after 7", "settings 19:00-08:00"),
    ("stop messaging me past 5:30", "settings 17:30-07:00"),
    ("i dont work after 5", "settings 09:00-17:00"),
    ("what have i promised ppl", "list promises"),
    ("cant get to the recruiter call today, punt it to monday", "move 2 @Mon 18 09:00"),
    ("call the recruiter at 2", "file Call the recruiter @Wed 13 14:00"),
    ("I need to write a speech by friday, can you help?", "chat"),
    ("remind me what a monad is", "chat"),
]
SHORTHAND = [
    ("give expenses a deadline of fri", "move 4 @Fri 15 09:00"),
    ("give the board deck a new due date of tomorrow 3pm", "move 7 @Thu 14 15:00"),
    ("give #2 a deadline of mon", "move 2 @Mon 18 09:00"),
    ("todays stuff?", "list open 13-13"),
    ("tomorrow's tasks", "list open 14-14"),
    ("next weeks list", "list open 18-24"),
    ("schedule dentist reminder for friday", "file Dentist @Fri 15 09:00"),
    ("set a payroll reminder tomorrow 3pm", "file Payroll @Thu 14 15:00"),
    ("remind me to schedule the payroll reminder", "file Schedule the payroll reminder"),
    ("few things: email legal, order laptops", "file Email legal; Order laptops"),
    (
        "book flights + renew pass, both by friday",
        "file Book flights @Fri 15 09:00; Renew pass @Fri 15 09:00",
    ),
    ("and one for thursday to send invoices", "file Send invoices @Thu 14 09:00"),
    ("i owe nina feedback, said id do it friday", "file Feedback for Nina @Fri 15 09:00"),
]


@pytest.mark.parametrize("cases", [PLAIN, WITH_ASIDES, SHORTHAND], ids=["plain", "asides", "shorthand"])
async def test_items_titles_and_times_are_taken_out(ada, cases):
    file_titles(ada)
    read = [(text, right, await summary(ada, text)) for text, right in cases]
    wrong = [f"{text} => {got}, not {right}" for text, right, got in read if got != right]
    assert not wrong, "\n".join(wrong)


async def test_manners_need_no_chat_model(ada):
    for text, phrase in (("Hi!", Phrase.GREETING), ("ok thanks", Phrase.THANKS), ("ok", Phrase.THANKS)):
        await ada.say(text)
        assert ada.reply == (phrase,)


async def test_a_request_is_filed_and_a_task_that_is_only_stated_is_offered(ada):
    assert "filed" in await ada.say("put the report on my list")
    assert "File this promise?" in await ada.say("call the recruiter at 2")
    assert "What should I remind you about?" in await ada.say("set a reminder")


@pytest.mark.parametrize(
    "time", ["on feb 30", "tomorrow at 25:00", "monday or tuesday", "4/7", "when i get home"]
)
async def test_an_unreadable_time_is_asked_about_and_leaves_the_title(ada, time):
    assert "When is #1 due?" in await ada.say(f"remind me to call Sam {time}")
    assert (ada.item(1).text, ada.due(1)) == ("Call Sam", None)
    await ada.say("friday")
    assert ada.due(1) == "Fri 15 09:00"


async def test_a_move_to_an_unreadable_time_asks(ada):
    ada.promise("Send the deck")
    assert "someday" in await ada.say("push the deck to someday")
    assert ada.due(1) is None


async def test_a_misspelt_every_still_repeats(ada):
    await ada.say("remind me evry friday 3pm to do timesheets")
    assert (ada.item(1).text, bool(ada.item(1).repeat)) == ("Do timesheets", True)


async def test_time_off_keeps_the_days_that_are_worked_in_between(ada):
    await ada.say("out monday and wednesday")
    assert sorted(day.day for day in ada.do(lambda ctx: ctx.hours.days_off)) == [18, 20]


@pytest.mark.parametrize("text", ["haven't sent the budget", "don't cancel the recruiter call", "2 done?"])
async def test_a_denial_or_a_question_closes_nothing(ada, text):
    file_titles(ada)
    await ada.say(text)
    assert [ada.item(number).status for number in (1, 2)] == ["open", "open"]


@pytest.mark.parametrize(
    ("text", "due"),
    [("make it 4pm", "Fri 15 16:00"), ("make it monday", "Mon 18 14:00"), ("push it 2 days", "Sun 17 14:00")],
)
async def test_a_move_keeps_what_it_does_not_name(ada, text, due):
    ada.promise("Send the deck", "friday 2pm")
    await ada.say(text)
    assert ada.due(1) == due
