"""Goals, decisions, notes and channels."""

from cells.hyperactive.items import filing
from tests.support.reader import GENERAL


async def test_a_goal_is_set_and_asked_after(ada):
    await ada.say("this quarter's goal: halve the build time")
    assert (ada.item(1).kind, ada.item(1).text, ada.item(1).horizon) == (
        "goal",
        "Halve the build time",
        "quarter",
    )
    ada.do(filing.file_promise, "Cache the images", goal=1)
    ada.promise("Pay rent")
    shown = await ada.say("how's the build goal going")
    assert [words in shown for words in ("Halve the build", "Cache the images", "rent")] == [
        True,
        True,
        False,
    ]


async def test_a_note_goes_on_the_item_that_it_names(ada):
    ada.promise("Sign the lease")
    ada.promise("Pay rent")
    await ada.say("note on the lease: they want two years")
    assert [ada.item(number).note for number in (1, 2)] == ["They want two years", ""]


async def test_a_decision_is_revised_found_and_shared(ada):
    ada.do(filing.file_decision, "Use Postgres as the database")
    await ada.say("we're going with Redis after all")
    await ada.tap()
    assert ("Redis" in ada.item(1).text, ada.item(1).earlier_choices) == (
        True,
        ["Use Postgres as the database"],
    )
    preview = await ada.say("share that in #general")
    assert all(words in preview for words in ("Redis", f"<#{GENERAL}>", "Share it"))
    assert (ada.proposal, ada.item(1).shared_in) == (None, [])


async def test_a_question_about_a_decision_is_answered_at_once(ada):
    ada.do(filing.file_decision, "Use Postgres as the database")
    ada.do(filing.file_decision, "Hold the offsite in Lisbon")
    found = await ada.say("which database did we pick?")
    assert ("Postgres" in found, "Lisbon" in found, ada.proposal) == (True, False, None)


async def test_a_poll_takes_a_tap(ada):
    await ada.say("poll #general: tuesday or wednesday?")
    [[call]] = ada.proposal.choices
    assert (call.action.name, call.given.channel, call.given.options) == (
        "poll",
        GENERAL,
        ("Tuesday", "Wednesday"),
    )
    assert call.given.question == "Tuesday or wednesday?"


async def test_a_standup_takes_a_tap_and_its_channel_is_listed_at_once(ada):
    assert "every weekday at 09:30" in await ada.say("start a standup in #general weekdays at 9:30")
    await ada.tap()
    assert "09:30" in await ada.say("what's set up here?", channel=GENERAL)
    assert ada.proposal is None


async def test_a_channel_that_the_writer_is_not_in_is_named(ada):
    assert "no channel #secret" in await ada.say("remind #secret about the retro on friday")


async def test_forgetting_asks_its_own_question(ada):
    ada.promise("Pay rent")
    await ada.say("delete all my data")
    assert ([part.call.action.name for part in ada.reply], ada.item(1).status) == (["forget"], "open")


async def test_a_decision_and_its_preview_come_from_one_message(ada):
    shown = await ada.say("decision: use Postgres, and share it in #general")
    assert (ada.item(1).text, "Share it" in shown, ada.item(1).shared_in) == ("Use Postgres", True, [])


async def test_words_that_fit_no_goal_give_a_choice_of_goals(ada):
    await ada.say("goal: give a conference talk")
    await ada.say("remind me to submit the proposal")
    await ada.say("move it under my speaking goal")
    await ada.tap()
    assert ada.item(2).goal_id == ada.item(1).id
