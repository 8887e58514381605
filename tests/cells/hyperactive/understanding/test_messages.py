import random
from datetime import UTC, date, datetime, timedelta

import pytest

from cells.hyperactive.language import Chat, Greeting, Intent, Scope, Thanks, pick_item, understand
from cells.hyperactive.language.reading import interpret
from tests.benchmarks.intent import READER, TITLES, ZONE, summary
from tests.support.encoder import loaded_embedded


def wish(text, intent):
    """What the rules take out of the text, had the encoder been sure of the intent."""
    return interpret(text, READER, {**dict.fromkeys(Intent, 0.0), intent: 1.0}).wish


@pytest.mark.parametrize(
    ("text", "right"),
    [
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
        ("what do i owe sam", "list promises Sam"),
        ("what did we decide about postgres", "list decisions postgres"),
        ("what did i finish on monday", "list done 11-11"),
        ("is vacuuming on my to do list", "list open vacuuming"),
        ("what were the things that i wanted to remember", "list open"),
        ("sent the budget", "done 1"),
        ("finished the board deck and submitted expenses", "done 7 4"),
        ("did the first one", "done [0]"),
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
    ],
)
async def test_the_rules_take_out_items_titles_and_times(text, right):
    read = interpret(text, READER, {**dict.fromkeys(Intent, 0.0), Intent(right.split()[0]): 1.0})
    assert await summary(read, None) == right


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("done 5 6", "done 5 6"),
        ("#2 done", "done 2"),
        ("undo", "undo"),
        ("anything overdue?", "list overdue"),
        ("my hours are 8 to 4", "settings 08:00-16:00"),
        ("I'll send the deck by friday", "file Send the deck @Fri 15 09:00"),
        ("put milk on my list", "file Milk"),
        ("sent the budget", "chat"),
        ("2 done?", "chat"),
    ],
)
async def test_exact_forms_and_the_sentence_rules_need_no_encoder(text, right):
    assert await summary(await understand(text, READER, None), None) == right


async def test_manners_need_no_chat_model():
    assert (await understand("Hi!", READER, None)).wish == Greeting()
    assert (await understand("ok thanks", READER, None)).wish == Thanks()


async def test_a_message_can_hold_two_wishes():
    read = await understand("done 1 and push 2 to friday", READER, None)
    assert [await summary(each, None) for each in (read, read.then)] == ["done 1", "move 2 @Fri 15 09:00"]


def test_a_request_is_told_from_a_task_that_is_only_stated():
    assert wish("put the report on my list", Intent.FILE).explicit
    assert not wish("call the recruiter at 2", Intent.FILE).explicit
    missing, pointing = wish("set a reminder", Intent.FILE), wish("remind me about this at 5", Intent.FILE)
    assert (missing.items[0].text, missing.about_that) == ("", False)
    assert (pointing.items[0].text, pointing.about_that) == ("", True)


def test_a_time_that_cannot_be_read_is_named_and_not_guessed():
    [item] = wish("remind me when i get home to feed the cat", Intent.FILE).items
    assert (item.text, item.when) == ("Feed the cat", None)
    assert "when i get home" in item.when_problem
    move = wish("push the deck to someday", Intent.MOVE)
    assert (move.target.words, move.when) == (("the deck",), None)
    assert "someday" in move.when_problem


def test_time_off_keeps_the_days_that_are_worked_in_between():
    assert wish("out monday and wednesday", Intent.AWAY).skipped == {date(2027, 1, 19)}


@pytest.mark.parametrize(
    ("text", "intent"), [("haven't sent the budget", Intent.DONE), ("don't cancel the call", Intent.DROP)]
)
def test_a_denial_changes_nothing_whatever_the_encoder_says(text, intent):
    assert wish(text, intent) == Chat()


@pytest.mark.parametrize(
    ("text", "day", "hour"),
    [
        ("make it 4pm", 15, 16),
        ("make it monday", 18, 14),
        ("push it 2 days", 17, 14),
        ("snooze till 4", 13, 16),
    ],
)
def test_a_move_keeps_what_it_does_not_name(text, day, hour):
    move = wish(text, Intent.MOVE)
    assert move.target.scope is Scope.THAT
    due = datetime(2027, 1, 15, 14, tzinfo=ZONE).astimezone(UTC)
    assert move.new_time(due, True, READER).at == datetime(2027, 1, 15, hour, tzinfo=ZONE) + timedelta(
        day - 15
    )


def test_no_jumble_of_words_raises_under_any_intent():
    jumble = (
        "remind_me to and , - \n on my_list done not 0 31 999 #2 feb 30 friday until back for days hours at "
        "4pm 25:61 <@U1> ' : goal decision add snooze it quiet mon-fri every today ? push"
    )
    words = [word.replace("_", " ") for word in jumble.split(" ")]
    chance = random.Random(0)
    for _ in range(300):
        text = " ".join(chance.choices(words, k=chance.randint(1, 8)))
        assert all(wish(text, intent) is not None for intent in Intent)


async def test_picking_is_sure_only_of_an_item_that_the_words_name():
    titles = {1: "Send Dana the Q3 budget", 2: "Review the Q4 budget", 3: "Call the recruiter"}

    async def picked(words):
        pick = await pick_item(words, titles, None)
        return set(pick.keys), pick.sure

    assert await picked("sent the budget") == ({1}, True)
    assert await picked("the recuiter call") == ({3}, True)
    assert await picked("the budget") == ({1, 2}, False)
    assert await picked("sent Sam the Q3 budget") == ({1}, False)
    assert await picked("sent the invoice") == (set(), False)
    assert await picked("") == (set(), False)


@pytest.mark.encoder
async def test_meaning_finds_an_item_but_only_offers_it():
    pick = await pick_item("the plane tickets", {**TITLES, 6: "Book flights"}, loaded_embedded())
    assert (pick.keys, pick.sure) == ((6,), False)


@pytest.mark.encoder
@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("call the recruiter at 2", Intent.FILE),
        ("what do i owe sam", Intent.LIST),
        ("sent the budget", Intent.DONE),
        ("push the rfc review to friday", Intent.MOVE),
        ("actually make it 4pm", Intent.MOVE),
        ("cancel the recruiter call", Intent.DROP),
        ("ooo thursday and friday", Intent.AWAY),
        ("I need to write a speech by friday, can you help?", Intent.CHAT),
        ("remind me what a monad is", Intent.CHAT),
    ],
)
async def test_the_encoder_decides_the_intent(text, intent):
    read = await understand(text, READER, loaded_embedded())
    assert read.intent is intent
    assert read.sure or intent is Intent.CHAT
