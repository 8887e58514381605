"""Each time at which the bot has said that it will speak, and whether it did."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from cells.hyperactive.timing.hours import LONG_AGO
from tests.walk.checks import Fault
from tests.walk.words import MARKER

_DATE = r"<!date\^(?P<at>\d+)\^[^>]*>"
TO_ONESELF = re.compile(rf"I'll (?P<verb>remind you|bring it back|nudge you|ask you) on {_DATE}")
AT_ITS_TIME = re.compile(rf"{_DATE}(?P<verb>)(?:(?!<!date).)*I'll remind you then", re.S)
SNOOZED = re.compile(rf"\A\*[^*]+\*  ·  💤 Snoozed until {_DATE}(?P<verb>)(?!.*(It waits|Paused))", re.S)
NEXT_DM = re.compile(rf"My next DM: {_DATE}")
TO_A_TEAMMATE = re.compile(rf"I'll ask <@(?P<who>\w+)> on {_DATE}")
TO_A_CHANNEL = re.compile(rf"I'll remind <#(?P<channel>\w+)>, in your name, [^<]*{_DATE}")
_NUMBER = re.compile(r"\(#(\d+)\)  ·  I'll"), re.compile(r"#(\d+)\*")
"""A goal's confirmation gives its check-in's time. Any other gives the time of the item that it heads."""
MORE_OVERDUE = re.compile(r"still overdue\*\n.*and \d+ more")
HOURS = (
    "hours_by_day",
    "one_dm_a_day",
    "work_hours",
    "work_days",
    "quiet_hours",
    "holidays",
    "paused_until",
    "days_off",
    "muted",
)
ANY_DM = re.compile("")
EXACTLY = timedelta(minutes=1)


@dataclass
class Stated:
    said: str
    at: datetime
    channel: str
    naming: re.Pattern
    grounds: Callable
    """Reads what the statement rests on. Once somebody changes that, the statement is void."""
    is_exact: bool
    """If not, the day's last DM may name the item sooner, and the gap between two DMs may delay it."""
    capped_for: str | None = None
    as_stated: object = None


class StatedTimes:
    def __init__(self, world):
        self._world = world
        self._open = {}
        self._gap = timedelta(minutes=world.services.settings.hyperactive.pulse_minutes)
        self.kept = 0

    def next_deadline(self):
        return min(map(self._deadline, self._open.values()), default=None)

    def follow(self, act, drawn, stored):
        """Drops the statements that an act has made void, and notes those in its answer."""
        self._open = {key: each for key, each in self._open.items() if each.grounds(stored) == each.as_stated}
        for shown in drawn:
            is_answer = not shown.is_view and self._world.readers_of(shown) == {act.person.id}
            stated = is_answer and self._read(act.person, shown.text)
            if stated and stated.at > self._world.clock():
                stated.as_stated = stated.grounds(stored)
                self._open[stated.channel, stated.naming] = stated

    def broken(self, drawn):
        posts = [each for each in drawn if not (each.is_view or each.is_ephemeral or each.source.edited_ts)]
        for key, stated in list(self._open.items()):
            if any(self._keeps(stated, post) for post in posts):
                self.kept += 1
                del self._open[key]
            elif self._world.clock() >= self._deadline(stated):
                del self._open[key]
                if not self._waits_for_the_cap(stated):
                    yield Fault("time not kept", f"nothing came in {stated.channel} after {stated.said!r}")

    def _waits_for_the_cap(self, stated):
        """Other DMs of that day may use up the cap ahead of a nudge that the bot times itself."""
        if stated.capped_for is None:
            return False
        profile = self._world.stored().profiles[stated.capped_for]
        zone = self._world.person(stated.capped_for).tz
        last, then = (each.astimezone(ZoneInfo(zone)) for each in (profile.shared_at or LONG_AGO, stated.at))
        cap = self._world.services.settings.hyperactive.max_nudges_per_day
        return last.date() == then.date() and profile.shared_count >= cap

    def _deadline(self, stated):
        return stated.at + EXACTLY + (timedelta() if stated.is_exact else self._gap)

    def _keeps(self, stated, post):
        if post.channel != stated.channel:
            return False
        is_time = post.source.shown_at >= (stated.at - EXACTLY).timestamp()
        if stated.naming.search(post.text):
            return is_time or not stated.is_exact
        return is_time and ("Show more" in post.buttons or bool(MORE_OVERDUE.search(post.text)))

    def _read(self, person, text):
        marker = MARKER.search(text)
        by_marker = marker and re.compile(marker[0], re.I)
        if marker and (said := TO_A_CHANNEL.search(text)):
            grounds = partial(self._schedule_grounds, by_marker)
            return Stated(text, _instant(said), said["channel"], by_marker, grounds, is_exact=True)
        if marker and (said := TO_A_TEAMMATE.search(text)):
            dm = self._world.person(said["who"]).dm_id
            return Stated(text, _instant(said), dm, by_marker, self._grounds(said["who"]), is_exact=False)
        if said := TO_ONESELF.search(text) or AT_ITS_TIME.search(text) or SNOOZED.search(text):
            number = next((int(found[1]) for each in _NUMBER if (found := each.search(text))), 0)
            # The bot times cards and goals around the person's other items.
            capped_for = person.id if said["verb"] in ("nudge you", "ask you") else None
            grounds = self._grounds(person.id, None if capped_for else number)
            naming = re.compile(rf"(?<!\()#{number}\b" if number else "weekly review")
            return Stated(
                text, _instant(said), person.dm, naming, grounds, said.re is AT_ITS_TIME, capped_for
            )
        if said := NEXT_DM.search(text):
            return Stated(text, _instant(said), person.dm, ANY_DM, self._grounds(person.id), is_exact=True)
        return None

    def _schedule_grounds(self, marker, stored):
        named = [each for each in stored.schedules if marker.search(each.text)]
        return [(each.id, each.owner_id in self._world.who_left(each.channel)) for each in named]

    def _grounds(self, user_id, number=None):
        def read(stored):
            profile = stored.profiles.get(user_id)
            items = [
                (each.id, each.revision) for each in stored.items[user_id] if number in (None, each.number)
            ]
            return self._world.person(user_id), [getattr(profile, name, None) for name in HOURS], items

        return read


def _instant(said):
    return datetime.fromtimestamp(int(said["at"]), UTC)
