"""The actions on the channels' logs of decisions. Each checks membership when it is called."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from datetime import date

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema
from sqlmodel import Session

from cells.actions.action import changes
from cells.actions.core import Core
from cells.actions.declaration import Group, HeardBy, Question, declare
from cells.actions.inputs import ChannelRef, Input, OneItem
from cells.hyperactive.context import PersonContext
from cells.hyperactive.decisions import sharing
from cells.hyperactive.decisions.found import (
    PAGE,
    FoundDecisions,
    each_once,
    latest,
    load_hits,
    load_shared,
    logged_in,
    made_on,
)
from cells.hyperactive.decisions.scopes import OwnScope, Versions, any_log, log_versions
from cells.hyperactive.decisions.search import Ranking
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.items.lookup import find_open
from cells.hyperactive.vocabulary import MAX_TEXT, Kind
from cells.kit.actor import Actor
from cells.kit.errors import Refusal, refuse_if_longer
from storage.tables.decisions import FrozenSharedDecision

LONGEST_QUERY = 300
RECALL_SECONDS = 1.5
"""A form is stored before it is acknowledged, and Slack waits three seconds for that."""
RECALL_CANDIDATES = 5
SPARE_HITS = 3
"""How many times more hits each try reads, since a decision may be in several logs, or of another day."""


class Share(OneItem):
    channel: ChannelRef


async def share_decision(core: Core, actor: Actor, given: Share) -> Receipt:
    """Post a decision in a channel, and enter it in that channel's log."""
    text = await core.hyperactive.look(actor, lambda ctx: find_open(ctx, given.item, Kind.DECISION).text)
    earlier = await recall(core, actor, Topic(text=text, channel=given.channel))

    def share(ctx: PersonContext, given: Share) -> Receipt:
        return sharing.share(ctx, given.item, given.channel, earlier.id if earlier else None)

    return await changes(share)(core, actor, given)


class Unshare(OneItem):
    channel: ChannelRef | None = None


@declare(
    "unshare",
    Group.DECISIONS,
    heard_by=HeardBy.CHANNEL,
    question=Question("Take this out of the log[ of {channel}]?", "Take it out"),
)
def unshare_decision(ctx: PersonContext, given: Unshare) -> Receipt:
    """Take a decision out of a channel's log, or out of all of them."""
    return sharing.unshare(ctx, given.item, given.channel)


class DecisionQuery(Input):
    words: str = Field(default="", description="The topic. Leave out for the latest")
    channel: SkipJsonSchema[str | None] = None
    """Only that channel's log."""
    days: SkipJsonSchema[tuple[date, date] | None] = None
    """The first and the last on which it may have been made."""
    offset: SkipJsonSchema[int] = Field(default=0, ge=0)


@declare("decisions", Group.DECISIONS, only_reads=True)
async def find_decisions(core: Core, actor: Actor, given: DecisionQuery) -> FoundDecisions:
    """Find what was decided, by you or in your channels."""
    refuse_if_longer(given.words, LONGEST_QUERY, "A search")
    words, end, check_failed = given.words.strip(), given.offset + PAGE, None
    channels: frozenset[str] = frozenset()
    has_logs = await core.database.read(any_log, actor.team_id)
    try:
        if given.channel or has_logs:
            channels = await readable_channels(core, actor, given.channel)
    except Refusal as refusal:
        if given.channel:
            raise
        check_failed = str(refusal)

    def versions(session: Session) -> Versions:
        own, found = OwnScope(actor.team_id, actor.user_id), log_versions(session, actor.team_id, channels)
        return found if given.channel else found | {own: own.version(session)}

    def page(ctx: PersonContext, ranking: Ranking | None, count: int) -> FoundDecisions | None:
        """None if so many hits did not fill it, and there may be more."""
        if ranking:
            read, found = len(ranking.hits), made_on(ctx, load_hits(ctx, ranking.hits), given.days)
        else:
            rows = latest(ctx, channels, count, not given.channel, given.days)
            read, found = len(rows), each_once(rows)
        if len(found) <= end and read == count:
            return None
        shown = found[given.offset : end]
        return FoundDecisions(words, given.channel, shown, given.offset, len(found) > end, ctx.hours)

    searched = await core.database.read(versions) if words else {}
    count, ranking, found = end + 1, None, None
    while found is None:
        count *= SPARE_HITS
        if words:
            ranking = await core.decision_search.rank(words, searched, count)
        found = await core.hyperactive.look(actor, page, ranking, count)

    is_by_meaning = ranking is None or ranking.is_by_meaning
    return replace(
        found,
        is_by_meaning=is_by_meaning,
        check_failed=check_failed,
        days=given.days,
        is_only_near=bool(ranking and not ranking.has_words),
    )


class OneLog(Input):
    channel: str | None = None
    """None is each of the actor's channels."""


async def read_logs(core: Core, actor: Actor, given: OneLog) -> list[FrozenSharedDecision]:
    """All that the log holds, the latest first."""
    channels = await readable_channels(core, actor, given.channel)
    return await core.database.read(logged_in, actor.team_id, channels)


async def readable_channels(core: Core, actor: Actor, only: str | None = None) -> frozenset[str]:
    theirs = await core.hyperactive.membership.channels_of(actor)
    if only and only not in theirs:
        raise Refusal("Only a channel's members can read its log. If it is private, I must be in it too.")
    return frozenset([only]) if only else theirs


class Topic(Input):
    text: str
    channel: str | None


async def recall(core: Core, actor: Actor, topic: Topic) -> FrozenSharedDecision | None:
    """The standing decision in that channel's log that is close to the topic. None too if a check fails."""
    if not topic.channel or len(topic.text) > 2 * MAX_TEXT:
        return None
    with suppress(Refusal, TimeoutError):
        async with asyncio.timeout(RECALL_SECONDS):
            log = await core.database.read(log_versions, actor.team_id, [topic.channel])
            hits = await core.decision_search.closest(topic.text, log, RECALL_CANDIDATES) if log else []
            if hits:
                await readable_channels(core, actor, topic.channel)
                found = await core.database.read(load_shared, [hit.id for hit in hits])
                standing = (each for hit in hits if (each := found.get(hit.id)) and not each.is_dropped)
                return next(standing, None)
    return None
