"""Recording DMs that Slack has taken. Timers, gaps and caps all start here, never earlier."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import insert, update
from sqlmodel import Session, col

from cells.hyperactive.desk import Desk
from cells.hyperactive.entries import load_items
from cells.hyperactive.pulse import is_due
from cells.hyperactive.schedule import find_firsts, lock_desks, reschedule
from cells.hyperactive.settings import HyperactiveSettings
from cells.hyperactive.times import mark_shown
from cells.hyperactive.vocabulary import Rule, Timing
from storage.tables.hyperactive import Item, Pulse
from storage.tables.outbox import Letter

# What did not fit waits four hours at the default pulse, so that a full morning is one DM, not a burst.
PULSES_HELD = 48


def record_delivery(
    session: Session, letters: Sequence[Letter], settings: HyperactiveSettings, now: datetime
) -> None:
    desks = lock_desks(session, [(letter.team_id, letter.owner_id) for letter in letters], settings, now)
    ids = [line["id"] for letter in letters for line in letter.payload.get("lines", ())]
    items = load_items(session, ids)
    drawn = [
        (desk, letter)
        for letter in letters
        if "lines" in letter.payload and (desk := desks.get((letter.team_id, letter.owner_id)))
    ]
    for desk, letter in drawn:
        _mark_items(desk, letter, items)
    if drawn:
        session.connection().execute(insert(Pulse), [_pulse_row(desk, letter) for desk, letter in drawn])
    # The query flushes: changing the profiles only after it writes each of them once.
    everyone = list(desks.values())
    firsts = find_firsts(everyone)
    for desk, letter in drawn:
        _count_towards_caps(desk, letter)
    for desk in everyone:
        desk.profile.pulse_is_owed = False
    reschedule(everyone, firsts)


def _pulse_row(desk: Desk, letter: Letter) -> dict[str, object]:
    kept = {name: letter.payload[name] for name in ("lines", "request", "more")}
    return desk.owner | kept | {"at": desk.now, "ts": letter.ts}


def _count_towards_caps(desk: Desk, letter: Letter) -> None:
    payload, profile = letter.payload, desk.profile
    if payload["request"] == profile.request:
        profile.request = None
    if payload["is_shared"]:
        profile.shared_count = desk.shared_today + 1
        profile.shared_at = desk.now
    if payload["more"]:
        profile.held_until = desk.now + timedelta(minutes=desk.settings.pulse_minutes * PULSES_HELD)


def _mark_items(desk: Desk, letter: Letter, items: dict[int | None, Item]) -> None:
    payload = letter.payload
    drawn_at = datetime.fromisoformat(payload["drawn_at"])
    for line in payload["lines"]:
        item = items.get(line["id"])
        if item and item.revision == line["revision"]:
            mark_shown(item, drawn_at, desk.now, desk.hours, desk.settings)
            desk.replan(item)
    if payload["more"]:
        left_out = (is_due(payload["timings"], desk.settings, drawn_at), col(Item.created_at) <= drawn_at)
        statement = update(Item).where(desk.owns(Item), *left_out, col(Item.rule) != Rule.SETTLE)
        desk.session.exec(statement.values(timing=Timing.HELD).execution_options(synchronize_session=False))
