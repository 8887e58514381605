"""Deletes a person's rows. Many take several short transactions, so that nobody else waits for them."""

from sqlmodel import Session, col, delete, select

from cells.actions.core import Core
from cells.actions.public_decisions import settle_public_decisions
from cells.hyperactive.channels.forgetting import withdraw_from_channels
from cells.hyperactive.context import PersonContext
from cells.hyperactive.decision_log import log
from cells.hyperactive.decisions.scopes import OwnScope
from cells.hyperactive.items.counterparts import own_sides, release_teammates
from cells.hyperactive.schedule import open_context
from cells.kit.actor import Actor
from cells.storm.panels.announcements import withdrawals
from storage import audit
from storage.forget import delete_opt_outs, delete_rows_of
from storage.outbox import enqueue
from storage.people import PersonKey
from storage.tables.admin import AuditEvent
from storage.tables.conversation import Allowance
from storage.tables.forgetting import Forgetting
from storage.tables.hyperactive import Change, Item, Pulse

SIDES_A_STEP = 5
ROWS_A_STEP = 300


def begin(session: Session, core: Core, forgetting: Forgetting) -> bool:
    """Once this is committed, the rest follows even after a crash. True if nothing is left for `finish`."""
    session.merge(forgetting)
    return _step(session, core, (forgetting.team_id, forgetting.owner_id))


async def finish(core: Core, key: PersonKey, *, is_done: bool = False) -> None:
    while not is_done:
        await core.database.give_way()
        is_done = await core.database.write(_step, core, key)
    core.decision_search.forget(OwnScope(*key))


async def finish_interrupted(core: Core) -> None:
    """Those that a process left when it stopped. Two processes may safely take steps of the same one."""
    keys = await core.database.read(
        lambda session: session.exec(select(Forgetting.team_id, Forgetting.owner_id)).all()
    )
    for team_id, owner_id in keys:
        await finish(core, (team_id, owner_id))
    await core.database.finish_erasing()


def _step(session: Session, core: Core, key: PersonKey) -> bool:
    forgetting = session.get(Forgetting, key, with_for_update=True)
    if forgetting is None:
        return True
    with open_context(session, Actor(*key), core.settings.hyperactive, core.clock()) as ctx:
        # The log goes first, so that no undo meets an item that is gone.
        if _delete_some(ctx, Change) or _delete_some(ctx, Pulse):
            return False
        session.connection().execute(delete(Change).where(ctx.owns(Change)))
        sides = own_sides(ctx, SIDES_A_STEP)
        release_teammates(ctx, sides, takes_back=forgetting.is_own_wish)
        if len(sides) == SIDES_A_STEP:
            for side in sides:
                session.delete(side)
            return False
        if _delete_some(ctx, Item):
            return False
        withdraw_from_channels(ctx)
    _delete_the_rest(ctx, forgetting)
    return True


def _delete_some(ctx: PersonContext, table: type[Change | Pulse | Item]) -> bool:
    """False, with nothing deleted, once so few are left that the last step can take them."""
    ids = ctx.session.exec(select(table.id).where(ctx.owns(table)).limit(ROWS_A_STEP)).all()
    if len(ids) < ROWS_A_STEP:
        return False
    ctx.session.connection().execute(delete(table).where(col(table.id).in_(ids)))
    return True


def _delete_the_rest(ctx: PersonContext, forgetting: Forgetting) -> None:
    session = ctx.session
    edits = withdrawals(session, ctx.key)
    delete_rows_of(session, *ctx.key)
    for edit in edits:
        enqueue(session, edit)
    for decision in log.shared_by(session, *ctx.key) if forgetting.with_logs else ():
        log.take_out(session, decision)
    settle_public_decisions(session)
    audit.drop_token_names(session, ctx.key)
    audit.note(session, AuditEvent.ERASURE, ctx.now, ctx.key, forgetting.how)
    if not forgetting.is_own_wish:
        session.exec(delete(Allowance).filter_by(**ctx.owner))
        delete_opt_outs(session, *ctx.key)
