"""What was typed or picked is what the form shows, and what it saves."""

import pytest

from cells.hyperactive.when import Repeat


@pytest.mark.parametrize(
    ("typed", "label", "words"),
    [
        ("promise --due 3/4 pay the rent", "What will you do?", "pay the rent"),
        ("promise --due firday pay the rent", "What will you do?", "firday pay the rent"),
        ("goal week --follow-up 3/4 Ship the beta", "What's the goal?", "Ship the beta"),
        ("decide --revisit feb 30 We use SQLite", "What did you decide?", "We use SQLite"),
        ("followup 0 3/4 how is it going", "What shall I ask about?", "how is it going"),
        ("decision 1 revise --revisit 3/4 We use Postgres", "The new choice", "We use Postgres"),
    ],
)
async def test_the_picker_has_the_words_that_followed_the_time(records, ada, typed, label, words):
    await ada.command("/hyperactive decide We use files")
    await ada.tap(await ada.command(f"/hyperactive {typed}"), "Pick a date and time")
    assert ada.modal.values[label] == words


async def test_switching_kind_and_back_keeps_every_part(records, ada):
    await ada.command("/hyperactive new")
    promise = {"What will you do?": "Send the deck", "Due": "2027-01-15", "Promised to": "Kim"}
    await ada.tap(ada.modal, "🧭 Decision", values=promise)
    await ada.tap(ada.modal, "💬 Card", values={"Why": "long " * 500 + "reason"})
    await ada.tap(ada.modal, "🎯 Goal", values={"Options": "A\nB"})
    assert ada.modal.values["Why"].endswith("long reason")
    await ada.tap(ada.modal, "💬 Card")
    assert ada.modal.values["Options"] == "A\nB"
    await ada.tap(ada.modal, "🤝 Promise")
    assert promise.items() <= ada.modal.values.items()
    await ada.submit()
    [item] = await records.items(ada)
    assert (item.to_whom, item.due_at.day, item.why, item.options) == ("Kim", 15, "", [])


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("every monday", "every Wednesday"),
        ("every other friday", "every other Wednesday"),
        ("monthly on the 1st", "every month on the 20th"),
        ("every 2nd friday of the month", "every month on the 3rd Wednesday"),
        ("every march 3", "every year on January 20"),
        ("every monday and wednesday", "every Monday and Wednesday"),
    ],
)
async def test_a_typed_repeat_moves_to_the_picked_day(records, ada, typed, saved):
    await ada.command(f"/hyperactive promise report --due {typed}")
    await ada.command("/hyperactive edit 1")
    await ada.submit({"Due": "2027-01-20"})
    [item] = await records.items(ada)
    assert Repeat.from_text(item.repeat).describe() == f"{saved} at 09:00"
    assert item.due_at.date().isoformat() == "2027-01-20"


async def test_a_repeat_on_several_days_refuses_another(records, ada):
    await ada.command("/hyperactive promise report --due every monday and thursday")
    await ada.command("/hyperactive edit 1")
    assert "Wednesday" in (await ada.submit({"Due": "2027-01-20"})).errors["Due"]


async def test_clearing_work_hours_keeps_the_ticked_days(records, ada):
    await ada.command("/hyperactive settings")
    await ada.submit({"Work hours start": None, "Work hours end": None})
    hours = await records.change(ada, lambda ctx: ctx.hours)
    assert (hours.work, hours.open_days) == (None, frozenset(range(5)))
    assert "No work hours, mon-fri" in (await ada.command("/hyperactive pause")).text
