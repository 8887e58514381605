"""The action that tells a member about their channels' check-ins."""

from dataclasses import dataclass
from enum import StrEnum

from cells.actions.channels import readings
from cells.actions.channels.access import channels_meant
from cells.actions.channels.check_in_changes import Days
from cells.actions.channels.naming import where
from cells.actions.core import Core
from cells.actions.declaration import Group, declare
from cells.actions.inputs import ChannelRef, Input
from cells.hyperactive.channels import reports
from cells.hyperactive.channels.reports import ChannelBlockers, PastAnswers, Turnout
from cells.kit.actor import Actor
from cells.kit.errors import Refusal

MOST_CHANNELS = 8


class Topic(StrEnum):
    BLOCKERS = "blockers"
    UNANSWERED = "unanswered"
    MY_ANSWERS = "my_answers"


class CheckInQuery(Input):
    topic: Topic
    channel: ChannelRef | None = None
    days: Days = None


@dataclass(frozen=True, slots=True)
class Report:
    parts: list[ChannelBlockers] | list[Turnout] | list[PastAnswers]
    channels_left_out: int = 0


@declare(
    "checkin_report",
    Group.CHANNELS,
    only_reads=True,
    has_subcommand=False,
    data=lambda found: readings.report(found.parts, found.channels_left_out),
)
async def report(core: Core, actor: Actor, given: CheckInQuery) -> Report:
    """Show a check-in's open blockers, who has yet to answer, or your own past answers."""
    cell = core.hyperactive
    if given.topic is Topic.MY_ANSWERS:
        return Report([await cell.look(actor, reports.past_answers, given.channel, given.days)])
    if given.days and await cell.look(actor, lambda ctx: ctx.hours.day_of(ctx.now)) not in given.days:
        raise Refusal(
            "Of other people I tell only how things stand now. Each day's digest is in its channel."
        )
    theirs = await channels_meant(core, actor, given.channel)
    channels = await cell.look(
        actor, lambda ctx: sorted({each.channel for each in reports.check_ins_in(ctx, theirs)})
    )
    if not channels:
        raise Refusal(f"There is no check-in {where(given.channel)}.")
    members = {each: await cell.membership.members_of(each) for each in channels[:MOST_CHANNELS]}
    left_out = len(channels) - len(members)
    if given.topic is Topic.BLOCKERS:
        return Report(await cell.look(actor, reports.blockers, members), left_out)
    return Report(await cell.look(actor, reports.turnouts, members), left_out)
