from datetime import UTC, datetime, timedelta

import pytest

from bot.sandbox import Fault
from cells.hyperactive.items import filing
from cells.hyperactive.vocabulary import Horizon
from cells.hyperactive.when import Repeat
from tests.support.workspace import GENERAL, PEOPLE_DM, eventually

LONG = ("Tell Kim's team <b> & co\nabout it, " * 200)[:3_999] + "."


def utc(day, hour, minute=0):
    return datetime(2027, 1, day, hour, minute, tzinfo=UTC)


async def new(ada, kind):
    return await ada.tap(await ada.open_home(), f"+ {kind}")


async def test_every_kind_has_a_form(records, ada, ben, see):
    forms = {
        "Goal": {
            "What's the goal?": "Ship",
            "Period": "A month",
            "Why": "Launch",
            "Check in on": "2027-01-14",
        },
        "Promise": {
            "What will": "Deck",
            "Due": "2027-01-15",
            "Time": "03:30",
            "Promised to": "Sam",
            "Goal": "Ship",
        },
        "Check-in": {"What shall": "Standup", "Time": "09:15", "Repeat": "Every weekday"},
        "Decision": {"What did": "SQLite", "Revisit on": "2027-01-31", "Repeat": "Every month"},
        "Card": {"question": "Which?", "Ask a teammate": ben, "Options": "A, fast\nB", "Recommended": "B"},
    }
    for kind, values in forms.items():
        await new(ada, kind)
        await ada.submit(values)
        assert ada.modal is None
    goal, check_in, promise, standup, decision, question = await records.items(ada)
    assert (goal.horizon, goal.why, check_in.due_at, check_in.due_timing) == (
        "month",
        "Launch",
        utc(14, 14),
        "day",
    )
    assert (promise.due_at, promise.to_whom, promise.goal_id) == (utc(15, 8, 30), "Sam", goal.id)
    assert Repeat.from_text(standup.repeat).describe() == "every weekday at 09:15"
    assert Repeat.from_text(decision.repeat).describe() == "every month on the 31st at 09:00"
    assert (question.options, question.recommended) == (["A, fast", "B"], "B")
    await ben.wait_for_dm("Which?")


@pytest.mark.parametrize(
    ("kind", "values", "label", "cause"),
    [
        ("Promise", {"What will": "x", "Due": "2027-01-04"}, "Due", "past"),
        ("Promise", {"What will": "x", "Due": "2027-01-11", "Time": "08:00"}, "Time", "past"),
        ("Promise", {"What will": "x", "Promised to": "n" * 201}, "Promised to", "limit is 200"),
        ("Promise", {"What will": "   "}, "What will you do?", "needs some words"),
        ("Check-in", {"What shall": "x"}, "On", "Pick a day"),
        ("Card", {"question": "x", "Options": "A\na"}, "Options", "the same"),
        ("Card", {"question": "x", "Recommended": "Maybe"}, "Recommended option", "isn't one of"),
    ],
)
async def test_an_error_stands_under_its_field_and_stores_nothing(records, ada, kind, values, label, cause):
    await new(ada, kind)
    form = await ada.submit(values)
    assert list(form.errors) == [label]
    assert cause in form.errors[label]
    assert await records.items(ada) == []


async def test_a_form_is_stored_before_its_acknowledgement_and_only_once(records, ada, sandbox):
    form = await ada.command("/hyperactive new")
    sent = form.frozen().source
    for _ in range(2):
        await sandbox.client(ada.id).submit(sent, {"text": {"value": "Send the deck"}})
        assert [item.text for item in await records.items(ada)] == ["Send the deck"]
    await ada.wait_for_message("Promise #1")


@pytest.mark.faulty
async def test_a_form_left_open_too_long_is_confirmed_in_the_dm(records, ada, workspace):
    await ada.command("/hyperactive new", channel=GENERAL)
    workspace.faults.add("response_url", Fault.ERROR, error="expired_url", times=None)
    await ada.submit({"What will": "Send the deck"}, wait=False)
    await ada.wait_for_dm("Promise #1")


async def test_switching_the_kind_keeps_what_was_entered(records, ada):
    form = await ada.command("/hyperactive new")
    await ada.tap(form, "Decision", values={"What will": "Use SQLite", "Due": "2027-01-20"})
    await ada.submit()
    [item] = await records.items(ada)
    assert (item.kind, item.text, item.due_at) == ("decision", "Use SQLite", utc(20, 14))


@pytest.mark.parametrize("when", ["every other friday at 3pm CET", "in 95 seconds", "end of week", "3pm PT"])
async def test_editing_the_text_keeps_zone_times_and_repeat(records, ada, workspace, when):
    await ada.command(f"/hyperactive promise report --due {when}")
    [before] = await records.items(ada)
    await ada.command("/hyperactive edit #1")
    await ada.submit({"What will": "the full report"})
    [after] = await records.items(ada)
    kept = {"due_at", "due_timing", "due_is_fixed", "repeat", "tz"}
    assert after.text == "the full report"
    assert after.model_dump(include=kept) == before.model_dump(include=kept)


async def test_a_new_time_keeps_a_typed_repeat_and_what_changed_meanwhile(records, ada):
    await ada.command("/hyperactive goal week Ship")
    await ada.command("/hyperactive promise report --due every monday and thursday at 3pm")
    await ada.command("/hyperactive edit report")
    await ada.command("/hyperactive move 2 1")
    await ada.submit({"Time": "16:45"})
    goal, promise = await records.items(ada)
    assert Repeat.from_text(promise.repeat).describe() == "every Monday and Thursday at 16:45"
    assert (promise.due_at, promise.goal_id) == (utc(11, 21, 45), goal.id)


async def test_an_overdue_promise_can_be_reworded_or_lose_its_time(records, ada, workspace):
    await ada.command("/hyperactive promise report today")
    workspace.clock.advance(timedelta(days=3))
    for values in ({"What will": "late report"}, {"Due": None}):
        await ada.command("/hyperactive edit 1")
        await ada.submit(values)
        assert ada.modal is None
    [promise] = await records.items(ada)
    assert (promise.text, promise.due_at) == ("late report", None)


async def test_nobody_edits_another_persons_item(records, ada, ben):
    await ada.command("/hyperactive promise report")
    assert "no item #1" in (await ben.command("/hyperactive edit 1")).text
    assert ben.modal is None


async def test_a_goal_cannot_go_under_its_own_child(records, ada):
    await ada.command("/hyperactive goal year Grow")
    await ada.command("/hyperactive goal week Ship --parent 1")
    await ada.command("/hyperactive edit 1")
    assert "under itself" in (await ada.submit({"Part of": "Ship"})).errors["Part of"]


async def test_any_of_hundreds_of_goals_can_be_chosen(records, ada):
    await records.change(
        ada, lambda ctx: [filing.file_goal(ctx, f"Aim {n}", Horizon.YEAR) for n in range(1, 321)]
    )
    for values in ({"Goal": "#150 Aim 150"}, {"Or another goal": "aim 3"}):
        await ada.command("/hyperactive new")
        await ada.submit({"What will": "Step"} | values)
    items = await records.items(ada)
    assert [item.goal_id for item in items[-2:]] == [items[149].id, items[2].id]
    assert (await ada.command("/hyperactive edit 322")).values["Goal"] == str(items[2].id)


@pytest.mark.parametrize(
    ("typed", "label", "kind", "kept"),
    [
        (
            "promise send the deck --due 3/4 --to Sam --goal 1",
            "Due",
            "promise",
            {"to_whom": "Sam", "goal_id": 1},
        ),
        ("followup 1 blursday send the deck", "On", "follow-up", {"goal_id": 1}),
        ("decide send the deck --revisit yesterday --why speed", "Revisit on", "decision", {"why": "speed"}),
        ("goal month send the deck --follow-up soonish", "Check in on", "follow-up", {}),
    ],
)
async def test_an_unreadable_time_offers_a_picker_that_keeps_the_rest(records, ada, typed, label, kind, kept):
    await ada.command("/hyperactive goal week Ship")
    refusal = await ada.command(f"/hyperactive {typed}")
    assert f"/hyperactive {typed}" in refusal.text
    old = refusal.frozen()
    await ada.tap(refusal, "Pick a date")
    await ada.submit({label: "2027-01-20", "Time": "11:00"})
    item = (await records.items(ada))[-1]
    assert (item.kind, item.due_at, item.model_dump(include=set(kept))) == (kind, utc(20, 16), kept)
    assert "send the deck" in item.text
    await eventually(lambda: "filed" in refusal.text)
    assert "already saved" in (await ada.tap(old, "Pick a date")).text


async def test_the_picker_and_edit_keep_four_thousand_characters(records, ada):
    refusal = await ada.command(f"/hyperactive decide {LONG} --why {LONG} --revisit 3/4")
    await ada.tap(refusal, "Pick a date")
    await ada.submit({"Revisit on": "2027-03-04"})
    await ada.command("/hyperactive edit 1")
    await ada.submit({"Time": "11:00"})
    [decision] = await records.items(ada)
    assert (decision.text, decision.why, decision.due_timing) == (LONG, LONG, "time")


@pytest.mark.parametrize(
    ("typed", "label", "kept"),
    [
        ("snooze 1 3/4", "Until", {"snoozed_until": utc(20, 14)}),
        ("decision 1 keep --revisit 3/4", "Revisit on", {"due_at": utc(20, 14), "text": "SQLite"}),
        (
            "decision 1 revise Postgres --revisit 3/4",
            "Revisit on",
            {"due_at": utc(20, 14), "text": "Postgres"},
        ),
    ],
)
async def test_commands_on_an_item_offer_the_picker_too(records, ada, typed, label, kept):
    await ada.command("/hyperactive decide SQLite --revisit friday")
    await ada.tap(await ada.command(f"/hyperactive {typed}"), "Pick a date")
    await ada.submit({label: "2027-01-20"})
    [decision] = await records.items(ada)
    assert decision.model_dump(include=set(kept)) == kept


async def test_a_pause_offers_the_picker_too(records, ada, see):
    refusal = await ada.command("/hyperactive pause 3/4")
    await ada.tap(refusal, "Pick a date")
    await ada.submit({"Until": "2027-01-20"})
    await see(refusal, "Wed 20 Jan 2027")


async def test_a_note_redraws_the_nudge_and_moves_the_goal(records, ada, see):
    await ada.command("/hyperactive goal week Ship --follow-up now")
    nudge = await ada.wait_for_dm("Ship")
    await ada.tap(nudge, "Add a note")
    await ada.submit({"What has moved?": "Drafted it"})
    await see(nudge, "Noted")
    goal, check_in = await records.items(ada)
    assert (check_in.note, goal.moved_at is not None) == ("Drafted it", True)


async def test_stuck_keeps_the_blocker_and_files_a_step_without_moving_the_goal(records, ada, see):
    await ada.command("/hyperactive goal week Ship --follow-up today")
    home = await ada.open_home()
    await ada.tap(home, "Stuck")
    await ada.tap(home, "What's in the way?")
    await ada.submit({"in the way": "Legal", "small step": "Ask Kim", "Take it by": "2027-01-12"})
    goal, check_in, step = await records.items(ada)
    assert (check_in.note, goal.moved_at) == ("Legal", None)
    assert (step.text, step.goal_id, step.due_at) == ("Ask Kim", goal.id, utc(12, 14))


async def test_revise_keeps_the_earlier_choice(records, ada, see):
    await ada.command("/hyperactive decide SQLite --revisit now")
    nudge = await ada.wait_for_dm("SQLite")
    await ada.tap(nudge, "Revise")
    await ada.submit({"The new choice": "Postgres", "Why": "Replicas"})
    await see(nudge, "Revised")
    [decision] = await records.items(ada)
    assert (decision.text, decision.earlier_choices) == ("Postgres", ["SQLite"])


async def test_track_this_fills_in_the_form_and_keeps_the_link(records, ada, ben, workspace):
    said = await ben.say("Could you send me the Q3 numbers by Friday at 3pm?", channel=GENERAL)
    form = await ada.shortcut("Track this", said)
    assert (form.values["Due"], form.values["Time"], form.values["Promised to"]) == (
        "2027-01-15",
        "10:00",  # Ben is in London.
        ben.id,
    )
    assert not workspace.log.calls_to("chat.getPermalink")
    await ada.submit()
    assert (await ada.wait_for_message("Promise #1", channel=GENERAL)).is_ephemeral
    [promise] = await records.items(ada)
    assert (promise.due_at, promise.to_whom) == (utc(15, 15), f"<@{ben.id}>")
    assert promise.text == "Send the Q3 numbers"
    assert promise.link == f"{workspace.sandbox.url}archives/{GENERAL}/p{said.ts.replace('.', '')}"


@pytest.mark.faulty
async def test_track_this_works_where_the_bot_is_not(records, ada):
    said = await ada.say("We decided to use SQLite because it is simple", channel=PEOPLE_DM)
    await ada.shortcut("Track this", said)
    await ada.submit()
    [decision] = await records.items(ada)
    assert (decision.kind, decision.why) == ("decision", "it is simple")
    assert decision.link.endswith(f".slack.com/archives/{PEOPLE_DM}/p{said.ts.replace('.', '')}")


@pytest.mark.parametrize(
    ("text", "warning"),
    [("Invoice is due by 3/4", "3/4"), (LONG * 3, "4,000 characters")],
    ids=["time", "length"],
)
async def test_track_this_says_what_it_could_not_fill_in(records, ada, text, warning):
    form = await ada.shortcut("Track this", await ada.say(text, channel=GENERAL))
    assert warning in form.text
    await ada.submit()
    [promise] = await records.items(ada)
    assert (promise.due_at, promise.text[:20]) == (None, text[:20])
