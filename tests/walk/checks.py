"""The checks that need no memory of earlier steps. None shares code with the bot's rules."""

import logging
import re
from dataclasses import dataclass
from datetime import datetime, time
from zoneinfo import ZoneInfo

BLANK = re.compile(
    r"<[@#](None)?[>|]"  # A mention of nobody.
    r"|(?<=[\w:] )None\b|\bNone\b(?! \w)"  # Python's, where "None yet" is English.
    r"|\w [,.](\s|$)"  # "For , that is…"
    r"|“\s*”|(?<!\S)\*\*(?!\S)"
    r"|\*#\d+\* *($|  [·_])"  # An item with no words.
    r"|\b(Goal:|Part of|To|Asked by) +($|·|\(#)",
    re.M,
)


@dataclass(frozen=True)
class Fault:
    check: str
    detail: str

    def __str__(self):
        return f"{self.check}: {self.detail}"


class LoggedErrors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self._faults = []

    def emit(self, record):
        self._faults.append(Fault("logged error", self.format(record)))

    def take(self):
        faults, self._faults = self._faults, []
        return faults


def refused_calls(log):
    faults = [Fault("refused call", str(each)) for each in log.violations]
    log.refusals.clear()
    return faults


def all_words(shown):
    """Its text, its controls' labels, what its inputs hold and its notification."""
    more = map(str, filter(None, shown.values.values())) if shown.is_view else [shown.notification]
    return "\n".join([shown.text, *(control.label for control in shown.controls), *more])


def blank_names(drawn):
    for shown in drawn:
        words = all_words(shown)
        if blank := BLANK.search(words):
            yield Fault(
                "blank name", f"{blank[0]!r} in {words[max(0, blank.start() - 80) : blank.end() + 80]!r}"
            )


def silence(act, has_changed_anything):
    if act.kind.startswith(("runs", "taps", "chooses")) and not has_changed_anything:
        yield Fault("no answer", "nothing changed on anybody's screen")


def dms_among(drawn):
    """The lasting messages that were newly posted in somebody's DM."""
    posts = (each for each in drawn if not each.is_view and not each.is_ephemeral)
    return [each for each in posts if each.channel.startswith("D") and not each.source.edited_ts]


def disturbances(world, stored, drawn, asker):
    """`asker` has just done something, so a DM to them is an answer."""
    for dm in dms_among(drawn):
        [reader] = world.readers_of(dm)
        person = world.person(reader)
        at = datetime.fromtimestamp(dm.source.shown_at, ZoneInfo(person.tz))
        team = world.services.settings.hyperactive
        if reader != asker and (rest := _rest_at(at, person, stored.profiles.get(reader), team)):
            yield Fault(f"DM in {rest}", f"{person.name} got {dm.notification[:200]!r} on {at:%a %H:%M}")


def _rest_at(at, person, profile, team):
    if person.dnd_end and person.dnd_start <= at.timestamp() < person.dnd_end:
        return "Do Not Disturb"
    quiet = profile.quiet_hours if profile and profile.quiet_hours is not None else team.quiet_hours
    if quiet:
        start, end = map(time.fromisoformat, quiet.split("-"))
        if start <= at.time() < end if start < end else not end <= at.time() < start:
            return "quiet hours"
    if profile and profile.paused_until and at < profile.paused_until:
        return "a pause"
    for off in (getattr(profile, "days_off", None) or "").split():
        start, _, end = off.partition("/")
        if datetime.fromisoformat(start) <= at < datetime.fromisoformat(end) if end else off == f"{at:%F}":
            return "time off"
    return None
