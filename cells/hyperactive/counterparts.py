"""A card between two people is two items. This keeps the other person's in step."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import insert, update
from sqlmodel import col, select

from cells.hyperactive.context import PersonContext
from cells.hyperactive.entries import load_items
from cells.hyperactive.schedule import open_context
from cells.hyperactive.vocabulary import ChangeKind, Kind, Rule, Status
from cells.kit.actor import Actor
from storage.tables.hyperactive import Change, Item

ASKED = ("text", "options", "recommended")
"""What a card asks. An answer holds only for the wording that it was given to."""


@contextmanager
def teammate_context(ctx: PersonContext, user_id: str) -> Iterator[PersonContext]:
    with open_context(ctx.session, Actor(ctx.person.team_id, user_id), ctx.settings, ctx.now) as theirs:
        yield theirs


def mirror(ctx: PersonContext, item: Item) -> None:
    mirror_all(ctx, [item])


def mirror_all(ctx: PersonContext, items: Sequence[Item]) -> None:
    """Opens each teammate's context once, however many of their cards have changed."""
    for teammate in sorted({item.teammate_id for item in items if item.teammate_id and item.twin_id}):
        shared = [item for item in items if item.teammate_id == teammate]
        with teammate_context(ctx, teammate) as theirs:
            counterparts = load_items(ctx.session, (item.twin_id for item in shared))
            changed = []
            for item in shared:
                follow = _follow_asker if item.kind == Kind.QUESTION else _follow_answer
                if (counterpart := counterparts.get(item.twin_id)) and (action := follow(item, counterpart)):
                    changed.append((counterpart, action))
            _record(theirs, changed)


def release_teammates(ctx: PersonContext) -> None:
    """For `forget`: takes the person's questions off others' lists, and declines those put to them."""
    shared = select(Item).where(ctx.owns(Item), col(Item.twin_id).is_not(None))
    for item in ctx.session.exec(shared).all():
        with teammate_context(ctx, item.teammate_id or "") as theirs:
            counterpart = theirs.item(item.twin_id)
            if counterpart is None:
                continue
            if item.kind == Kind.QUESTION:
                # Their changes to it stay as blanks, or their next undo would take back an earlier one.
                blank = {"fields": {}, "detail": "", "undoable": False}
                ctx.session.exec(update(Change).where(col(Change.item_id) == counterpart.id).values(blank))
                ctx.session.delete(counterpart)
                continue
            counterpart.twin_id = None
            if counterpart.status == Status.OPEN:
                counterpart.status, counterpart.notice = Status.DECLINED, Rule.REPLY
                _record(theirs, [(counterpart, ChangeKind.BY_TEAMMATE)])


def _follow_asker(question: Item, card: Item) -> ChangeKind | None:
    if card.status not in (Status.OPEN, Status.WITHDRAWN):
        return None
    status = Status.OPEN if question.status == Status.OPEN else Status.WITHDRAWN
    was, card.status, card.stakes = card.status, status, question.stakes
    asked = question.model_dump(include=set(ASKED))
    if asked == card.model_dump(include=set(ASKED)):
        return ChangeKind.BY_TEAMMATE if status != was else None
    card.sqlmodel_update(asked)
    card.nudges = 0  # It is asked afresh.
    return ChangeKind.REWORDED


def _follow_answer(card: Item, question: Item) -> ChangeKind | None:
    if question.status in (Status.DROPPED, Status.WITHDRAWN):
        return None
    if (card.status, card.answer) == (question.status, question.answer):
        return None
    taken_back_unseen = card.status == Status.OPEN and question.notice
    question.status, question.answer = card.status, card.answer
    question.notice = None if taken_back_unseen else Rule.REPLY
    return ChangeKind.BY_TEAMMATE


def _record(theirs: PersonContext, changed: Sequence[tuple[Item, ChangeKind]]) -> None:
    """Nobody can undo what another person did, nor what came before it."""
    if not changed:
        return
    for counterpart, action in changed:
        counterpart.revision += 1
        counterpart.last_action = action
        counterpart.changed_at = theirs.now
        theirs.replan(counterpart)
    counterparts = [counterpart for counterpart, _ in changed]
    earlier = update(Change).where(col(Change.item_id).in_(counterpart.id for counterpart in counterparts))
    theirs.session.connection().execute(earlier.values(undoable=False))
    row = theirs.owner | {"action": ChangeKind.BY_TEAMMATE, "at": theirs.now, "tz": theirs.profile.tz}
    rows = [
        row | {"item_id": counterpart.id, "detail": counterpart.answer or counterpart.status}
        for counterpart in counterparts
    ]
    theirs.session.connection().execute(insert(Change).values(undoable=False), rows)
