"""An item between two people is stored once. This writes one side's change there, and tells the other."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import delete, insert, update
from sqlmodel import col, select

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import TEAMMATE_HEARS, load_items
from cells.hyperactive.items.shared_terms import derive, due_for, take_terms
from cells.hyperactive.schedule import open_context
from cells.hyperactive.timing.deadlines import GRACE
from cells.hyperactive.timing.due_times import follow_zone
from cells.hyperactive.timing.hours import NEVER
from cells.hyperactive.vocabulary import ChangeKind, Kind, Rule, Status, Timing
from cells.kit.actor import Actor
from storage.tables.comments import Comment
from storage.tables.hyperactive import Change, Item, SharedItem, shared_of

ASKED = ("text", "options", "recommended", "due_at")
"""What a card or request asks. An answer holds only for the terms that it was given to."""

_TERMS = {*ASKED, "due_timing", "state", "answer", "is_accepted"}


@contextmanager
def teammate_context(ctx: PersonContext, user_id: str) -> Iterator[PersonContext]:
    with open_context(ctx.session, Actor(ctx.person.team_id, user_id), ctx.settings, ctx.now) as theirs:
        yield theirs


def share(ctx: PersonContext, item: Item, theirs: PersonContext, counterpart: Item) -> None:
    """Moves the item's terms to a shared row, and makes `counterpart` the other person's side of it."""
    asked, asker = (item, counterpart) if item.kind == Kind.PROMISE else (counterpart, item)
    shared = SharedItem(
        **ctx.owner, asker_id=asker.owner_id, asked_id=asked.owner_id, state=Status.OPEN, text="", tz=item.tz
    )
    item.status = Status.OPEN
    take_terms(item, shared)
    ctx.session.add_all([shared, item, counterpart])
    ctx.session.flush()
    for side, other in ((item, counterpart), (counterpart, item)):
        side.teammate_id, side.twin_id = other.owner_id, other.id
        shared.attach(side)
        derive(side, shared)
    _set_late_at(shared, ctx if asked is item else theirs, asked)
    theirs.replan(counterpart)
    ctx.session.info[TEAMMATE_HEARS] = True


def mirror(ctx: PersonContext, item: Item) -> None:
    mirror_all(ctx, [item])


def mirror_all(ctx: PersonContext, items: Sequence[Item]) -> None:
    """Stores what was changed in these sides. Each teammate's context is opened once, however many."""
    sides = [(item, shared) for item in items if (shared := shared_of(item))]
    for teammate in sorted({item.teammate_id for item, _ in sides if item.teammate_id}):
        between = [(item, shared) for item, shared in sides if item.teammate_id == teammate]
        with teammate_context(ctx, teammate) as theirs:
            counterparts = load_items(ctx.session, (item.twin_id for item, _ in between))
            changed = []
            for item, shared in between:
                counterpart = counterparts[item.twin_id]
                if action := _pass_on(ctx, item, shared, theirs, counterpart):
                    changed.append((counterpart, action))
            record_by_teammate(theirs, changed)


def own_sides(ctx: PersonContext, limit: int | None = None) -> Sequence[Item]:
    query = select(Item).where(ctx.owns(Item), col(Item.shared_id).is_not(None))
    return ctx.session.exec(query.limit(limit)).all()


def release_teammates(
    ctx: PersonContext, sides: Sequence[Item] | None = None, *, takes_back: bool = True
) -> None:
    """For `forget`. Others keep their side, but with `takes_back` they lose what the person shared."""
    for item in own_sides(ctx) if sides is None else sides:
        with teammate_context(ctx, item.teammate_id or "") as theirs:
            counterpart, shared = theirs.item(item.twin_id), shared_of(item)
            if counterpart is None or shared is None:
                continue
            for side in (item, counterpart):
                shared.detach(side)
                side.twin_id = None
            ctx.session.exec(delete(Comment).filter_by(shared_id=shared.id))
            ctx.session.delete(shared)
            if counterpart.kind == Kind.PROMISE:
                counterpart.teammate_id, counterpart.is_request = None, False
                theirs.replan(counterpart)
                close_history(theirs, [counterpart])
            elif takes_back and shared.owner_id == ctx.person.user_id:
                _take_back(theirs, counterpart, was_promised=shared.asked_id == shared.owner_id)
            else:
                if takes_back:
                    _erase_own_words(theirs, counterpart)
                _close_without_teammate(theirs, counterpart)


def _take_back(theirs: PersonContext, side: Item, *, was_promised: bool) -> None:
    """Whoever still counts on a promise is told that it is gone, without its words."""
    # Their changes to it stay as blanks, or their next undo would take back an earlier one.
    blank = {"fields": {}, "detail": "", "undoable": False}
    theirs.session.exec(update(Change).where(col(Change.item_id) == side.id).values(blank))
    if was_promised and side.status == Status.OPEN and side.notice != Rule.PROMISED:
        side.text = f"A promise that <@{side.teammate_id}> had made you"
        _close_without_teammate(theirs, side)
    else:
        theirs.session.delete(side)


def _erase_own_words(theirs: PersonContext, side: Item) -> None:
    """An option is the asker's wording, so the choice of one stays. The log also holds undone answers."""
    if side.answer not in side.options:
        side.answer = None
    by_teammate = update(Change).filter_by(item_id=side.id, action=ChangeKind.BY_TEAMMATE)
    theirs.session.exec(by_teammate.values(detail=""))


def _close_without_teammate(theirs: PersonContext, side: Item) -> None:
    if side.status != Status.OPEN:
        close_history(theirs, [side])
        return
    is_to_answer = side.kind == Kind.CARD
    side.status = Status.WITHDRAWN if is_to_answer else Status.DROPPED
    side.notice = None if is_to_answer else Rule.REPLY
    record_by_teammate(theirs, [(side, ChangeKind.BY_TEAMMATE)])


def _pass_on(
    ctx: PersonContext, item: Item, shared: SharedItem, theirs: PersonContext, counterpart: Item
) -> ChangeKind | None:
    """The counterpart's new `last_action`, or None if the change was the person's own business."""
    before = shared.model_dump(include=_TERMS)
    take_terms(item, shared)
    derive(item, shared)
    follow_zone(counterpart, theirs.profile.tz)
    known = counterpart.due_at, counterpart.due_timing
    derive(counterpart, shared)
    changed = {name for name in _TERMS if getattr(shared, name) != before[name]}
    if not changed:
        return None
    ctx.session.info[TEAMMATE_HEARS] = True
    is_moved = bool(changed & {"due_at", "due_timing"})
    if is_moved:
        _set_late_at(shared, *((ctx, item) if item.owner_id == shared.asked_id else (theirs, counterpart)))
    if counterpart.notice not in (Rule.SUGGESTED, Rule.RESCHEDULED):
        shared.earlier_due_at, shared.earlier_due_timing = known if is_moved else (None, None)
    if counterpart.kind != Kind.CARD:
        counterpart.notice = _news(counterpart, shared, before, changed)
    elif changed - {"state"}:
        counterpart.nudges = 0  # It is asked afresh.
        return ChangeKind.REWORDED
    return ChangeKind.BY_TEAMMATE


def _news(side: Item, shared: SharedItem, before: dict[str, Any], changed: set[str]) -> Rule | None:
    """What its owner is to be told. News that is taken back before they have seen it is never sent."""
    unseen = Rule(side.notice) if side.notice else None
    if shared.state != Status.OPEN:
        return Rule.REPLY
    if "state" in changed:
        return None if unseen else Rule.REOPENED if side.is_request else Rule.REPLY
    if not shared.is_accepted:
        return None if unseen in (Rule.ACCEPTED, Rule.SUGGESTED) else Rule.REPLY
    is_moved = bool(changed & {"due_at", "due_timing"})
    if not before["is_accepted"] or unseen in (Rule.ACCEPTED, Rule.SUGGESTED):
        return Rule.SUGGESTED if is_moved or unseen == Rule.SUGGESTED else Rule.ACCEPTED
    if unseen in (Rule.PROMISED, Rule.RESCHEDULED):
        return unseen
    return Rule.RESCHEDULED if is_moved else Rule.REWORDED


def _set_late_at(shared: SharedItem, asked: PersonContext, side: Item) -> None:
    """A day ends when it does for the person who has the work to do, but not before they are asked."""
    due_at = due_for(side, shared)
    is_for_a_time = shared.due_timing == Timing.NAMED_TIME
    shared.late_at = due_at and (due_at + GRACE if is_for_a_time else asked.hours.end_of_day(due_at))
    if due_at and shared.late_at and shared.due_at and not is_for_a_time and side.kind == Kind.CARD:
        zone = ZoneInfo(shared.tz)
        # Only an undo brings back a day that is past, and it gives no more time than there was.
        is_past = shared.due_at.astimezone(zone).date() < asked.now.astimezone(zone).date()
        asked_at = (
            asked.hours.next_working(side.created_at) if is_past else asked.may_send_at(asked.now, Timing.BOT)
        )
        if asked_at < NEVER:
            shared.late_at = max(shared.late_at, asked.hours.end_of_day(asked_at))
            day_of = asked.hours.day_of
            shared.extra_days = max(0, (day_of(asked_at) - day_of(due_at)).days)
            derive(side, shared)


def close_history(theirs: PersonContext, counterparts: Sequence[Item]) -> None:
    earlier = update(Change).where(col(Change.item_id).in_(counterpart.id for counterpart in counterparts))
    theirs.session.connection().execute(earlier.values(undoable=False))


def record_by_teammate(theirs: PersonContext, changed: Sequence[tuple[Item, ChangeKind]]) -> None:
    """Nobody can undo what another person did, nor what came before it."""
    if not changed:
        return
    for counterpart, action in changed:
        counterpart.revision += 1
        counterpart.last_action = action
        counterpart.changed_at = theirs.now
        theirs.replan(counterpart)
    counterparts = [counterpart for counterpart, _ in changed]
    close_history(theirs, counterparts)
    row = theirs.owner | {"action": ChangeKind.BY_TEAMMATE, "at": theirs.now, "tz": theirs.profile.tz}
    rows = [
        row | {"item_id": counterpart.id, "detail": counterpart.answer or counterpart.status}
        for counterpart in counterparts
    ]
    theirs.session.connection().execute(insert(Change).values(undoable=False), rows)
