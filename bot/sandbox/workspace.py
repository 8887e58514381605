"""Everything that the stand-in knows, and the events that go out when a message changes."""

import asyncio
import html
import uuid
from dataclasses import replace
from pathlib import Path

from bot.sandbox import tickets
from bot.sandbox.archive import Archive
from bot.sandbox.changes import Changes
from bot.sandbox.clock import MovableClock
from bot.sandbox.composer import attachments, rich_text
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

_OTHER_APP = {"bot_id": "B0OTHER", "app_id": "A0OTHER", "bot_profile": {"id": "B0OTHER", "name": "Other app"}}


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
        self.twin_delay = 0.0
        """Seconds from an `app_mention` to the `message` event of the same post."""
        self.preview_delay = 0.3
        """Seconds from a post to the edit that adds the preview of a message that it links to."""

    def post(self, draft: SandboxMessage) -> SandboxMessage:
        message = self.messages.add(draft)
        if self._is_heard(message):
            event = self.to_wire(message)
            if message.user != BOT_USER_ID:
                event["client_msg_id"] = str(uuid.uuid4())
            delay = self.twin_delay if self._announce_mention(message, event) else 0
            self._announce(message, event | ({"subtype": "file_share"} if message.file_ids else {}), delay)
        if message.user != BOT_USER_ID and attachments.MESSAGE_LINK.search(message.text):
            self.tasks.start(self._add_previews(message))
        return message

    def edit(self, old: SandboxMessage, new: SandboxMessage) -> SandboxMessage:
        return self._change(old, replace(new, edited_ts=self.messages.next_ts()))

    def delete(self, message: SandboxMessage) -> None:
        self.messages.remove(message)
        if self._is_heard(message):
            change = {"subtype": "message_deleted", "deleted_ts": message.ts, "ts": self.messages.next_ts()}
            self._announce(message, change | {"hidden": True, "previous_message": self.to_wire(message)})

    def toggle_reaction(self, message: SandboxMessage, user_id: str, name: str) -> None:
        """The event has neither the message's text nor its thread, and comes only from where the bot is."""
        before = message.reactions.get(name, [])
        users = [each for each in before if each != user_id] if user_id in before else [*before, user_id]
        reactions = {emoji: who for emoji, who in (message.reactions | {name: users}).items() if who}
        self.messages.put(replace(message, reactions=reactions))
        if self.directory.channel(message.channel).has_bot:
            kind = "reaction_removed" if user_id in before else "reaction_added"
            item = {"type": "message", "channel": message.channel, "ts": message.ts}
            event = {"type": kind, "user": user_id, "reaction": name, "item_user": message.user, "item": item}
            self.delivery.emit(kind, event)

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
            writer = self.directory.person(message.user)
            wire["team"] = wire["user_team"] = writer.team_id
            if blocks := message.blocks or rich_text.blocks_for(message.text):
                wire["blocks"] = blocks
            if message.through_app or writer.bot:
                wire |= _OTHER_APP
        if message.file_ids:
            wire["files"] = [self.files.get(file_id).to_wire(self.url) for file_id in message.file_ids]
        return wire

    async def _add_previews(self, posted: SandboxMessage) -> None:
        await asyncio.sleep(self.preview_delay)
        previews = []
        for link in attachments.MESSAGE_LINK.finditer(posted.text):
            linked = self.messages.find(link["channel"], f"{link['second']}.{link['micro']}")
            if linked and not linked.only_for and self.directory.channel(linked.channel).admits(posted.user):
                author, url = self.directory.person(linked.user).name, html.unescape(link["url"])
                previews.append(attachments.preview(self.to_wire(linked), linked.channel, author, url))
        if previews and (old := self.messages.find(posted.channel, posted.ts)):
            self._change(old, replace(old, attachments=[*(old.attachments or []), *previews]))

    def _change(self, old: SandboxMessage, new: SandboxMessage) -> SandboxMessage:
        new = self.messages.put(new)
        if self._is_heard(new):
            change = {"subtype": "message_changed", "hidden": True, "ts": self.messages.next_ts()}
            self._announce(
                new, change | {"message": self.to_wire(new), "previous_message": self.to_wire(old)}
            )
        return new

    def _is_heard(self, message: SandboxMessage) -> bool:
        # The echo of a bot's own post is not worth retrying while that bot is away.
        is_wanted = message.user != BOT_USER_ID or self.delivery.is_connected
        return is_wanted and not message.only_for and self.directory.channel(message.channel).has_bot

    def _announce(self, message: SandboxMessage, event: Json, delay: float = 0) -> None:
        channel = self.directory.channel(message.channel)
        place = {"type": "message", "channel": channel.id, "channel_type": channel.kind.value}
        self.delivery.emit(f"message.{channel.plural}", event | place, delay)

    def _announce_mention(self, message: SandboxMessage, event: Json) -> bool:
        """It comes first, and without the files: the worst that Slack is known to do."""
        is_direct = self.directory.channel(message.channel).kind is ChannelKind.DIRECT
        if is_direct or f"<@{BOT_USER_ID}>" not in message.text:
            return False
        mention = {name: value for name, value in event.items() if name != "files"}
        self.delivery.emit("app_mention", mention | {"type": "app_mention", "channel": message.channel})
        return True
