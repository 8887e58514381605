"""Choosing what owed DMs hold, at the moment of sending: hours and items are checked again."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import ColumnElement, func, update
from sqlmodel import Session, col, select

from cells.hyperactive.desk import Desk
from cells.hyperactive.digest import Digest, Line
from cells.hyperactive.entries import Entry, load_goals
from cells.hyperactive.last_calls import make_last_calls
from cells.hyperactive.pulse import is_due, settle_cards
from cells.hyperactive.schedule import Openings, among, find_openings, lock_desks, reschedule
from cells.hyperactive.settings import HyperactiveSettings
from cells.hyperactive.times import catch_up_with_reminders
from cells.hyperactive.vocabulary import Request, Rule, Timing
from storage.people import PersonKey
from storage.tables.hyperactive import Item
from storage.tables.outbox import Letter

ITEMS_THAT_FIT = 12


@dataclass(slots=True)
class _Due:
    """The front of a person's queues, one for each timing, and the length of each."""

    items: list[Item] = field(default_factory=list)
    counts: Counter[str | None] = field(default_factory=Counter)


def draw_pulses(
    session: Session, letters: Sequence[Letter], settings: HyperactiveSettings, now: datetime
) -> list[Digest | None]:
    """A digest for each letter, noted in its payload. None: there is nothing to send, and nothing is owed."""
    desks = lock_desks(session, [_owner(letter) for letter in letters], settings, now)
    everyone = list(desks.values())
    fresh = {_owner(letter) for letter in letters if not _is_in_doubt(letter)}
    make_last_calls([desk for desk in everyone if desk.key in fresh])
    timings = {
        desk.key: _open_timings(desk, openings)
        for desk, openings in zip(everyone, find_openings(everyone), strict=True)
    }
    open_to_all = [desk for desk in everyone if desk.key in fresh and Timing.BOT in timings[desk.key]]
    settle_cards(open_to_all)
    for desk in filter(_is_last_of_the_day, open_to_all):
        _bring_today_forward(desk)
    limit = min(settings.max_items, ITEMS_THAT_FIT)
    due = _load_due(session, desks, is_due(list(Timing), settings, now), limit)
    goals = load_goals(session, (item for queue in due.values() for item in queue.items))

    def draw(letter: Letter) -> Digest | None:
        key = _owner(letter)
        if key not in desks:
            return None
        items = _choose(desks[key], letter, due[key], timings[key])[:limit]
        more = sum(due[key].counts[timing] for timing in timings[key]) - len(items)
        return _note(desks[key], letter, items, more, timings[key], goals) if items else None

    digests = [draw(letter) for letter in letters]
    sending = {_owner(letter) for letter, digest in zip(letters, digests, strict=True) if digest}
    released = [desk for desk in everyone if desk.key not in sending]
    for desk in released:
        desk.profile.pulse_is_owed = False
        desk.profile.request = None if desk.key in fresh else desk.profile.request
    reschedule(released)
    return digests


def _owner(letter: Letter) -> PersonKey:
    return letter.team_id, letter.owner_id


def _is_in_doubt(letter: Letter) -> bool:
    return letter.doubted_at is not None and "lines" in letter.payload


def _open_timings(desk: Desk, openings: Openings) -> set[Timing]:
    if not desk.person.reachable:
        return set()
    if desk.profile.request:
        return {Timing.HELD} if desk.profile.request == Request.MORE else set(Timing)
    timings = {timing for timing, opens in openings.items() if opens <= desk.now}
    if timings - {Timing.NAMED_TIME} and desk.may_send_at(desk.now, Timing.BOT) <= desk.now:
        # A DM that counts towards the caps anyway takes along whatever waits.
        timings |= {Timing.BOT, Timing.NAMED_DAY, Timing.HELD}
    return timings


def _is_last_of_the_day(desk: Desk) -> bool:
    return not desk.profile.request and desk.shared_today + 1 >= desk.settings.max_nudges_per_day


def _bring_today_forward(desk: Desk) -> None:
    """What is due later today had better come early, than tomorrow when it is late."""
    later_today = col(Item.next_at).between(desk.now, desk.hours.end_of_day(desk.now))
    once = col(Item.repeat).is_(None) & col(Item.snoozed_until).is_(None)
    todays = update(Item).where(desk.owns(Item), col(Item.timing) == Timing.NAMED_DAY, later_today, once)
    desk.session.exec(todays.values(next_at=desk.now))


def _load_due(
    session: Session, keys: Collection[PersonKey], wanted: ColumnElement[bool], limit: int
) -> dict[PersonKey, _Due]:
    queue = (col(Item.team_id), col(Item.owner_id), col(Item.timing))
    places = (
        select(
            Item.id,
            func.row_number()
            .over(partition_by=queue, order_by=(col(Item.urgent_at), col(Item.id)))
            .label("place"),
            func.count().over(partition_by=queue).label("length"),
        )
        .where(among(Item, keys), wanted, Item.rule != Rule.SETTLE)
        .subquery()
    )
    query = select(Item, places.c.length).join(places, places.c.id == Item.id).where(places.c.place <= limit)
    due = {key: _Due() for key in keys}
    for item, length in session.exec(query):
        if theirs := due.get((item.team_id, item.owner_id)):
            theirs.items.append(item)
            theirs.counts[item.timing] = length
    return due


def _choose(desk: Desk, letter: Letter, due: _Due, timings: set[Timing]) -> list[Item]:
    candidates = due.items
    if _is_in_doubt(letter):
        # The first attempt may yet turn up and be the copy that stays, so this one must add nothing to it.
        drawn = ((desk.item(line["id"]), line["revision"]) for line in letter.payload["lines"])
        candidates = [item for item, revision in drawn if item and item.revision == revision]
        candidates = [item for item in candidates if item.rule == Rule.ASK or _has_come(item, desk.now)]
        candidates = [item for item in candidates if not _heads_up_has_lapsed(item, desk.now)]
    items = [item for item in candidates if item.timing in timings]
    return sorted(items, key=lambda item: (item.timing != Timing.NAMED_TIME, item.urgent_at, item.id))


def _has_come(item: Item, now: datetime) -> bool:
    return item.next_at is not None and item.next_at <= now


def _heads_up_has_lapsed(item: Item, now: datetime) -> bool:
    return item.rule == Rule.HEADS_UP and item.due_at is not None and item.due_at <= now


def _note(
    desk: Desk,
    letter: Letter,
    items: list[Item],
    more: int,
    timings: set[Timing],
    goals: dict[int | None, Item],
) -> Digest:
    in_doubt = _is_in_doubt(letter)
    request = letter.payload["request"] if in_doubt else desk.profile.request
    is_shared = not request and any(item.timing != Timing.NAMED_TIME for item in items)
    more = min(more, letter.payload["more"]) if in_doubt else more
    lines = [_line(desk, item, goals, may_change=not in_doubt) for item in items]
    letter.payload = {
        "lines": [{"id": line.entry.item.id, "revision": line.revision, "rule": line.rule} for line in lines],
        "drawn_at": letter.payload["drawn_at"] if in_doubt else desk.now.isoformat(),
        "timings": sorted(timings),
        "more": more,
        "request": request,
        "is_shared": is_shared,
    }
    return Digest(lines, more, Request(request) if request else None, desk.now)


def _line(desk: Desk, item: Item, goals: dict[int | None, Item], *, may_change: bool) -> Line:
    if item.repeat and may_change:
        catch_up_with_reminders(item, desk.hours, desk.now)
        desk.replan(item)
    rule = Rule.DUE if _heads_up_has_lapsed(item, desk.now) else Rule(item.rule or Rule.DUE)
    goal = goals.get(item.goal_id) or desk.item(item.goal_id)
    return Line(Entry(item, goal, desk.hours, desk.now), rule, item.revision)
