"""The commands and buttons for settings, export and forget."""

from dataclasses import dataclass
from functools import partial

from bot.hyperactive.account.service import ERASE_SECONDS, Account
from bot.hyperactive.account.settings_form import save_settings, settings_form
from bot.hyperactive.forms import ids
from bot.hyperactive.forms.state import form_state_from
from bot.hyperactive.forms.submissions import Submissions
from bot.hyperactive.home.tab import Home
from bot.slack.blocks import modal
from bot.slack.commands import Subcommand
from bot.slack.message import Message, notice
from bot.slack.requests import Request, Tap
from bot.slack.router import Router
from cells.hyperactive.service import Hyperactive
from storage import once

TITLE = "Your data"


@dataclass(frozen=True, slots=True)
class AccountHandlers:
    account: Account
    cell: Hyperactive
    home: Home
    submissions: Submissions

    def register(self, router: Router) -> None:
        router.action(ids.SETTINGS, self._open_settings)
        router.form(ids.SETTINGS_FORM, partial(self.submissions.submit, save_settings))
        router.action(ids.EXPORT, self._export)
        router.action(ids.ASK_TO_FORGET, self._ask_to_forget)
        router.action(ids.FORGET, self._forget, in_order=True)
        router.action(ids.KEEP_DATA, self._keep_data, in_order=True)
        services = self.account.services
        services.background.every(ERASE_SECONDS, services.database.finish_erasing)

    def subcommands(self) -> list[Subcommand]:
        account = self.account
        return [
            Subcommand(
                "settings", "", "Your own hours and days", lambda command, _: self._open_settings(command)
            ),
            Subcommand(
                "export",
                "",
                "Your data as JSON and CSV",
                lambda command, _: account.send_export(command.actor),
            ),
            Subcommand(
                "forget",
                "",
                "Delete all your data",
                lambda command, _: account.forget_confirmation(command.actor),
            ),
        ]

    async def _open_settings(self, request: Request) -> None:
        await request.open_modal(await self.cell.look(request.actor, settings_form, form_state_from(request)))

    async def _export(self, tap: Tap) -> Message | None:
        if tap.view:
            await tap.open_modal(
                modal(TITLE, notice("📦 Your export is on its way to the Messages tab.").blocks)
            )
        sent = await self.account.send_export(tap.actor)
        return None if tap.view else sent

    async def _ask_to_forget(self, tap: Tap) -> None:
        # It takes the place of the settings, which must not be saved again afterwards.
        await _redraw(tap, await self.account.forget_confirmation(tap.actor))

    async def _forget(self, tap: Tap) -> None:
        forgotten = await self.account.forget(tap.actor, tap.value)
        await _redraw(tap, forgotten.message)
        if forgotten.had_home:
            await self.home.publish(tap.actor)

    async def _keep_data(self, tap: Tap) -> None:
        was_open = await tap.database.write(once.use_ticket, tap.actor, tap.value)
        await _redraw(tap, notice("👍 I deleted nothing." if was_open else "That was already answered."))


async def _redraw(tap: Tap, message: Message) -> None:
    if tap.view:
        await tap.slack.client.views_update(view_id=tap.view["id"], view=modal(TITLE, message.blocks))
    else:
        await tap.replace(message)
