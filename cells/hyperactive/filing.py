"""Filing goals, follow-ups, promises and decisions."""

from sqlalchemy import func
from sqlmodel import select

from cells.hyperactive.changes import stamp
from cells.hyperactive.desk import Desk
from cells.hyperactive.entries import Receipt, receipt_for
from cells.hyperactive.lookup import Ref, find_goal
from cells.hyperactive.times import set_due
from cells.hyperactive.vocabulary import MAX_OPEN_ITEMS, MAX_TEXT, Action, Horizon, Kind, Status
from cells.hyperactive.when import When
from cells.kit.errors import Refusal, refuse_if_longer
from storage.tables.hyperactive import Item

REVIEW_NUMBER = 0
MAX_NAME = 200
MAX_LINK = 1_000


def file_goal(
    desk: Desk,
    title: str,
    horizon: Horizon,
    *,
    parent: Ref | None = None,
    follow_up: When | None = None,
    why: str = "",
    link: str | None = None,
) -> Receipt:
    goal = new_item(desk, Kind.GOAL, title, goal=parent, why=why, link=link)
    goal.horizon, goal.still_since = horizon, desk.now
    check_ins = [new_item(desk, Kind.FOLLOW_UP, title, due=follow_up, link=link)] if follow_up else []
    return file(desk, goal, *check_ins)


def file_follow_up(
    desk: Desk, text: str, when: When, *, goal: Ref | None = None, link: str | None = None
) -> Receipt:
    return file(desk, new_item(desk, Kind.FOLLOW_UP, text, goal=goal, due=when, link=link))


def file_promise(
    desk: Desk,
    text: str,
    *,
    due: When | None = None,
    to: str = "",
    goal: Ref | None = None,
    link: str | None = None,
) -> Receipt:
    promise = new_item(desk, Kind.PROMISE, text, goal=goal, due=due, link=link)
    promise.to_whom = optional_text(to, "The name", MAX_NAME)
    return file(desk, promise)


def file_decision(
    desk: Desk,
    choice: str,
    *,
    revisit: When | None = None,
    why: str = "",
    goal: Ref | None = None,
    link: str | None = None,
) -> Receipt:
    return file(desk, new_item(desk, Kind.DECISION, choice, goal=goal, due=revisit, why=why, link=link))


def new_item(
    desk: Desk,
    kind: Kind,
    text: str,
    *,
    goal: Ref | None = None,
    due: When | None = None,
    why: str = "",
    link: str | None = None,
) -> Item:
    """A numbered item that is neither open nor stored yet."""
    if link and not (link.startswith(("https://", "http://")) and len(link) <= MAX_LINK):
        raise Refusal(f"A link must be a web address of at most {MAX_LINK:,} characters.")
    desk.profile.last_number += 1
    item = _blank(desk, kind, required_text(text, f"The {kind}"), desk.profile.last_number)
    parent = find_goal(desk, goal)
    item.goal_id = parent.id if parent else None
    item.paused = kind == Kind.FOLLOW_UP and parent is not None and parent.paused
    item.why, item.link = optional_text(why, "The reason"), link
    set_due(item, due, desk.now)
    return item


def store(desk: Desk, item: Item) -> None:
    """Gives a new item its id."""
    desk.session.add(item)
    desk.session.flush()


def file(desk: Desk, item: Item, *under_it: Item) -> Receipt:
    """Opens new items. The log says that they were withdrawn before, so that undo is like any other."""
    refuse_unless_room(desk, 1 + len(under_it))
    for row in (item, *under_it):
        row.status, row.goal_id = Status.OPEN, row.goal_id if row is item else item.id
        stamp(desk, row, Action.FILED)
        store(desk, row)
    opened = {"status": [Status.WITHDRAWN, Status.OPEN]}
    desk.log(item.id, Action.FILED, fields={str(row.id): opened for row in (item, *under_it)})
    start_reviews(desk)
    return receipt_for(desk, item)


def review_offer(desk: Desk) -> Item | None:
    return desk.numbered(REVIEW_NUMBER)


def start_reviews(desk: Desk) -> Item:
    """The offer, made on first need: someone who merely gets a teammate's card has no week to review."""
    if offer := review_offer(desk):
        return offer
    offer = _blank(desk, Kind.REVIEW, "Your weekly review", REVIEW_NUMBER)
    offer.status = Status.OPEN
    desk.replan(offer)
    store(desk, offer)
    return offer


def has_room(desk: Desk, count: int = 1) -> bool:
    if desk.profile.last_number <= MAX_OPEN_ITEMS:
        return True
    query = select(func.count()).where(desk.owns(Item), Item.status == Status.OPEN, Item.kind != Kind.REVIEW)
    return desk.session.exec(query).one() + count <= MAX_OPEN_ITEMS


def refuse_unless_room(desk: Desk, count: int) -> None:
    if not has_room(desk, count):
        raise Refusal(
            f"You have reached the limit of {MAX_OPEN_ITEMS:,} open items. Finish or drop one first."
        )


def optional_text(text: str, what: str, limit: int = MAX_TEXT) -> str:
    text = text.replace("\0", "").strip()
    refuse_if_longer(text, limit, what)
    return text


def required_text(text: str, what: str, limit: int = MAX_TEXT) -> str:
    text = optional_text(text, what, limit)
    if not text:
        raise Refusal(f"{what} needs some words.")
    return text


def _blank(desk: Desk, kind: Kind, text: str, number: int) -> Item:
    return Item(
        **desk.owner,
        number=number,
        kind=kind,
        status=Status.WITHDRAWN,
        text=text,
        tz=desk.profile.tz,
        created_at=desk.now,
        changed_at=desk.now,
    )
