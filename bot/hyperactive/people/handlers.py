"""The commands and buttons for settings, export and forget."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from bot.hyperactive.decisions.ids import FORGET_WITH_LOGS
from bot.hyperactive.forms import ids
from bot.hyperactive.forms.state import form_state_from
from bot.hyperactive.forms.submissions import Submissions
from bot.hyperactive.home.tab import Home
from bot.hyperactive.items.confirmation import preferences_confirmation
from bot.hyperactive.people.settings_form import draw_settings_form, save_settings
from bot.hyperactive.people.uploads import deliver_export
from bot.services import Services
from bot.slack.blocks import actions, button, context, modal, section
from bot.slack.commands import Subcommand
from bot.slack.declared import subcommand_for
from bot.slack.grammar import Takes, parse_arguments
from bot.slack.message import Message, notice
from bot.slack.requests import Command, Request, Tap
from bot.slack.router import Router
from bot.slack.text import counted
from cells.actions.inputs import Nothing
from cells.actions.people import account
from cells.actions.people.account import ForgetTicket, Forgotten
from cells.actions.people.preferences import OwnHours, own_settings, set_hours
from cells.actions.tools import Tool
from cells.kit.actor import Actor
from cells.kit.errors import Refusal

TITLE = "Your data"
LOGS_NAMED = 20
WHAT_GOES = (
    "*Delete everything I hold about you?*\n"
    "That is your goals, promises, decisions, check-ins and cards, your settings, your storm panels, "
    "our conversations, your agents' tokens and my copy of your Slack profile. It can't be undone."
)
WHAT_STAYS = (
    "Messages already in Slack stay there. Cards, requests and promises to teammates are taken back, and "
    "whoever waits for a promise is told. A teammate keeps what they promised you as a private promise, and "
    "sees what they asked of you closed. They keep which of their options you chose, but no answer in your "
    "own words. Your answers come out of channels' digests and your votes out of open polls, while a closed "
    "poll keeps its count. Your polls are withdrawn, and your channel check-ins and reminders stop. "
    "What those already posted stays, with your name. People whom you muted can reach you again. "
    "If you opted out of watched channels or left a channel check-in, I keep that. "
    "If you have used a model, I keep one number: how many calls you made on the last day that you did. "
    "The admin's audit log keeps your member ID beside your tokens' use, your exports and this deletion."
)


def forgotten_message(forgotten: Forgotten) -> Message:
    kept = ["a day's count of your model calls"] * forgotten.kept_call_count
    kept += [f"{counted(forgotten.kept_decisions, 'decision')} that you shared"] * bool(
        forgotten.kept_decisions
    )
    kept += ["your opt-outs (from watching, or from a channel check-in)"] * forgotten.kept_opt_outs
    exception = f", except {' and '.join([*kept, 'the audit log’s entries'])}"
    delay = " My database is busy, so traces stay on disk for now. I'll erase them once it is free."
    done = f"🧹 Done. I've deleted everything I held about you{exception}."
    return notice(done if forgotten.is_erased else done + delay)


def forget_message(ticket: str, shared: Mapping[str, int] | None = None) -> Message:
    """`shared` counts the person's decisions in each channel's log."""
    deleting = [button("Delete everything", ids.FORGET, ticket, "danger")]
    if shared:
        deleting = [
            button("Delete, leave the logs", ids.FORGET, ticket, "danger"),
            button("Delete, and take them out", FORGET_WITH_LOGS, ticket, "danger"),
        ]
    choices = actions(
        *deleting,
        button("Export first", ids.EXPORT),
        button("Keep my data", ids.KEEP_DATA, ticket),
    )
    blocks = [
        section(WHAT_GOES),
        *([section(_in_logs(shared))] if shared else []),
        context(WHAT_STAYS),
        choices,
    ]
    return Message("Delete everything I hold about you?", blocks)


def _in_logs(shared: Mapping[str, int]) -> str:
    logs = [f"{count:,} in <#{channel}>" for channel, count in list(shared.items())[:LOGS_NAMED]]
    more = (
        f", and more in {counted(len(shared) - len(logs), 'other channel')}"
        if len(shared) > len(logs)
        else ""
    )
    return (
        f"*Decisions that you shared stay in their channel's log, with your name:* {', '.join(logs)}{more}. "
        "I can take them out too, and blank my posts of them."
    )


@dataclass(frozen=True, slots=True)
class AccountHandlers:
    services: Services
    home: Home
    submissions: Submissions

    def register(self, router: Router) -> None:
        router.action(ids.SETTINGS, self._open_settings)
        router.form(ids.SETTINGS_FORM, partial(self.submissions.submit, save_settings))
        router.action(ids.EXPORT, self._export)
        router.action(ids.ASK_TO_FORGET, self._ask_to_forget)
        router.action(ids.FORGET, self._forget, in_order=True)
        router.action(FORGET_WITH_LOGS, partial(self._forget, with_logs=True), in_order=True)
        router.action(ids.KEEP_DATA, self._keep_data, in_order=True)

    def subcommands(self) -> list[Subcommand]:
        usage = "[--hours-by-day DAY_AND_HOURS] [--one-dm-a-day on|off]"
        return [subcommand_for(set_hours, usage, self._settings, fits=r"[-–—].*")]

    async def _settings(self, command: Command, text: str) -> Message | None:
        """Alone, it opens the form. Each field of the action is a flag."""
        if not text:
            await self._open_settings(command)
            return None
        core, fields = self.services.core, {name.replace("_", "-"): name for name in OwnHours.model_fields}
        arguments = parse_arguments(text, dict.fromkeys(fields, Takes.TEXT))
        if arguments.text:
            raise Refusal("Give each setting as a flag, as in `--hours-by-day fri 09:00-13:00`.")
        typed = {fields[flag]: arguments.one(flag) for flag in arguments.flags}
        given = await Tool(set_hours).read(core, command.actor, typed)
        return preferences_confirmation(await set_hours(core, command.actor, given))

    async def _open_settings(self, request: Request) -> None:
        settings = await own_settings(self.services.core, request.actor, Nothing())
        await request.open_modal(draw_settings_form(form_state_from(request), settings))

    async def _send_export(self, actor: Actor) -> Message:
        files = await account.export(self.services.core, actor, Nothing())
        return await deliver_export(self.services, actor, files)

    async def _forget_question(self, actor: Actor) -> Message:
        ticket = await account.ask_to_forget(self.services.core, actor, Nothing())
        return forget_message(ticket.key, ticket.shared)

    async def _export(self, tap: Tap) -> Message | None:
        if tap.view:
            await tap.open_modal(
                modal(TITLE, notice("📦 Your export is on its way to the Messages tab.").blocks)
            )
        sent = await self._send_export(tap.actor)
        return None if tap.view else sent

    async def _ask_to_forget(self, tap: Tap) -> None:
        # It takes the place of the settings, which must not be saved again afterwards.
        await _redraw(tap, await self._forget_question(tap.actor))

    async def _forget(self, tap: Tap, with_logs: bool = False) -> None:
        ticket = ForgetTicket(key=tap.value, with_logs=with_logs)
        forgotten = await account.forget(self.services.core, tap.actor, ticket)
        await _redraw(tap, forgotten_message(forgotten))
        if forgotten.had_home:
            await self.home.publish(tap.actor)

    async def _keep_data(self, tap: Tap) -> None:
        was_open = await account.keep_data(self.services.core, tap.actor, ForgetTicket(key=tap.value))
        await _redraw(tap, notice("👍 I deleted nothing." if was_open else "That was already answered."))


async def _redraw(tap: Tap, message: Message) -> None:
    if tap.view:
        await tap.slack.client.views_update(view_id=tap.view["id"], view=modal(TITLE, message.blocks))
    else:
        await tap.replace(message)
