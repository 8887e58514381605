"""What the page can ask for on a person's behalf."""

from dataclasses import replace
from datetime import timedelta
from zoneinfo import ZoneInfo

from bot.sandbox.api.arguments import ApiArguments
from bot.sandbox.client import Client, NotPossible
from bot.sandbox.messages import SandboxMessage
from bot.sandbox.page.steps import TimeStep
from bot.sandbox.views import View
from bot.sandbox.workspace import Workspace

_DND_LENGTH = timedelta(weeks=1)


class Acts:
    def __init__(self, workspace: Workspace, user_id: str, args: ApiArguments) -> None:
        self._workspace = workspace
        self._client = Client(workspace, user_id)
        self._args = args

    async def perform(self, act: str) -> None:
        client, args = self._client, self._args
        match act:
            case "send":
                await self._send()
            case "tap":
                surface = self._view() if args.has("view") else self._message()
                await client.tap(
                    surface, args.required("block"), args.required("action"), args.parsed("entries")
                )
            case "shortcut":
                await client.shortcut(args.required("name"), self._message())
            case "react":
                client.react(self._message(), args.required("name"))
            case "forward":
                client.forward(self._message(), client.person.dm_id)
            case "submit":
                await client.submit(self._view(), args.parsed("entries"))
            case "close":
                await client.close(self._view())
            case "open":
                client.open_app(args.required("tab"))
            case "clock":
                clock = self._workspace.clock
                clock.move_to(
                    TimeStep(args.required("step")).after(clock().astimezone(ZoneInfo(client.person.tz)))
                )
            case "dnd":
                self._set_dnd(args.flag("on"))
            case _:
                raise NotPossible(f"The page cannot {act}.")

    async def _send(self) -> None:
        channel, text, thread = (
            self._args.required("channel"),
            self._args.text("text"),
            self._args.text("thread"),
        )
        if not text.startswith("/"):
            files = [self._workspace.files.get(each).id for each in self._args.parsed("files") or []]
            self._client.say(channel, text, thread or None, files or None)
        elif thread:
            raise NotPossible(f"{text.split()[0]} is not supported in threads. Sorry!")
        else:
            await self._client.command(channel, text)

    def _set_dnd(self, on: bool) -> None:
        now = self._workspace.clock()
        start, end = (int(now.timestamp()), int((now + _DND_LENGTH).timestamp())) if on else (None, None)
        self._workspace.update_person(replace(self._client.person, dnd_start=start, dnd_end=end))

    def _message(self) -> SandboxMessage:
        message = self._workspace.messages.find(self._args.required("channel"), self._args.required("ts"))
        if message is None:
            raise NotPossible("That message is gone.")
        return message

    def _view(self) -> View:
        return self._workspace.views.get(self._args.required("view"))
