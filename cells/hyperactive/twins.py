"""A card between two people is two items. This keeps the other person's in step."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import delete, update
from sqlmodel import col, select

from cells.hyperactive.desk import Desk
from cells.hyperactive.schedule import open_desk
from cells.hyperactive.vocabulary import Action, Kind, Rule, Status
from cells.kit.actor import Actor
from storage.tables.hyperactive import Change, Item


@contextmanager
def teammates_desk(desk: Desk, user_id: str) -> Iterator[Desk]:
    with open_desk(desk.session, Actor(desk.person.team_id, user_id), desk.settings, desk.now) as theirs:
        yield theirs


def mirror(desk: Desk, item: Item) -> None:
    if not (item.teammate_id and item.twin_id):
        return
    with teammates_desk(desk, item.teammate_id) as theirs:
        twin = theirs.item(item.twin_id)
        follow = _follow_asker if item.kind == Kind.QUESTION else _follow_answer
        if twin and follow(item, twin):
            _record(theirs, twin)


def release_teammates(desk: Desk) -> None:
    """For `forget`: takes the person's questions off others' lists, and declines those put to them."""
    shared = select(Item).where(desk.owns(Item), col(Item.twin_id).is_not(None))
    for item in desk.session.exec(shared).all():
        with teammates_desk(desk, item.teammate_id or "") as theirs:
            twin = theirs.item(item.twin_id)
            if twin is None:
                continue
            if item.kind == Kind.QUESTION:
                desk.session.exec(delete(Change).where(col(Change.item_id) == twin.id))
                desk.session.delete(twin)
                continue
            twin.twin_id = None
            if twin.status == Status.OPEN:
                twin.status, twin.notice = Status.DECLINED, Rule.REPLY
                _record(theirs, twin)


def _follow_asker(question: Item, card: Item) -> bool:
    if card.status not in (Status.OPEN, Status.WITHDRAWN):
        return False
    status = Status.OPEN if question.status == Status.OPEN else Status.WITHDRAWN
    wanted = (status, question.text, question.options, question.recommended, question.stakes)
    if wanted == (card.status, card.text, card.options, card.recommended, card.stakes):
        return False
    card.status, card.text, card.options, card.recommended, card.stakes = wanted
    return True


def _follow_answer(card: Item, question: Item) -> bool:
    if question.status in (Status.DROPPED, Status.WITHDRAWN):
        return False
    if (card.status, card.answer) == (question.status, question.answer):
        return False
    taken_back_unseen = card.status == Status.OPEN and question.notice
    question.status, question.answer = card.status, card.answer
    question.notice = None if taken_back_unseen else Rule.REPLY
    return True


def _record(theirs: Desk, twin: Item) -> None:
    """Nobody can undo what another person did, nor what came before it."""
    twin.revision += 1
    twin.last_action = Action.BY_TEAMMATE
    twin.changed_at = theirs.now
    theirs.replan(twin)
    theirs.session.exec(update(Change).where(col(Change.item_id) == twin.id).values(undoable=False))
    theirs.log(twin.id, Action.BY_TEAMMATE, detail=twin.answer or twin.status, undoable=False)
