"""`/hyperactive token`, and the same in App Home."""

from dataclasses import dataclass

from bot.agents import token_views as views
from bot.agents.address import AgentAddress
from bot.slack.api import SlackError
from bot.slack.blocks import View, modal
from bot.slack.commands import Subcommand
from bot.slack.declared import subcommand_for
from bot.slack.grammar import Takes, first_word, parse_arguments, unquoted
from bot.slack.message import Message, notice
from bot.slack.requests import Command, FieldRefusal, Form, Tap
from bot.slack.router import Router
from cells.actions.agents import tokens
from cells.actions.agents.tokens import IssuedToken, NewToken, OneToken
from cells.actions.core import Core
from cells.actions.inputs import Nothing
from cells.hyperactive.when import UnreadableWhen, WhenReader
from cells.kit.actor import Actor
from cells.kit.errors import Refusal

ARGUMENTS = "new NAME [--expires WHEN] [--ask-only] [--may-settle] | list | revoke NAME"
FLAGS = {"expires": Takes.TEXT, "ask-only": Takes.NOTHING, "may-settle": Takes.NOTHING}


@dataclass(frozen=True, slots=True)
class TokenHandlers:
    core: Core
    address: AgentAddress

    def register(self, router: Router) -> None:
        router.action(views.OPEN, self._open)
        router.action(views.REVOKE, self._revoke_on_tap, in_order=True)
        router.form(views.FORM, self._submit)

    def subcommand(self) -> Subcommand:
        return subcommand_for(tokens.issue_token, ARGUMENTS, self._run, "tokens")

    async def _run(self, command: Command, rest: str) -> Message | None:
        verb, rest = first_word(rest)
        match verb.lower(), rest:
            case "" | "list", "":
                return views.list_message(await tokens.list_tokens(self.core, command.actor, Nothing()))
            case "revoke", name if name:
                revoked = await tokens.revoke_token(self.core, command.actor, OneToken(name=unquoted(name)))
                return notice(views.revoked_line(revoked))
            case "new", name if name:
                await self._new(command, rest)
                return None
        raise Refusal(f"Write it as `/hyperactive token {ARGUMENTS}`")

    async def _new(self, command: Command, rest: str) -> None:
        given = parse_arguments(rest, FLAGS)
        if "--" in given.text:  # An unknown flag, taken for part of the name, would limit nothing.
            raise Refusal("A token's flags are --expires, --ask-only and --may-settle.")
        new = NewToken(name=given.text, only_asks=given.has("ask-only"), may_settle=given.has("may-settle"))
        issued, shown = await self._issue(command.actor, new, given.one("expires"))
        try:
            # Not `command.reply`, which falls back on the outbox and the DM.
            await command.slack.respond(command.body["response_url"], shown)
        except SlackError as error:
            await tokens.revoke_token(self.core, command.actor, OneToken(id=issued.token.id))
            raise Refusal("Slack didn't let me show you the token, so I revoked it. Try again.") from error

    async def _open(self, tap: Tap) -> None:
        held = await tokens.list_tokens(self.core, tap.actor, Nothing())
        await tap.open_modal(views.tokens_modal(held, bool(self.address.url)))

    async def _submit(self, form: Form) -> View:
        new = NewToken(
            name=form.field("name") or "",
            only_asks=form.field("powers") == views.ONLY_ASKS,
            may_settle=bool(form.choices("settling")),
        )
        try:
            _, shown = await self._issue(form.actor, new, form.field("expires"))
        except Refusal as refusal:
            field = "expires" if isinstance(refusal, UnreadableWhen | tokens.BadExpiry) else "name"
            raise FieldRefusal(field, str(refusal)) from refusal
        return modal(shown.text, shown.blocks)

    async def _revoke_on_tap(self, tap: Tap) -> None:
        try:
            lead = views.revoked_line(
                await tokens.revoke_token(self.core, tap.actor, OneToken(id=int(tap.value)))
            )
        except Refusal as refusal:
            lead = str(refusal)
        held = await tokens.list_tokens(self.core, tap.actor, Nothing())
        if tap.view:
            view = views.tokens_modal(held, bool(self.address.url), lead)
            await tap.slack.client.views_update(view_id=tap.view["id"], view=view)
        else:
            await tap.replace(views.list_message(held, lead))

    async def _issue(self, actor: Actor, new: NewToken, expires: str | None) -> tuple[IssuedToken, Message]:
        url = self.address.url
        if url is None:
            raise Refusal(views.IS_OFF)
        end = await self.core.hyperactive.parse(actor, WhenReader.read, expires) if expires else None
        issued = await tokens.issue_token(self.core, actor, new.model_copy(update={"expires": end}))
        return issued, views.issued_message(issued, url)
