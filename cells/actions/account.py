"""The actions on all of a person's data: exporting it, and deleting it."""

from dataclasses import dataclass

from pydantic import Field
from sqlmodel import Session

from cells.actions.action import is_delegate, reads, record
from cells.actions.approval import ChangesNothing, NeedsTap
from cells.actions.core import Core
from cells.actions.export_files import NamedFile, export_files
from cells.actions.inputs import Input, Nothing
from cells.actions.public_decisions import settle_public_decisions
from cells.hyperactive.context import PersonContext
from cells.hyperactive.counterparts import release_teammates
from cells.hyperactive.decisions import log
from cells.hyperactive.decisions.scopes import OwnScope
from cells.hyperactive.schedule import open_context
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage import once
from storage.forget import delete_rows_of
from storage.tables.conversation import Allowance
from storage.tables.home import HomeTab


@reads
def export(ctx: PersonContext, _: Nothing) -> list[NamedFile]:
    """Send the writer all their data as files."""
    return export_files(ctx)


class ForgetTicket(Input, ChangesNothing):
    """It lets one person `forget`, once."""

    key: str
    shared: dict[str, int] = Field(default_factory=dict)
    """How many of their decisions each channel's log holds."""
    with_logs: bool = False
    """Whether those are to be taken out too."""


async def ask_to_forget(core: Core, actor: Actor, _: Nothing) -> ForgetTicket:
    """Propose deleting all of the writer's data."""

    def issue(session: Session) -> ForgetTicket:
        shared = log.count_shared_by(session, actor.team_id, actor.user_id)
        return record(session, actor, ForgetTicket(key=once.issue_ticket(session, actor, {}), shared=shared))

    return await core.database.write(issue)


async def keep_data(core: Core, actor: Actor, ticket: ForgetTicket) -> bool:
    """Whether the question was still open."""
    return await core.database.write(once.use_ticket, actor, ticket.key)


@dataclass(frozen=True, slots=True)
class Forgotten:
    had_home: bool
    kept_call_count: bool
    is_erased: bool
    kept_decisions: int = 0


async def forget(core: Core, actor: Actor, ticket: ForgetTicket) -> Forgotten:
    """Deletes all of the person's rows in one transaction, and then erases them from the files."""
    if is_delegate(actor):
        raise NeedsTap

    def delete_all(session: Session) -> tuple[bool, bool, int]:
        with open_context(session, actor, core.settings.hyperactive, core.clock()) as ctx:
            if not once.use_ticket(session, actor, ticket.key):
                raise Refusal(
                    "That button is out of date, so I deleted nothing. `/hyperactive forget` asks again."
                )
            release_teammates(ctx)
        had_home = session.get(HomeTab, ctx.key) is not None
        delete_rows_of(session, *ctx.key)
        for decision in log.shared_by(session, *ctx.key) if ticket.with_logs else ():
            log.take_out(session, decision)
        settle_public_decisions(session)
        kept_decisions = sum(log.count_shared_by(session, *ctx.key).values())
        return had_home, session.get(Allowance, ctx.key) is not None, kept_decisions

    had_home, kept_call_count, kept_decisions = await core.database.write(delete_all)
    core.decision_search.forget(OwnScope(actor.team_id, actor.user_id))
    return Forgotten(had_home, kept_call_count, await core.database.erase_deleted(), kept_decisions)
