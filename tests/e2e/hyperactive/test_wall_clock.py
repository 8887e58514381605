"""Times that other reminder bots have got wrong, from the typed command to the DM."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from cells.hyperactive.items import editing
from cells.hyperactive.service import Hyperactive
from cells.kit.actor import Actor
from tests.support.hyperactive import Days
from tests.support.waiting import eventually


class Diary:
    """A person in some zone, and the local time of each DM about their errand."""

    def __init__(self, workspace, bot, tz):
        self.person = workspace.add_user("cy", tz=tz)
        self.zone = ZoneInfo(tz)
        self.services = bot.services
        self.days = Days(workspace, bot)
        self._seen = set()

    async def file(self, when):
        return await self.person.command(f"/hyperactive followup 0 {when} the errand")

    async def next_nudges(self, count, *, tap="Done", style="%a %d %b %H:%M"):
        times = []
        while len(times) < count:
            wakes = await self.days.settled()
            await self.days.until(wakes)
            for dm in set(self.person.dms("errand")) - self._seen:
                self._seen.add(dm)
                times.append(wakes.astimezone(self.zone).strftime(style))
                await self.person.tap(dm, tap, near="errand")
        return times


@pytest.fixture
def diary_at(workspace, start_bot):
    async def start(tz, local_time):
        workspace.clock.move_to(datetime.fromisoformat(local_time).replace(tzinfo=ZoneInfo(tz)))
        return Diary(workspace, await start_bot(hyperactive={"quiet_hours": ""}), tz)

    return start


@pytest.mark.parametrize(
    ("tz", "now", "when", "nudges"),
    [
        ("Europe/Berlin", "2027-03-26 12:00", "every day at 8am", [f"{d} 08:00" for d in ("27", "28", "29")]),
        ("Europe/Berlin", "2027-03-26 12:00", "every day at 2:30am", ["27 02:30", "28 03:30", "29 02:30"]),
        ("America/New_York", "2027-11-05 12:00", "every day at 1:30am", [f"0{d} 01:30" for d in (6, 7, 8)]),
        ("America/Los_Angeles", "2027-01-11 12:00", "at 3pm", ["11 15:00"]),
        ("Europe/London", "2027-01-30 12:00", "tuesday", ["02 09:00"]),
        ("Europe/London", "2027-01-11 23:40", "12am", ["12 00:00"]),
        ("Europe/London", "2027-01-13 10:30", "wednesday at 9am", ["20 09:00"]),
    ],
)
async def test_a_nudge_comes_at_its_wall_clock_time(diary_at, tz, now, when, nudges):
    diary = await diary_at(tz, now)
    await diary.file(when)
    assert await diary.next_nudges(len(nudges), style="%d %H:%M") == nudges


async def test_a_weekly_repeat_does_not_creep(diary_at):
    diary = await diary_at("Asia/Tokyo", "2027-01-08 12:00")
    await diary.file("every monday at 10")
    assert await diary.next_nudges(8, style="%a %H:%M") == ["Mon 10:00"] * 8


async def test_the_31st_is_clamped_without_being_forgotten(diary_at):
    diary = await diary_at("Europe/London", "2027-01-29 12:00")
    await diary.file("monthly on the 31st")
    assert await diary.next_nudges(3, style="%d %b") == ["31 Jan", "28 Feb", "31 Mar"]


async def test_a_snooze_does_not_move_the_rule(diary_at):
    diary = await diary_at("Europe/London", "2027-01-11 08:00")
    await diary.file("every day at 9")
    nudges = await diary.next_nudges(1, tap="Snooze") + await diary.next_nudges(2)
    assert nudges == ["Mon 11 Jan 09:00", "Mon 11 Jan 10:00", "Tue 12 Jan 09:00"]


async def test_a_minute_is_never_cut_short(diary_at):
    diary = await diary_at("Europe/London", "2027-01-11 10:30:50")
    typed_at = diary.services.clock()
    await diary.file("in 1 minute")
    assert await diary.days.settled() - typed_at >= timedelta(minutes=1)


async def test_editing_only_the_text_keeps_the_zone_and_times(diary_at):
    diary = await diary_at("Europe/London", "2027-01-11 08:00")
    await diary.file("every day at 3pm ET")
    services = diary.services
    cell = Hyperactive(services.database, services.settings.hyperactive, services.clock)
    actor = Actor(services.slack.identity.team_id, diary.person.id)
    await cell.change(actor, editing.edit, 1, text="another errand")
    assert await diary.next_nudges(2) == ["Mon 11 Jan 20:00", "Tue 12 Jan 20:00"]


async def test_repeats_follow_a_move_to_sydney_but_a_named_zone_stays(diary_at):
    diary = await diary_at("Europe/London", "2027-01-11 12:00")
    await diary.file("every day at 9")
    await diary.person.command("/hyperactive promise call Sam --due thursday 3pm ET")
    in_london = await diary.days.settled()
    diary.person.change(tz="Australia/Sydney")
    diary.zone = ZoneInfo("Australia/Sydney")
    await eventually(lambda: diary.days.next_pulse() != in_london)
    assert await diary.next_nudges(2) == ["Tue 12 Jan 09:00", "Wed 13 Jan 09:00"]
    assert "Fri 15 Jan 2027, 07:00" in (await diary.person.command("/hyperactive show 2")).text
