"""One person's Slack client: what they can do, and the payload that each act sends the bot."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.sandbox import forms
from bot.sandbox.api.arguments import ApiArguments
from bot.sandbox.api.responses import respond
from bot.sandbox.api.views import accept_modal
from bot.sandbox.blockkit.blocks import controls_of
from bot.sandbox.composer import attachments, typed_text
from bot.sandbox.directory import ChannelKind, SandboxChannel, SandboxPerson
from bot.sandbox.files import SandboxFile
from bot.sandbox.forms import Entries
from bot.sandbox.messages import SandboxMessage
from bot.sandbox.tickets import ReplyTarget, Trigger
from bot.sandbox.views import View
from bot.sandbox.wire import APP_ID, TEAM_DOMAIN, TEAM_ID, ApiError, Json, new_id
from bot.sandbox.workspace import Workspace


class NotPossible(Exception):
    """Something that Slack does not let a person do. The text is for that person."""


class Client:
    """An act that reaches the bot returns once it is acknowledged, or raises `delivery.Unanswered`."""

    def __init__(self, workspace: Workspace, user_id: str) -> None:
        self._workspace = workspace
        self._user_id = workspace.directory.person(user_id).id

    @property
    def person(self) -> SandboxPerson:
        return self._workspace.directory.person(self._user_id)

    def say(
        self, channel_id: str, typed: str, thread_ts: str | None = None, file_ids: list[str] | None = None
    ) -> SandboxMessage:
        typed, tables = attachments.split_tables(typed)
        return self._post(channel_id, typed, thread_ts, file_ids, tables)

    def say_through_app(self, channel_id: str, typed: str) -> SandboxMessage:
        """As a script does that holds this person's user token."""
        text = typed_text.encode(typed, self._workspace.directory)
        return self._workspace.post(SandboxMessage(channel_id, self._user_id, text, through_app=True))

    def forward(self, message: SandboxMessage, channel_id: str, comment: str = "") -> SandboxMessage:
        workspace = self._workspace
        if message.only_for:
            raise NotPossible("This message can't be forwarded.")
        author = workspace.directory.person(message.user).name
        share = attachments.forwarded(workspace.to_wire(message), self._channel(message.channel).id, author)
        return self._post(channel_id, comment, None, None, [share])

    def react(self, message: SandboxMessage, name: str) -> None:
        """Adds the reaction or, if this person has added it already, removes it."""
        present = self._workspace.messages.find(self._channel(message.channel).id, message.ts)
        if present is None or present.only_for:
            raise NotPossible("This message takes no reaction.")
        self._workspace.toggle_reaction(present, self._user_id, name)

    def upload(self, name: str, content: bytes) -> SandboxFile:
        return self._workspace.files.add(SandboxFile(new_id("F"), name, name, self._user_id, content))

    async def command(self, channel_id: str, typed: str) -> None:
        workspace = self._workspace
        name, text = [*typed.split(maxsplit=1), ""][:2]
        command = workspace.app.commands.get(name.lower())
        if command is None or "commands" not in workspace.app.scopes:
            raise NotPossible(f"{name} is not a valid command.")
        channel = self._channel(channel_id)
        target = ReplyTarget(self._user_id, channel.id)
        linked = command.get("should_escape", False)
        payload = {
            "team_id": TEAM_ID,
            "team_domain": TEAM_DOMAIN,
            "channel_id": channel.id,
            "channel_name": _name_for_bot(channel),
            "user_id": self._user_id,
            "user_name": self.person.handle,
            "command": command["command"],
            "text": typed_text.encode(text.strip(), workspace.directory, named=True, linked=linked),
            "api_app_id": APP_ID,
            "is_enterprise_install": "false",
            "response_url": self._response_url(target),
            "trigger_id": workspace.triggers.issue(Trigger(self._user_id)),
        }
        answer = await workspace.delivery.send("slash_commands", payload)
        if answer.get("text") or answer.get("blocks"):
            with self._judging(f"the answer to {name}"):
                respond(workspace, target, ApiArguments(answer))

    async def tap(
        self, surface: SandboxMessage | View, block_id: str, action_id: str, entries: Entries
    ) -> None:
        """Uses a control of `surface`, which may be an old copy. `entries` holds what was picked in it."""
        blocks = surface.blocks
        block, control = _find_control(blocks, block_id, action_id)
        action = forms.report(self._workspace, control, forms.entry_of(block, control, entries))
        action |= {"block_id": block_id, "action_id": action_id, "action_ts": f"{time.time():.6f}"}
        values = forms.state_values(self._workspace, blocks, entries)
        if isinstance(surface, View):
            origin = {"container": {"type": "view", "view_id": surface.id}, "view": surface.to_wire(values)}
        else:
            origin = self._message_origin(surface) | {"state": {"values": values}}
        in_modal = isinstance(surface, View) and surface.definition["type"] == "modal"
        await self._interact("block_actions", origin | {"actions": [action]}, in_modal)

    async def shortcut(self, name: str, message: SandboxMessage) -> None:
        shortcut = self._workspace.app.shortcuts.get(name)
        if shortcut is None or message.only_for:
            raise NotPossible(f"This message has no shortcut “{name}”.")
        channel = self._channel(message.channel)
        replies = sum(
            each.thread_ts == message.ts for each in self._workspace.messages.in_channel(channel.id)
        )
        as_parent = {"thread_ts": message.ts, "reply_count": replies} if replies else {}
        details = {
            "callback_id": shortcut["callback_id"],
            "action_ts": f"{time.time():.6f}",
            "channel": {"id": channel.id, "name": _name_for_bot(channel)},
            "message_ts": message.ts,
            "message": self._workspace.to_wire(message) | as_parent,
            "response_url": self._response_url(ReplyTarget(self._user_id, channel.id)),
        }
        await self._interact("message_action", details)

    async def submit(self, view: View, entries: Entries) -> None:
        """Submits a modal. If that is turned down, the modal stays open with its `errors`."""
        workspace = self._workspace
        if "submit" not in view.definition:
            raise NotPossible("This modal has no submit button.")
        if problems := forms.problems(workspace, view.blocks, entries):
            workspace.views.show_errors(view, problems)
            return
        wire = view.to_wire(forms.state_values(workspace, view.blocks, entries))
        answer = await self._interact("view_submission", {"view": wire, "response_urls": []}, in_modal=True)
        with self._judging("the answer to a form"):
            self._follow(view, answer)

    async def close(self, view: View) -> None:
        is_cleared = view.definition.get("clear_on_close", False)
        if is_cleared:
            self._workspace.views.close_all(self._user_id)
        self._workspace.views.close(view)
        if view.definition.get("notify_on_close"):
            await self._interact("view_closed", {"view": view.to_wire(), "is_cleared": is_cleared})

    def open_app(self, tab: str) -> None:
        """Looks at the app's `home` or `messages` tab."""
        event: Json = {
            "type": "app_home_opened",
            "user": self._user_id,
            "channel": self.person.dm_id,
            "tab": tab,
        }
        if tab == "home" and (home := self._workspace.views.home(self._user_id)):
            event["view"] = home.to_wire()
        self._workspace.delivery.emit("app_home_opened", event)

    def _post(
        self,
        channel_id: str,
        typed: str,
        thread_ts: str | None,
        file_ids: list[str] | None,
        attached: list[Json],
    ) -> SandboxMessage:
        workspace = self._workspace
        if self._channel(channel_id).id == self.person.dm_id and not workspace.app.takes_messages:
            raise NotPossible("Sending messages to this app has been turned off.")
        text = typed_text.encode(typed, workspace.directory)
        draft = SandboxMessage(channel_id, self._user_id, text, thread_ts=thread_ts, file_ids=file_ids)
        return workspace.post(replace(draft, attachments=attached or None))

    def _channel(self, channel_id: str) -> SandboxChannel:
        channel = self._workspace.directory.channel(channel_id)
        if self.person.deactivated or not channel.admits(self._user_id):
            raise NotPossible(f"{self.person.name} is not in that conversation.")
        return channel

    def _response_url(self, target: ReplyTarget) -> str:
        return f"{self._workspace.url}respond/{self._workspace.response_urls.issue(target)}"

    def _message_origin(self, message: SandboxMessage) -> Json:
        channel = self._workspace.directory.channel(message.channel)
        container = {
            "type": "message",
            "message_ts": message.ts,
            "channel_id": channel.id,
            "is_ephemeral": message.only_for is not None,
            **({"thread_ts": message.thread_ts} if message.thread_ts else {}),
        }
        return {
            "container": container,
            "channel": {"id": channel.id, "name": _name_for_bot(channel)},
            "response_url": self._response_url(ReplyTarget(self._user_id, channel.id, message.ts)),
            **({} if message.only_for else {"message": self._workspace.to_wire(message)}),
        }

    async def _interact(self, kind: str, details: Json, in_modal: bool = False) -> Json:
        if not self._workspace.app.is_interactive:
            raise NotPossible("This app is not set up to handle interactions.")
        person = self.person
        payload = {
            "type": kind,
            "user": {
                "id": person.id,
                "username": person.handle,
                "name": person.handle,
                "team_id": person.team_id,
            },
            "team": {"id": TEAM_ID, "domain": TEAM_DOMAIN},
            "api_app_id": APP_ID,
            "enterprise": None,
            "is_enterprise_install": False,
            "trigger_id": self._workspace.triggers.issue(Trigger(person.id, in_modal)),
        }
        return await self._workspace.delivery.send("interactive", payload | details)

    def _follow(self, view: View, answer: Json) -> None:
        """Does what the bot's `response_action` asks."""
        views = self._workspace.views
        match answer.get("response_action"):
            case None:
                views.close(view)
            case "clear":
                views.close_all(self._user_id)
            case "update":
                views.update(views.get(view.id), accept_modal(self._workspace, answer.get("view")))
            case "push":
                views.push(self._user_id, accept_modal(self._workspace, answer.get("view")))
            case "errors":
                errors = answer.get("errors") or {}
                inputs = {block["block_id"] for block in view.blocks if block["type"] == "input"}
                if not errors or not inputs.issuperset(errors):
                    raise ApiError("invalid_errors", f"errors must name input blocks, not {list(errors)}")
                views.show_errors(view, errors)
            case unknown:
                raise ApiError("invalid_response_action", str(unknown))

    @contextmanager
    def _judging(self, what: str) -> Iterator[None]:
        try:
            yield
        except ApiError as error:
            self._workspace.log.refused(what, error)
            raise NotPossible(f"Slack would have refused {what}: {error}") from error


def _name_for_bot(channel: SandboxChannel) -> str:
    return "privategroup" if channel.kind is ChannelKind.PRIVATE and not channel.has_bot else channel.name


def _find_control(blocks: list[Json], block_id: str, action_id: str) -> tuple[Json, Json]:
    for block in blocks:
        for control in controls_of(block):
            if (block["block_id"], control["action_id"]) == (block_id, action_id):
                return block, control
    raise NotPossible("That control is no longer there.")
