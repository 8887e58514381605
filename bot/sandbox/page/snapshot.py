"""All that one person's page shows, as JSON."""

from datetime import datetime
from itertools import islice
from zoneinfo import ZoneInfo

from bot.sandbox.composer.attachments import as_blocks
from bot.sandbox.directory import ChannelKind, SandboxChannel, SandboxPerson
from bot.sandbox.messages import SandboxMessage
from bot.sandbox.page.markup import Markup
from bot.sandbox.views import View
from bot.sandbox.wire import BOT_USER_ID, TEAM_NAME, Json
from bot.sandbox.workspace import Workspace

_MESSAGES_SHOWN = 500
_PEOPLE_SHOWN = 50


class Snapshot:
    def __init__(self, workspace: Workspace, person: SandboxPerson) -> None:
        self._workspace = workspace
        self._person = person
        self._now: datetime = workspace.clock().astimezone(ZoneInfo(person.tz))
        self._markup = Markup(workspace.directory, self._now)

    @property
    def context(self) -> str:
        """Differs whenever an unchanged message would be drawn differently, as when "tomorrow" has come."""
        return f"{self._workspace.run_id} {self._person.id} {self._person.tz} {self._now.date()}"

    def take(self, since: int) -> Json:
        """A message that has not changed after revision `since` is given only by its `ts`."""
        workspace, app, me = self._workspace, self._workspace.app, self._person
        people = islice(workspace.directory.people.values(), _PEOPLE_SHOWN)
        channels = [*workspace.directory.channels.values(), workspace.directory.channel(me.dm_id)]
        home = workspace.views.home(me.id)
        return {
            "revision": workspace.changes.revision,
            "context": self.context,
            "now": self._now.timestamp(),
            "team": TEAM_NAME,
            "me": {"id": me.id, "name": me.name, "tz": me.tz, "dm": me.dm_id, "dnd_end": me.dnd_end},
            "bot": {"id": BOT_USER_ID, "name": app.name, "connected": workspace.delivery.is_connected},
            "people": [{"id": each.id, "name": each.name} for each in people],
            "commands": list(app.commands.values()),
            "shortcuts": list(app.shortcuts),
            "conversations": [self._conversation(each, since) for each in channels if each.admits(me.id)],
            "modals": [self._view(each) for each in workspace.views.modals(me.id)],
            "home": home and self._view(home),
            "violations": [str(each) for each in workspace.log.violations],
            "missed_events": sum(each.kind == "events_api" for each in workspace.log.missed_acks),
        }

    def _conversation(self, channel: SandboxChannel, since: int) -> Json:
        name = channel.name
        if channel.kind is ChannelKind.DIRECT:
            other = next((each for each in channel.people if each != self._person.id), BOT_USER_ID)
            name = self._workspace.directory.person(other).name
        messages = self._workspace.messages.in_channel(channel.id, self._person.id)[-_MESSAGES_SHOWN:]
        return {
            "id": channel.id,
            "name": name,
            "kind": ChannelKind.DIRECT if channel.is_direct else channel.kind,
            "has_bot": channel.has_bot,
            "messages": [
                self._message(each) if each.revision > since else {"ts": each.ts} for each in messages
            ],
        }

    def _message(self, message: SandboxMessage) -> Json:
        as_text = (
            [{"type": "section", "text": {"type": "mrkdwn", "text": message.text}}] if message.text else []
        )
        files = [self._workspace.files.get(file_id) for file_id in message.file_ids or []]
        return {
            "ts": message.ts,
            "revision": message.revision,
            "channel": message.channel,
            "thread_ts": message.thread_ts,
            "user": message.user,
            "author": self._workspace.directory.person(message.user).name,
            "at": message.shown_at,
            "ephemeral": message.only_for is not None,
            "reactions": message.reactions,
            "streaming": message.is_streaming,
            "blocks": self._markup.drawn(
                [*(message.blocks or as_text), *as_blocks(message.attachments or [])]
            ),
            "files": [file.to_wire("/") | {"is_image": file.is_image} for file in files],
        }

    def _view(self, view: View) -> Json:
        return {
            **self._markup.drawn(view.definition),
            "id": view.id,
            "revision": view.revision,
            "errors": view.errors,
        }
