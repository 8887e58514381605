"""The actions on all of a person's data: exporting it, and deleting it."""

from dataclasses import dataclass
from datetime import datetime

from pydantic import Field
from sqlmodel import Session

from cells.actions.action import is_delegate, record
from cells.actions.agents.tokens import Agent
from cells.actions.approval import ChangesNothing, NeedsTap
from cells.actions.core import Core
from cells.actions.declaration import Group, declare
from cells.actions.inputs import Input, Nothing
from cells.actions.people import forgetting
from cells.actions.people.export_files import NamedFile, export_files
from cells.actions.tool_results import AWAITS_A_TAP
from cells.hyperactive.decision_log import log
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage import audit, once
from storage.forget import has_opt_outs
from storage.people import find_people, lock_person
from storage.tables.admin import AuditEvent
from storage.tables.conversation import Allowance
from storage.tables.forgetting import Forgetting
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
    """Deletes all of the person's rows, and then erases them from the files."""
    if is_delegate(actor):
        raise NeedsTap
    key = team_id, user_id = actor.team_id, actor.user_id

    def begin(session: Session) -> tuple[bool, bool]:
        lock_person(session, *key)
        if not once.use_ticket(session, actor, ticket.key):
            raise Refusal(
                "That button is out of date, so I deleted nothing. `/hyperactive forget` asks again."
            )
        wish = Forgetting(
            team_id=team_id,
            owner_id=user_id,
            how="by the person",
            is_own_wish=True,
            with_logs=ticket.with_logs,
        )
        return session.get(HomeTab, key) is not None, forgetting.begin(session, core, wish)

    def what_is_kept(session: Session) -> Forgotten:
        decisions = sum(log.count_shared_by(session, *key).values())
        call_count = session.get(Allowance, key) is not None
        return Forgotten(had_home, call_count, is_erased, decisions, has_opt_outs(session, *key))

    had_home, is_done = await core.database.write(begin)
    await forgetting.finish(core, key, is_done=is_done)
    is_erased = await core.database.finish_erasing()
    return await core.database.read(what_is_kept)


async def forget_leaver(
    core: Core, leaver: Actor, *, with_logs: bool = False, if_deactivated_before: datetime | None = None
) -> bool:
    """For the admin, and never a tool. Follow it with `erase_deleted`. False if the condition is not met."""
    key = team_id, user_id = leaver.team_id, leaver.user_id

    def begin(session: Session) -> bool | None:
        if if_deactivated_before:
            person = find_people(session, [key], lock=True).get(key)
            if not (person and person.deactivated_at and person.deactivated_at <= if_deactivated_before):
                return None
        how = "by forget_leavers_after_days" if if_deactivated_before else "by cellbot forget"
        order = Forgetting(team_id=team_id, owner_id=user_id, how=how, with_logs=with_logs)
        return forgetting.begin(session, core, order)

    if (is_done := await core.database.write(begin)) is None:
        return False
    await forgetting.finish(core, key, is_done=is_done)
    return True
