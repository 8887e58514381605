"""Recording DMs that Slack has taken. Timers, gaps and caps all start here, never earlier."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import insert, update
from sqlmodel import Session, col

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import load_items
from cells.hyperactive.reminders.pulse import is_due
from cells.hyperactive.reminders.pulse_dm import DrawnPulse
from cells.hyperactive.schedule import find_firsts, lock_contexts, reschedule
from cells.hyperactive.settings import HyperactiveSettings
from cells.hyperactive.timing.due_times import mark_shown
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
    sent = [
        (ctx, drawn, letter.ts)
        for letter in letters
        if (drawn := DrawnPulse.of(letter)) and (ctx := contexts.get((letter.team_id, letter.owner_id)))
    ]
    items = load_items(session, (line.id for _, drawn, _ in sent for line in drawn.lines))
    for ctx, drawn, _ in sent:
        _mark_items(ctx, drawn, items)
    if sent:
        session.connection().execute(insert(Pulse), [_pulse_row(*each) for each in sent])
    # The query flushes: changing the profiles only after it writes each of them once.
    everyone = list(contexts.values())
    firsts = find_firsts(everyone)
    for ctx, drawn, _ in sent:
        _count_towards_caps(ctx, drawn)
    for ctx in everyone:
        ctx.profile.pulse_is_owed = False
    reschedule(everyone, firsts)


def _pulse_row(ctx: PersonContext, drawn: DrawnPulse, ts: str | None) -> dict[str, object]:
    kept = drawn.model_dump(mode="json", include={"lines", "on_demand", "more", "glance"})
    return ctx.owner | kept | {"at": ctx.now, "ts": ts}


def _count_towards_caps(ctx: PersonContext, drawn: DrawnPulse) -> None:
    profile = ctx.profile
    if drawn.on_demand == profile.on_demand:
        profile.on_demand = None
    if drawn.is_shared:
        profile.shared_count = ctx.shared_today + 1
        profile.shared_at = ctx.now
    if not drawn.on_demand:
        profile.unanswered_dms += 1
    if drawn.more:
        later = ctx.now + timedelta(minutes=ctx.settings.pulse_minutes * PULSES_HELD)
        profile.held_until = ctx.daily_dm_after(ctx.now) if profile.one_dm_a_day else later


def _mark_items(ctx: PersonContext, drawn: DrawnPulse, items: dict[int | None, Item]) -> None:
    drawn_at = drawn.drawn_at
    for line in drawn.lines:
        item = items.get(line.id)
        if item and item.revision == line.revision:
            mark_shown(item, drawn_at, ctx.now, ctx.hours, ctx.settings)
            ctx.replan(item)
    if drawn.more:
        left_out = (is_due(drawn.timings, ctx.settings, drawn_at), col(Item.created_at) <= drawn_at)
        statement = update(Item).where(ctx.owns(Item), *left_out, col(Item.rule) != Rule.SETTLE)
        ctx.session.exec(statement.values(timing=Timing.HELD).execution_options(synchronize_session=False))
