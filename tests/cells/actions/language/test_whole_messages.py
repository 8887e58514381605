"""No word is dropped, and what is not understood is said to be so."""

import random
from dataclasses import replace

import pytest

from cells.actions.language import acting
from cells.actions.language.phrases import Phrase
from cells.hyperactive.language import reading
from cells.hyperactive.people.preferences import preferences


def statuses(writer, count):
    return [writer.item(number).status for number in range(1, count + 1)]


@pytest.fixture
def three(ada):
    for text in ("Call the bank", "Dentist", "Book flights"):
        ada.promise(text, "today 4pm")


@pytest.mark.parametrize(
    ("said", "after"),
    [
        ("drop everything except #1", ["open", "dropped", "dropped"]),
        ("mark everything done except the dentist", ["done", "open", "done"]),
    ],
)
async def test_an_exception_is_spared(ada, three, said, after):
    await ada.say(said)
    assert statuses(ada, 3) == ["open"] * 3
    await ada.tap()
    assert statuses(ada, 3) == after


async def test_an_exception_that_fits_nothing_stops_the_change(ada, three):
    assert "changed nothing" in await ada.say("drop everything except the budget")
    assert ada.proposal is None


async def test_two_wishes_are_both_met(ada):
    for number in range(9):
        ada.promise(f"Task {number}")
    await ada.say("finished #9, will do #6 tomorrow")
    assert (ada.item(9).status, ada.item(6).status, ada.due(6)) == ("done", "open", "Thu 14 09:00")


async def test_a_failed_try_is_noted_and_stays_open(ada, three):
    await ada.say("called the bank but nobody answered")
    assert (ada.item(1).status, ada.item(1).note) == ("open", "Called the bank but nobody answered")


async def test_two_half_days_are_both_taken(ada):
    await ada.say("off tomorrow morning and friday afternoon")
    hours = ada.do(preferences).hours
    taken = sorted(f"{start.astimezone(hours.zone):%a %H}" for start, _ in hours.hours_off)
    assert (taken, hours.days_off) == (["Fri 12", "Thu 00"], frozenset())


async def test_words_that_fit_no_slot_make_it_an_offer_that_names_them(ada, three):
    assert "I left out “unless Ben objects”" in await ada.say("drop the dentist unless Ben objects")
    assert statuses(ada, 3) == ["open"] * 3


async def test_a_repeat_that_moves_keeps_its_hour(ada):
    ada.promise("Send the report", "every monday at 4pm")
    assert "every Wednesday at 16:00" in await ada.say("move the report to wednesdays")


async def test_a_warning_is_set_and_a_date_is_skipped(ada):
    await ada.say("remind me to pay rent every friday at 9, warn me 2 days before")
    assert (ada.item(1).text, ada.item(1).warning_minutes) == ("Pay rent", 2 * 24 * 60)
    await ada.say("skip the rent this week")
    assert ada.due(1) == "Fri 22 09:00"


@pytest.mark.parametrize("said", ["what is 304 plus one?", "what are the planets", "why is the sky blue?"])
async def test_an_unrelated_question_gets_neither_the_list_nor_an_offer(ada, three, said):
    await ada.say(said)
    assert ada.reply == (Phrase.CHAT,)


async def test_an_unsure_reading_gives_the_two_likeliest_as_buttons(ada, three, monkeypatch):
    def torn(text, reader):
        [clause] = reading.read_clauses(text, reader).clauses
        chances = {"done": 0.5, "drop": 0.3, "snooze": 0.16, "chat": 0.04}
        return reading.ReadMessage((replace(clause, tagged=replace(clause.tagged, actions=chances)),))

    monkeypatch.setattr(acting, "read_clauses", torn)
    assert "not sure" in await ada.say("done 2")
    assert [call.action.name for (call,) in ada.proposal.choices] == ["done", "drop"]
    await ada.tap(1)
    assert statuses(ada, 3) == ["open", "dropped", "open"]


async def test_it_says_when_a_message_is_foreign_or_too_long(ada):
    assert "only read English" in await ada.say("recuérdame llamar al banco mañana por la tarde")
    assert "too long" in await ada.say("The migration went fine and the team was pleased with it. " * 30)
    assert ada.item(1) is None


async def test_a_long_task_and_a_long_list_are_filed_whole(ada):
    task = "read " + "the long and winding report and " * 40 + "its appendix"
    await ada.say(f"remind me to {task} tomorrow")
    assert (ada.item(1).text.lower(), ada.due(1)) == (task, "Thu 14 09:00")
    await ada.say(
        "remind me on friday:\n" + "\n".join(f"• call customer {name}" for name in "ABCDEFGHIJ" * 4)
    )
    assert (ada.item(41).text, ada.due(41)) == ("Call customer J", "Fri 15 09:00")


async def test_without_the_tagger_the_exact_forms_work_and_the_rest_says_why_not(ada, three, monkeypatch):
    monkeypatch.setattr(reading, "shared_tagger", lambda: None)
    await ada.say("done 1 3")
    assert statuses(ada, 3) == ["done", "open", "done"]
    assert "Dentist" in await ada.say("list")
    assert "didn't load" in await ada.say("cancel the dentist")


async def test_no_jumble_of_words_raises(ada, three):
    jumble = (
        "remind_me to and , - \n on my_list done not 0 31 999 #2 feb 30 friday until back for days hours at "
        "4pm 25:61 <@UBEN> ' : goal decision add snooze it quiet mon-fri every today ? push ask sam #general "
        "except everything off poll rename yes"
    )
    words, chance = [word.replace("_", " ") for word in jumble.split(" ")], random.Random(0)
    for _ in range(150):
        assert await ada.say(" ".join(chance.choices(words, k=chance.randint(1, 8))))


async def test_a_warning_is_added_to_the_item_just_filed(ada):
    await ada.say("remind me to send the deck on friday at 3")
    await ada.say("warn me 15 min before")
    assert (ada.item(1).warning_minutes, ada.due(1)) == (15, "Fri 15 15:00")


async def test_a_warning_with_no_time_asks_for_one_and_is_kept(ada):
    assert "When is #1 due?" in await ada.say("remind me 30 minutes before my dentist appointment")
    await ada.say("friday at 3")
    assert (ada.due(1), ada.item(1).warning_minutes) == ("Fri 15 15:00", 30)


@pytest.mark.parametrize("said", ["done task", "done -1", "done #-1"])
async def test_words_that_name_no_one_item_finish_none(ada, said):
    for number in range(3):
        ada.promise(f"task {number}")
    await ada.say(said)
    assert statuses(ada, 3) == ["open"] * 3


@pytest.mark.parametrize(
    "said",
    [
        "starting next week my hours are 8 to 4",
        "my hours are 7 to 3 from monday",
        "my hours are 8 to 4 until march",
        "as of feb 1 i don't work fridays",
    ],
)
async def test_hours_for_some_dates_are_not_set_for_good_without_a_word(ada, said):
    usual = ada.do(preferences).hours
    assert "this would hold from now on" in await ada.say(said)
    assert ada.do(preferences).hours == usual
    await ada.tap()
    assert ada.do(preferences).hours != usual


@pytest.mark.parametrize("said", ["i work nights, 6pm to 2am", "on fridays i finish at 1"])
async def test_hours_that_name_no_date_are_set_at_once(ada, said):
    assert "Saved" in await ada.say(said)
