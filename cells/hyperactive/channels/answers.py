"""A member's side of a round: what they are asked, what they may tick, and their answer."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

from sqlalchemy import func
from sqlmodel import col, select

from cells.hyperactive.channels import letters, open_blockers
from cells.hyperactive.channels.blockers import only_says_none
from cells.hyperactive.channels.digest import (
    Blocker,
    Shared,
    blockers_among,
    post_or_redraw_digest,
    redraw_digest,
)
from cells.hyperactive.channels.members import participants
from cells.hyperactive.channels.occurrences import open_rounds
from cells.hyperactive.channels.rounds import closing_of, day_of
from cells.hyperactive.context import PersonContext
from cells.hyperactive.vocabulary import ChangeKind, Kind, Status
from cells.kit.errors import Refusal, refuse_if_longer
from storage.outbox import enqueue
from storage.people import find_people
from storage.tables.channels import Response, Round, Schedule
from storage.tables.hyperactive import Change, Item
from storage.tables.outbox import Letter, Priority

LONGEST_ANSWER = 1_000
MOST_TO_TICK = 10
LOOK_BACK = timedelta(days=7)
CLOSED = "That channel check-in has closed, so I shared nothing."

_MENTION = re.compile(r"<@([UW][A-Z0-9]+)>")


@dataclass(frozen=True, slots=True)
class Asked:
    """A round as one member sees it."""

    round_id: int
    channel: str
    day: date
    questions: tuple[str, ...]
    schedule_id: int
    creator_id: str | None
    """None once the check-in has stopped."""
    has_left: bool
    is_skipped: bool
    shared: Shared | None
    blocker: Blocker | None = None
    """The member's open one, from this round or an earlier."""
    blocker_id: int | None = None

    @property
    def to_edit(self) -> Shared:
        """A new answer starts with the open blocker, and an old one without a blocker that is cleared."""
        if self.shared and self.shared.is_unblocked:
            return replace(self.shared, blocker="", blocked_by=None, is_unblocked=False)
        if self.blocker and not self.shared:
            return Shared(blocker=self.blocker.text, blocked_by=self.blocker.blocked_by)
        return self.shared or Shared()


@dataclass(frozen=True, slots=True)
class AnswerDraft:
    asked: Asked
    finished: tuple[str, ...]
    working_on: tuple[str, ...]
    """Each list has one more than `MOST_TO_TICK` if there are more."""


def _round(ctx: PersonContext, round_id: int, *, must_be_open: bool = False) -> Round:
    round_ = ctx.session.get(Round, round_id)
    if not round_ or round_.team_id != ctx.person.team_id or (must_be_open and ctx.now >= closing_of(round_)):
        raise Refusal(CLOSED)
    return round_


def as_asked(ctx: PersonContext, round_id: int) -> Asked:
    round_ = _round(ctx, round_id)
    response = ctx.session.get(Response, (round_id, ctx.person.user_id))
    schedule = ctx.session.get(Schedule, round_.schedule_id)
    blocker = open_blockers.own_blocker(ctx, round_.schedule_id)
    return Asked(
        round_id,
        round_.channel,
        day_of(round_),
        tuple(round_.questions),
        round_.schedule_id,
        schedule.owner_id if schedule else None,
        schedule is not None and ctx.person.user_id not in participants(ctx.session, schedule),
        bool(response and response.is_skipped),
        Shared.of(response) if response and response.answered_at else None,
        blockers_among(ctx.session, [blocker])[0] if blocker else None,
        blocker.id if blocker else None,
    )


def draft(ctx: PersonContext, round_id: int) -> AnswerDraft:
    """What they finished since they last answered this check-in, or in a week, and what they have open."""
    round_ = _round(ctx, round_id, must_be_open=True)
    earlier = select(Round.id).filter_by(schedule_id=round_.schedule_id).where(Round.id < round_id)
    answered = select(Response.answered_at).filter_by(**ctx.owner).where(col(Response.round_id).in_(earlier))
    since = max(filter(None, ctx.session.exec(answered)), default=ctx.now - LOOK_BACK)
    work = select(Item.text).where(ctx.owns(Item), col(Item.kind).in_((Kind.PROMISE, Kind.GOAL)))
    finished = (
        work.join(Change, col(Change.item_id) == Item.id)
        .where(ctx.owns(Change), Change.at >= since, ~col(Change.undone))
        .where(col(Change.action).in_((ChangeKind.DONE, ChangeKind.DONE_LATE)))
        .group_by(col(Item.id))
        .order_by(func.max(Change.id).desc())
    )
    still_open = work.where(Item.status == Status.OPEN, ~col(Item.paused))
    still_open = still_open.order_by(col(Item.due_at).nulls_last(), col(Item.id))
    done, doing = (ctx.session.exec(query.limit(MOST_TO_TICK + 1)).all() for query in (finished, still_open))
    return AnswerDraft(as_asked(ctx, round_id), _with_names(ctx, done), _with_names(ctx, doing))


def _with_names(ctx: PersonContext, texts: Iterable[str]) -> tuple[str, ...]:
    """A checkbox can't show a mention."""

    def name(mention: re.Match[str]) -> str:
        people = find_people(ctx.session, [(ctx.person.team_id, mention[1])]).values()
        return next((person.name for person in people if person.name), "a teammate")

    return tuple(" ".join(_MENTION.sub(name, text).split()) for text in texts)


def check(ctx: PersonContext, round_id: int, shared: Shared) -> Round:
    round_ = _round(ctx, round_id, must_be_open=True)
    if shared.blocked_by and only_says_none(shared.blocker):
        raise Refusal("Say what is blocking you, or clear the person whom you picked.")
    texts = [*shared.answers, *shared.finished, *shared.working_on, shared.blocker]
    if not any(texts):
        raise Refusal("Write or tick something to share.")
    if len(shared.answers) > len(round_.questions):
        raise Refusal("There are more answers than questions.")
    for text in texts:
        refuse_if_longer(text, LONGEST_ANSWER, "An answer")
    return round_


def answer(ctx: PersonContext, round_id: int, shared: Shared) -> Asked:
    round_ = check(ctx, round_id, shared)
    response = _store(ctx, round_id, shared)
    response.answered_at, response.is_skipped = response.answered_at or ctx.now, False
    open_blockers.follow_answer(ctx, round_, day_of(round_), Shared.of(response))
    post_or_redraw_digest(ctx.session, round_)
    return as_asked(ctx, round_id)


def skip(ctx: PersonContext, round_id: int) -> Asked:
    """Asks no more in this round, and takes any answer out of the digest."""
    round_ = _round(ctx, round_id)
    response = _store(ctx, round_id, Shared())
    had_answered, response.answered_at, response.is_skipped = response.answered_at, None, True
    if had_answered:
        redraw_digest(ctx.session, round_)
    if (blocker := open_blockers.own_blocker(ctx, round_.schedule_id)) and blocker.round_id == round_id:
        open_blockers.drop_blockers(ctx.session, round_.schedule_id, [ctx.person.user_id])
    return as_asked(ctx, round_id)


def clear_blocker(ctx: PersonContext, blocker_id: int) -> str:
    """Gives the channel that was told of it."""
    round_ = open_blockers.clear(ctx, blocker_id)
    for each in open_rounds(ctx.session, round_.schedule_id):
        response = ctx.session.get(Response, (each.id, ctx.person.user_id))
        for ts in response.messages if response else ():
            redraw_question(ctx, each.id, ts)
    return round_.channel


def _store(ctx: PersonContext, round_id: int, shared: Shared) -> Response:
    response = ctx.session.get(Response, (round_id, ctx.person.user_id), with_for_update=True)
    response = response or Response(round_id=round_id, **ctx.owner)
    ctx.session.add(response)
    response.answers, response.finished = list(shared.answers), list(shared.finished)
    response.working_on, response.blocker = list(shared.working_on), shared.blocker
    response.blocked_by = shared.blocked_by if shared.blocked_by != ctx.person.user_id else None
    response.ask_at, response.is_unblocked = None, False
    for ts in response.messages:
        redraw_question(ctx, round_id, ts)
    return response


def redraw_question(ctx: PersonContext, round_id: int, ts: str) -> None:
    place: dict[str, Any] = {"channel": ctx.person.dm_channel, "edits_ts": ts, "priority": Priority.BULK}
    enqueue(ctx.session, Letter(**ctx.owner, **place, kind=letters.QUESTION, payload={"round": round_id}))


def note_asked(ctx: PersonContext, round_id: int, ts: str) -> None:
    if response := ctx.session.get(Response, (round_id, ctx.person.user_id), with_for_update=True):
        response.messages = [*response.messages, ts]
        if response.answered_at or response.is_skipped:
            redraw_question(ctx, round_id, ts)
