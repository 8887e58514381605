"""Export and forget, for a command, a button or a model's tool."""

from dataclasses import dataclass

from sqlmodel import Session

from bot.hyperactive.account.export import export_files
from bot.hyperactive.account.uploads import upload_to_dm
from bot.hyperactive.forms import ids
from bot.services import Services
from bot.slack.blocks import actions, button, context, section
from bot.slack.message import Message, notice
from cells.hyperactive.counterparts import release_teammates
from cells.hyperactive.schedule import open_context
from cells.hyperactive.service import Hyperactive
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage import once
from storage.forget import delete_rows_of
from storage.tables.conversation import Allowance
from storage.tables.home import HomeTab

WHAT_GOES = (
    "*Delete everything I hold about you?*\n"
    "That is your goals, promises, decisions, check-ins and cards, your settings, your storm panels, "
    "our conversations and my copy of your Slack profile. It can't be undone."
)
WHAT_STAYS = (
    "Messages already in Slack stay there. Cards that you put to teammates are taken back. "
    "If you have used a model, I keep one number: how many calls you made on the last day that you did."
)
ERASE_SECONDS = 60
"""How often to go on with an erasing that had to wait."""


@dataclass(frozen=True, slots=True)
class Forgotten:
    had_home: bool
    kept_call_count: bool
    is_erased: bool

    @property
    def message(self) -> Message:
        exception = ", except a day's count of your model calls" if self.kept_call_count else ""
        delay = " My database is busy, so traces stay on disk for now. I'll erase them once it is free."
        return notice(
            f"🧹 Done. I've deleted everything I held about you{exception}.{'' if self.is_erased else delay}"
        )


def forget_message(ticket: str) -> Message:
    choices = actions(
        button("Delete everything", ids.FORGET, ticket, "danger"),
        button("Export first", ids.EXPORT),
        button("Keep my data", ids.KEEP_DATA, ticket),
    )
    return Message("Delete everything I hold about you?", [section(WHAT_GOES), context(WHAT_STAYS), choices])


@dataclass(frozen=True, slots=True)
class Account:
    services: Services

    async def send_export(self, actor: Actor) -> Message:
        """Uploads the files to the person's DM, and gives the message that says so."""
        services = self.services
        cell = Hyperactive(services.database, services.settings.hyperactive, services.clock)
        files = await cell.look(actor, export_files)
        await upload_to_dm(services, actor, "📦 Here is everything I hold about you.", files)
        return notice("📦 Your export is in our DM: everything as JSON, and your items as CSV.")

    async def forget_confirmation(self, actor: Actor) -> Message:
        """Only its button deletes: once, and for this person."""
        return forget_message(await self.services.database.write(once.issue_ticket, actor, {}))

    async def forget(self, actor: Actor, ticket: str) -> Forgotten:
        """Deletes all of the person's rows in one transaction, and then erases them from the files."""
        services = self.services

        def delete_all(session: Session) -> tuple[bool, bool]:
            with open_context(session, actor, services.settings.hyperactive, services.clock()) as ctx:
                if not once.use_ticket(session, actor, ticket):
                    raise Refusal(
                        "That button is out of date, so I deleted nothing. `/hyperactive forget` asks again."
                    )
                release_teammates(ctx)
            had_home = session.get(HomeTab, ctx.key) is not None
            delete_rows_of(session, *ctx.key)
            return had_home, session.get(Allowance, ctx.key) is not None

        had_home, kept_call_count = await services.database.write(delete_all)
        return Forgotten(had_home, kept_call_count, await services.database.erase_deleted())
