"""Finds the check-in, reminder or poll that a channel and a few words name."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar
from zoneinfo import ZoneInfo

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from cells.actions.channels.access import channels_meant
from cells.actions.core import Core
from cells.actions.inputs import ChannelRef, Input
from cells.actions.names import find_teammate
from cells.hyperactive.channels import schedules
from cells.hyperactive.channels.occurrences import repeat_of
from cells.hyperactive.channels.schedules import Listed, ScheduleKind
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.tables.channels import ScheduleData

EVERYONE = "everyone"
MOST_NAMED = 5
LONGEST_TITLE = 80
_KINDS = {
    ScheduleKind.CHECK_IN: re.compile(r"\b(?:check|stand)[- ]?(?:in|up)s?\b", re.I),
    ScheduleKind.REMINDER: re.compile(r"\bremind(?:ers?|ing)?\b", re.I),
}
_WORD = re.compile(r"\b(?!(?:the|an?|my|our|one|about|to|for|poll|vote)\b)\w[\w:]*")


class Named(Input):
    """Something of a channel's. A caller gives `channel` or `which`, and `locate` fills in the rest."""

    channel: ChannelRef | None = None
    which: str = Field(default="", description="Words from it, if there are several")
    id: SkipJsonSchema[int] = 0
    about: SkipJsonSchema[str] = ""
    """What a proposal calls it."""


N = TypeVar("N", bound=Named)


@dataclass(frozen=True, slots=True)
class Candidate:
    id: int
    channel: str
    about: str

    def fill(self, given: N) -> N:
        return given.model_copy(
            update={"id": self.id, "channel": self.channel, "about": self.about, "which": ""}
        )


Finder = Callable[[Core, Actor, Named], Awaitable[list[Candidate]]]
"""Gives at least one, or refuses."""


def locating(find: Finder) -> Callable[[Core, Actor, N], Awaitable[N]]:
    async def locate(core: Core, actor: Actor, given: N) -> N:
        if given.id:
            return given
        first, *others = found = await find(core, actor, given)
        if others:
            named = "".join(
                f"\n• {each.about} in <#{each.channel}>: number {each.id}" for each in found[:MOST_NAMED]
            )
            more = f"\n…and {len(found) - MOST_NAMED} more." if found[MOST_NAMED:] else ""
            raise Refusal(
                f"Which do you mean? Name its channel, or give `--which` its words or number.{named}{more}"
            )
        return first.fill(given)

    return locate


def fitting(candidates: Sequence[Candidate], texts: Sequence[str], which: str) -> list[Candidate]:
    """The one of that number, or those whose text has all of the words."""
    if numbered := [each for each in candidates if str(each.id) == which.strip(" #")]:
        return numbered
    words = _WORD.findall(which.casefold())
    return [
        each
        for each, text in zip(candidates, texts, strict=True)
        if all(word in text.casefold() for word in words)
    ]


def quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= LONGEST_TITLE else f"“{text[:LONGEST_TITLE]}…”"


def where(channel: str | None) -> str:
    return f"in <#{channel}>" if channel else "in your channels"


def describe(schedule: ScheduleData) -> str:
    repeat, local = repeat_of(schedule), schedule.due_at.astimezone(ZoneInfo(schedule.tz))
    when = repeat.describe() if repeat else f"on {local:%A} {local.day} {local:%b at %H:%M}"
    return f"the {schedule.kind} {quoted(schedule.text or schedule.questions[0])} ({when})"


def schedule_finder(kind: ScheduleKind | None, prefers: Callable[[Listed], bool]) -> Finder:
    """With no `kind`, the words may give one. Of several, those that it `prefers` are meant."""

    async def find(core: Core, actor: Actor, given: Named) -> list[Candidate]:
        wanted, which = kind, given.which
        for each, pattern in _KINDS.items():
            if wanted in (None, each) and pattern.search(which):
                wanted, which = each, pattern.sub("", which)
        channels = await channels_meant(core, actor, given.channel)
        listed = await core.hyperactive.look(actor, schedules.in_channels, channels)
        by_id = {each.schedule.id: each for each in listed if wanted in (None, each.schedule.kind)}
        rows = [each.schedule for each in by_id.values()]
        candidates = [Candidate(each.id, each.channel, describe(each)) for each in rows]
        found = fitting(
            candidates, [" ".join([describe(each), each.text, *each.questions]) for each in rows], which
        )
        if not found:
            like = f" like {quoted(which.strip())}" if rows else ""
            raise Refusal(f"There is no {wanted or 'check-in or reminder'}{like} {where(given.channel)}.")
        return [each for each in found if prefers(by_id[each.id])] or found

    return find


managed_check_ins = schedule_finder(ScheduleKind.CHECK_IN, lambda listed: listed.may_manage)


async def mentions_of(core: Core, actor: Actor, names: Sequence[str]) -> tuple[str, ...]:
    """Each as `<@ID>`, which is how a proposal shows a person."""
    ids = [
        actor.user_id if name.casefold() == "me" else await find_teammate(core, actor, name) for name in names
    ]
    return tuple(f"<@{each}>" for each in dict.fromkeys(ids))


async def members_of_choice(core: Core, actor: Actor, names: Sequence[str]) -> tuple[str, ...]:
    is_everyone = [name.strip("@ ").casefold() for name in names] in ([EVERYONE], ["everybody"], ["all"])
    return (EVERYONE,) if is_everyone else await mentions_of(core, actor, names)
