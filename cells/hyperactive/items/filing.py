"""Filing goals, follow-ups, promises and decisions."""

from datetime import timedelta

from sqlalchemy import func
from sqlmodel import select

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.changes import stamp
from cells.hyperactive.items.entries import Receipt, receipt_for
from cells.hyperactive.items.lookup import Ref, find_goal
from cells.hyperactive.items.warnings import set_warning
from cells.hyperactive.timing.due_times import set_due
from cells.hyperactive.vocabulary import MAX_OPEN_ITEMS, MAX_TEXT, ChangeKind, Horizon, Kind, Status, noun_of
from cells.hyperactive.when import When
from cells.kit.errors import Refusal, refuse_if_longer
from storage.tables.hyperactive import Item

REVIEW_NUMBER = 0
MAX_NAME = 200
MAX_LINK = 1_000


def file_goal(
    ctx: PersonContext,
    title: str,
    horizon: Horizon,
    *,
    parent: Ref | None = None,
    follow_up: When | None = None,
    why: str = "",
    link: str | None = None,
) -> Receipt:
    goal = new_item(ctx, Kind.GOAL, title, goal=parent, why=why, link=link)
    goal.horizon, goal.still_since = horizon, ctx.now
    check_ins = [new_item(ctx, Kind.FOLLOW_UP, title, due=follow_up, link=link)] if follow_up else []
    return file(ctx, goal, *check_ins)


def file_follow_up(
    ctx: PersonContext,
    text: str,
    when: When,
    *,
    goal: Ref | None = None,
    link: str | None = None,
    warning: timedelta | None = None,
) -> Receipt:
    return file(ctx, new_item(ctx, Kind.FOLLOW_UP, text, goal=goal, due=when, link=link, warning=warning))


def file_promise(
    ctx: PersonContext,
    text: str,
    *,
    due: When | None = None,
    to: str = "",
    goal: Ref | None = None,
    link: str | None = None,
    warning: timedelta | None = None,
) -> Receipt:
    promise = new_item(ctx, Kind.PROMISE, text, goal=goal, due=due, link=link, warning=warning)
    promise.to_whom = optional_text(to, "The name", MAX_NAME)
    return file(ctx, promise)


def file_decision(
    ctx: PersonContext,
    choice: str,
    *,
    revisit: When | None = None,
    why: str = "",
    goal: Ref | None = None,
    link: str | None = None,
) -> Receipt:
    return file(ctx, new_item(ctx, Kind.DECISION, choice, goal=goal, due=revisit, why=why, link=link))


def new_item(
    ctx: PersonContext,
    kind: Kind,
    text: str,
    *,
    goal: Ref | None = None,
    due: When | None = None,
    why: str = "",
    link: str | None = None,
    warning: timedelta | None = None,
) -> Item:
    """A numbered item that is neither open nor stored yet."""
    if link and not (link.startswith(("https://", "http://")) and len(link) <= MAX_LINK):
        raise Refusal(f"A link must be a web address of at most {MAX_LINK:,} characters.")
    ctx.profile.last_number += 1
    item = _blank(ctx, kind, required_text(text, f"The {noun_of(kind)}"), ctx.profile.last_number)
    parent = find_goal(ctx, goal)
    item.goal_id = parent.id if parent else None
    item.paused = kind == Kind.FOLLOW_UP and parent is not None and parent.paused
    item.why, item.link = optional_text(why, "The reason"), link
    set_due(item, due, ctx.now)
    if warning:
        set_warning(ctx, item, warning)
    return item


def store(ctx: PersonContext, item: Item) -> None:
    """Gives a new item its id."""
    ctx.session.add(item)
    ctx.session.flush()


def file(ctx: PersonContext, item: Item, *under_it: Item) -> Receipt:
    """Opens new items. The log says that they were withdrawn before, so that undo is like any other."""
    refuse_unless_room(ctx, (item.status != Status.OPEN) + len(under_it))
    for row in (item, *under_it):
        row.status, row.goal_id = Status.OPEN, row.goal_id if row is item else item.id
        stamp(ctx, row, ChangeKind.FILED)
        store(ctx, row)
    opened = {"status": [Status.WITHDRAWN, Status.OPEN]}
    ctx.log(item.id, ChangeKind.FILED, fields={str(row.id): opened for row in (item, *under_it)})
    start_reviews(ctx)
    return receipt_for(ctx, item)


def review_offer(ctx: PersonContext) -> Item | None:
    return ctx.numbered(REVIEW_NUMBER)


def start_reviews(ctx: PersonContext) -> Item:
    """The offer, made on first need: someone who merely gets a teammate's card has no week to review."""
    if offer := review_offer(ctx):
        return offer
    offer = _blank(ctx, Kind.REVIEW, "Your weekly review", REVIEW_NUMBER)
    offer.status = Status.OPEN
    ctx.replan(offer)
    store(ctx, offer)
    return offer


def has_room(ctx: PersonContext, count: int = 1) -> bool:
    if ctx.profile.last_number <= MAX_OPEN_ITEMS:
        return True
    query = select(func.count()).where(ctx.owns(Item), Item.status == Status.OPEN, Item.kind != Kind.REVIEW)
    return ctx.session.exec(query).one() + count <= MAX_OPEN_ITEMS


def refuse_unless_room(ctx: PersonContext, count: int) -> None:
    if not has_room(ctx, count):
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


def _blank(ctx: PersonContext, kind: Kind, text: str, number: int) -> Item:
    return Item(
        **ctx.owner,
        number=number,
        kind=kind,
        status=Status.WITHDRAWN,
        text=text,
        tz=ctx.profile.tz,
        created_at=ctx.now,
        changed_at=ctx.now,
    )
