"""Recording DMs that Slack has taken. Timers, gaps and caps all start here, never earlier."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import insert, update
from sqlmodel import Session, col

from cells.hyperactive.context import PersonContext
from cells.hyperactive.entries import load_items
from cells.hyperactive.pulse import is_due
from cells.hyperactive.schedule import find_firsts, lock_contexts, reschedule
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
    contexts = lock_contexts(
        session, [(letter.team_id, letter.owner_id) for letter in letters], settings, now
    )
    ids = [line["id"] for letter in letters for line in letter.payload.get("lines", ())]
    items = load_items(session, ids)
    drawn = [
        (ctx, letter)
        for letter in letters
        if "lines" in letter.payload and (ctx := contexts.get((letter.team_id, letter.owner_id)))
    ]
    for ctx, letter in drawn:
        _mark_items(ctx, letter, items)
    if drawn:
        session.connection().execute(insert(Pulse), [_pulse_row(ctx, letter) for ctx, letter in drawn])
    # The query flushes: changing the profiles only after it writes each of them once.
    everyone = list(contexts.values())
    firsts = find_firsts(everyone)
    for ctx, letter in drawn:
        _count_towards_caps(ctx, letter)
    for ctx in everyone:
        ctx.profile.pulse_is_owed = False
    reschedule(everyone, firsts)


def _pulse_row(ctx: PersonContext, letter: Letter) -> dict[str, object]:
    kept = {name: letter.payload[name] for name in ("lines", "request", "more")}
    return ctx.owner | kept | {"at": ctx.now, "ts": letter.ts}


def _count_towards_caps(ctx: PersonContext, letter: Letter) -> None:
    payload, profile = letter.payload, ctx.profile
    if payload["request"] == profile.request:
        profile.request = None
    if payload["is_shared"]:
        profile.shared_count = ctx.shared_today + 1
        profile.shared_at = ctx.now
    if payload["more"]:
        profile.held_until = ctx.now + timedelta(minutes=ctx.settings.pulse_minutes * PULSES_HELD)


def _mark_items(ctx: PersonContext, letter: Letter, items: dict[int | None, Item]) -> None:
    payload = letter.payload
    drawn_at = datetime.fromisoformat(payload["drawn_at"])
    for line in payload["lines"]:
        item = items.get(line["id"])
        if item and item.revision == line["revision"]:
            mark_shown(item, drawn_at, ctx.now, ctx.hours, ctx.settings)
            ctx.replan(item)
    if payload["more"]:
        left_out = (is_due(payload["timings"], ctx.settings, drawn_at), col(Item.created_at) <= drawn_at)
        statement = update(Item).where(ctx.owns(Item), *left_out, col(Item.rule) != Rule.SETTLE)
        ctx.session.exec(statement.values(timing=Timing.HELD).execution_options(synchronize_session=False))
