"""Everything that the stand-in knows, and the events that go out when a message changes."""

import uuid
from dataclasses import replace
from pathlib import Path

from bot.sandbox import tickets
from bot.sandbox.archive import Archive
from bot.sandbox.changes import Changes
from bot.sandbox.clock import MovableClock
from bot.sandbox.delivery import Delivery
from bot.sandbox.directory import ChannelKind, SandboxDirectory, SandboxPerson
from bot.sandbox.files import Files
from bot.sandbox.installed_app import InstalledApp
from bot.sandbox.log import Log
from bot.sandbox.messages import Messages, SandboxMessage
from bot.sandbox.sockets import Sockets
from bot.sandbox.tasks import Tasks
from bot.sandbox.views import Views
from bot.sandbox.wire import BOT_USER_ID, Json, new_id


class Workspace:
    def __init__(self, manifest: Json, state_file: Path | None) -> None:
        self.url = ""
        """Where it is served, with a final slash, once it has started."""
        self.run_id = new_id("R")
        self.app = InstalledApp(manifest)
        self.archive = Archive(state_file)
        self.changes = Changes()
        self.tasks = Tasks()
        self.log = Log(self.changes)
        self.clock = MovableClock(self.archive, self.changes)
        self.directory = SandboxDirectory(self.app.name, self.archive, self.changes)
        self.messages = Messages(self.clock, self.archive, self.changes)
        self.files = Files(self.archive)
        self.views = Views(self.changes)
        self.triggers = tickets.trigger_ids()
        self.response_urls = tickets.response_urls()
        self.sockets = Sockets(self.changes)
        self.delivery = Delivery(self.app, self.sockets, self.log, self.tasks)

    def post(self, draft: SandboxMessage) -> SandboxMessage:
        message = self.messages.add(draft)
        if self._is_heard(message):
            event = self.to_wire(message)
            if message.user != BOT_USER_ID:
                event["client_msg_id"] = str(uuid.uuid4())
            self._announce(message, event | ({"subtype": "file_share"} if message.file_ids else {}))
            self._announce_mention(message, event)
        return message

    def edit(self, old: SandboxMessage, new: SandboxMessage) -> SandboxMessage:
        ts = self.messages.next_ts()
        new = self.messages.put(replace(new, edited_ts=ts))
        if self._is_heard(new):
            change = {"subtype": "message_changed", "message": self.to_wire(new)}
            self._announce(new, change | {"hidden": True, "ts": ts, "previous_message": self.to_wire(old)})
        return new

    def delete(self, message: SandboxMessage) -> None:
        self.messages.remove(message)
        if self._is_heard(message):
            change = {"subtype": "message_deleted", "deleted_ts": message.ts, "ts": self.messages.next_ts()}
            self._announce(message, change | {"hidden": True, "previous_message": self.to_wire(message)})

    def update_person(self, person: SandboxPerson) -> None:
        """Replaces a person, and sends the events that Slack would."""
        before = self.directory.person(person.id)
        self.directory.put(person)
        now = self.clock()
        if person.to_wire(now) != before.to_wire(now):
            self.delivery.emit("user_change", {"type": "user_change", "user": person.to_wire(now)})
        if person.dnd_status() != before.dnd_status():
            event = {"type": "dnd_updated_user", "user": person.id, "dnd_status": person.dnd_status()}
            self.delivery.emit("dnd_updated_user", event)

    def to_wire(self, message: SandboxMessage) -> Json:
        wire = message.to_wire()
        if message.user != BOT_USER_ID:
            wire["team"] = wire["user_team"] = self.directory.person(message.user).team_id
        if message.file_ids:
            wire["files"] = [self.files.get(file_id).to_wire(self.url) for file_id in message.file_ids]
        return wire

    def _is_heard(self, message: SandboxMessage) -> bool:
        # The echo of a bot's own post is not worth retrying while that bot is away.
        is_wanted = message.user != BOT_USER_ID or self.delivery.is_connected
        return is_wanted and not message.only_for and self.directory.channel(message.channel).has_bot

    def _announce(self, message: SandboxMessage, event: Json) -> None:
        channel = self.directory.channel(message.channel)
        place = {"type": "message", "channel": channel.id, "channel_type": channel.kind.value}
        self.delivery.emit(f"message.{channel.plural}", event | place)

    def _announce_mention(self, message: SandboxMessage, event: Json) -> None:
        is_direct = self.directory.channel(message.channel).kind is ChannelKind.DIRECT
        if f"<@{BOT_USER_ID}>" in message.text and not is_direct:
            self.delivery.emit("app_mention", event | {"type": "app_mention", "channel": message.channel})
