"""A card between two people is two items. This keeps the other person's in step."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import insert, update
from sqlmodel import col, select

from cells.hyperactive.desk import Desk
from cells.hyperactive.entries import load_items
from cells.hyperactive.schedule import open_desk
from cells.hyperactive.vocabulary import Action, Kind, Rule, Status
from cells.kit.actor import Actor
from storage.tables.hyperactive import Change, Item

ASKED = ("text", "options", "recommended")
"""What a card asks. An answer holds only for the wording that it was given to."""


@contextmanager
def teammates_desk(desk: Desk, user_id: str) -> Iterator[Desk]:
    with open_desk(desk.session, Actor(desk.person.team_id, user_id), desk.settings, desk.now) as theirs:
        yield theirs


def mirror(desk: Desk, item: Item) -> None:
    mirror_all(desk, [item])


def mirror_all(desk: Desk, items: Sequence[Item]) -> None:
    """Opens each teammate's desk once, however many of their cards have changed."""
    for teammate in sorted({item.teammate_id for item in items if item.teammate_id and item.twin_id}):
        shared = [item for item in items if item.teammate_id == teammate]
        with teammates_desk(desk, teammate) as theirs:
            twins = load_items(desk.session, (item.twin_id for item in shared))
            changed = []
            for item in shared:
                follow = _follow_asker if item.kind == Kind.QUESTION else _follow_answer
                if (twin := twins.get(item.twin_id)) and (action := follow(item, twin)):
                    changed.append((twin, action))
            _record(theirs, changed)


def release_teammates(desk: Desk) -> None:
    """For `forget`: takes the person's questions off others' lists, and declines those put to them."""
    shared = select(Item).where(desk.owns(Item), col(Item.twin_id).is_not(None))
    for item in desk.session.exec(shared).all():
        with teammates_desk(desk, item.teammate_id or "") as theirs:
            twin = theirs.item(item.twin_id)
            if twin is None:
                continue
            if item.kind == Kind.QUESTION:
                # Their changes to it stay as blanks, or their next undo would take back an earlier one.
                blank = {"fields": {}, "detail": "", "undoable": False}
                desk.session.exec(update(Change).where(col(Change.item_id) == twin.id).values(blank))
                desk.session.delete(twin)
                continue
            twin.twin_id = None
            if twin.status == Status.OPEN:
                twin.status, twin.notice = Status.DECLINED, Rule.REPLY
                _record(theirs, [(twin, Action.BY_TEAMMATE)])


def _follow_asker(question: Item, card: Item) -> Action | None:
    if card.status not in (Status.OPEN, Status.WITHDRAWN):
        return None
    status = Status.OPEN if question.status == Status.OPEN else Status.WITHDRAWN
    was, card.status, card.stakes = card.status, status, question.stakes
    asked = question.model_dump(include=set(ASKED))
    if asked == card.model_dump(include=set(ASKED)):
        return Action.BY_TEAMMATE if status != was else None
    card.sqlmodel_update(asked)
    card.nudges = 0  # It is asked afresh.
    return Action.REWORDED


def _follow_answer(card: Item, question: Item) -> Action | None:
    if question.status in (Status.DROPPED, Status.WITHDRAWN):
        return None
    if (card.status, card.answer) == (question.status, question.answer):
        return None
    taken_back_unseen = card.status == Status.OPEN and question.notice
    question.status, question.answer = card.status, card.answer
    question.notice = None if taken_back_unseen else Rule.REPLY
    return Action.BY_TEAMMATE


def _record(theirs: Desk, changed: Sequence[tuple[Item, Action]]) -> None:
    """Nobody can undo what another person did, nor what came before it."""
    if not changed:
        return
    for twin, action in changed:
        twin.revision += 1
        twin.last_action = action
        twin.changed_at = theirs.now
        theirs.replan(twin)
    twins = [twin for twin, _ in changed]
    earlier = update(Change).where(col(Change.item_id).in_(twin.id for twin in twins))
    theirs.session.connection().execute(earlier.values(undoable=False))
    row = theirs.owner | {"action": Action.BY_TEAMMATE, "at": theirs.now, "tz": theirs.profile.tz}
    rows = [row | {"item_id": twin.id, "detail": twin.answer or twin.status} for twin in twins]
    theirs.session.connection().execute(insert(Change).values(undoable=False), rows)
