"""The actions on all of a person's data: exporting it, and deleting it."""

from dataclasses import dataclass, replace
from datetime import datetime

from pydantic import Field
from sqlmodel import Session, delete

from cells.actions.action import is_delegate, record
from cells.actions.agents.tokens import Agent
from cells.actions.approval import ChangesNothing, NeedsTap
from cells.actions.core import Core
from cells.actions.declaration import Group, declare
from cells.actions.inputs import Input, Nothing
from cells.actions.people.export_files import NamedFile, export_files
from cells.actions.public_decisions import settle_public_decisions
from cells.actions.tool_results import AWAITS_A_TAP
from cells.hyperactive.channels.forgetting import withdraw_from_channels
from cells.hyperactive.context import PersonContext
from cells.hyperactive.decision_log import log
from cells.hyperactive.decisions.scopes import OwnScope
from cells.hyperactive.items.counterparts import release_teammates
from cells.hyperactive.schedule import open_context
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage import audit, once
from storage.forget import delete_opt_outs, delete_rows_of, has_opt_outs
from storage.people import find_people
from storage.tables.admin import AuditEvent
from storage.tables.conversation import Allowance
from storage.tables.home import HomeTab


@declare("export", Group.ACCOUNT, data=lambda files: {"files": [file.name for file in files]})
async def export(core: Core, actor: Actor, _: Nothing) -> list[NamedFile]:
    """Send all your data as JSON and CSV."""
    files = await core.hyperactive.look(actor, export_files)
    token = (actor.token.id, actor.token.name) if isinstance(actor, Agent) else None
    asker = "an agent" if token else "the chat model" if is_delegate(actor) else "the person"
    key, detail = (actor.team_id, actor.user_id), f"one person's data, asked for by {asker}"
    await core.database.write(audit.note, AuditEvent.EXPORT, core.clock(), key, detail, token)
    return files


class ForgetTicket(Input, ChangesNothing):
    """It lets one person `forget`, once."""

    key: str
    shared: dict[str, int] = Field(default_factory=dict)
    """How many of their decisions each channel's log holds."""
    with_logs: bool = False
    """Whether those are to be taken out too."""


@declare("forget", Group.ACCOUNT, data=lambda _: AWAITS_A_TAP)
async def ask_to_forget(core: Core, actor: Actor, _: Nothing) -> ForgetTicket:
    """Delete all your data, once you confirm it."""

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
    kept_opt_outs: bool = False


async def forget(core: Core, actor: Actor, ticket: ForgetTicket) -> Forgotten:
    """Deletes all of the person's rows in one transaction, and then erases them from the files."""
    if is_delegate(actor):
        raise NeedsTap

    def delete_all(session: Session) -> Forgotten:
        with open_context(session, actor, core.settings.hyperactive, core.clock()) as ctx:
            if not once.use_ticket(session, actor, ticket.key):
                raise Refusal(
                    "That button is out of date, so I deleted nothing. `/hyperactive forget` asks again."
                )
            release_teammates(ctx)
            withdraw_from_channels(ctx)
        had_home = session.get(HomeTab, ctx.key) is not None
        _delete_rows(ctx, "by the person", with_logs=ticket.with_logs)
        kept_decisions = sum(log.count_shared_by(session, *ctx.key).values())
        kept_call_count = session.get(Allowance, ctx.key) is not None
        return Forgotten(had_home, kept_call_count, False, kept_decisions, has_opt_outs(session, *ctx.key))

    forgotten = await core.database.write(delete_all)
    core.decision_search.forget(OwnScope(actor.team_id, actor.user_id))
    return replace(forgotten, is_erased=await core.database.erase_deleted())


async def forget_leaver(
    core: Core, leaver: Actor, *, with_logs: bool = False, if_deactivated_before: datetime | None = None
) -> bool:
    """For the admin, and never a tool. Follow it with `erase_deleted`. False if the condition is not met."""

    def delete_all(session: Session) -> bool:
        key = leaver.team_id, leaver.user_id
        if if_deactivated_before:
            person = find_people(session, [key], lock=True).get(key)
            if not (person and person.deactivated_at and person.deactivated_at <= if_deactivated_before):
                return False
        with open_context(session, leaver, core.settings.hyperactive, core.clock()) as ctx:
            release_teammates(ctx, takes_back=False)
            withdraw_from_channels(ctx)
        how = "by forget_leavers_after_days" if if_deactivated_before else "by cellbot forget"
        _delete_rows(ctx, how, with_logs=with_logs)
        session.exec(delete(Allowance).filter_by(team_id=leaver.team_id, owner_id=leaver.user_id))
        delete_opt_outs(session, *key)
        return True

    is_forgotten = await core.database.write(delete_all)
    core.decision_search.forget(OwnScope(leaver.team_id, leaver.user_id))
    return is_forgotten


def _delete_rows(ctx: PersonContext, how: str, *, with_logs: bool) -> None:
    session = ctx.session
    delete_rows_of(session, *ctx.key)
    for decision in log.shared_by(session, *ctx.key) if with_logs else ():
        log.take_out(session, decision)
    settle_public_decisions(session)
    audit.drop_token_names(session, ctx.key)
    audit.note(session, AuditEvent.ERASURE, ctx.now, ctx.key, how)
