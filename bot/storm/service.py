"""Runs panels in the background, and answers the messages in their threads."""

import asyncio
from contextlib import suppress

from sqlmodel import Session

from bot.services import Services
from bot.slack.api import SlackError
from bot.slack.letters import queue_message
from bot.slack.message import notice
from bot.slack.text import escape
from cells.actions.panels import PanelQuestion, ask_follow_up
from cells.hyperactive.plain_words import propose
from cells.hyperactive.vocabulary import MAX_TEXT
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from cells.storm.follow_ups import panel_at
from cells.storm.remarks import is_about_own_items, is_courtesy, is_meant_for_filing
from storage.once import first_time
from storage.tables.storm import PanelData

WELCOME = "Any time."


class StormService:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._core = services.core
        self.database = services.database
        self.panels = services.core.panels

    def launch(self, panel: PanelData) -> None:
        """Sets a panel going. A new one's channel is joined: Slack passes on mentions only to a member."""
        self._run(panel.id)
        if panel.channel and not panel.ts and not panel.channel.startswith("D"):
            self._services.background.spawn(self._join(panel.channel), interruptible=True)

    def _run(self, panel_id: int) -> None:
        self._services.background.spawn(self._core.panel_runner.run(panel_id), interruptible=True)

    async def warm_up(self) -> None:
        with suppress(Refusal):  # Whoever asks for a panel is told.
            await self.panels.open_models([*self.panels.lineup(), self.panels.judge()])

    async def adopt_orphans(self) -> None:
        for panel_id in await self._core.panel_runner.adoptable():
            self._run(panel_id)

    async def answer_in_thread(
        self, actor: Actor, channel: str, thread_ts: str, message_ts: str, text: str
    ) -> bool:
        """False if the message is not for a panel. Else an answer, or why there is none, is queued once."""
        record = await self.database.read(panel_at, channel, thread_ts)
        if record is None or await self._is_for_hyperactive(actor, text):
            return False

        def say_once(session: Session, mrkdwn: str) -> None:
            if first_time(session, actor.team_id, actor.user_id, f"storm.refusal/{channel}/{message_ts}"):
                queue_message(session, actor, notice(mrkdwn), channel=channel, thread_ts=thread_ts)

        if is_courtesy(text):
            await self.database.write(say_once, WELCOME)
            return True
        text = text.strip() or "Sum up the panel."
        try:
            asked = PanelQuestion(panel=record.panel.id, channel=channel, text=text, key=message_ts)
            await ask_follow_up(self._core, actor, asked)
        except Refusal as refusal:
            await self.database.write(say_once, f":warning: <@{actor.user_id}> {escape(str(refusal))}")
        return True

    async def permalink(self, panel: PanelData) -> str | None:
        if panel.channel and panel.ts:
            with suppress(SlackError):
                reply = await self._services.slack.hurried.chat_getPermalink(
                    channel=panel.channel, message_ts=panel.ts
                )
                return str(reply["permalink"])
        return None

    async def _is_for_hyperactive(self, actor: Actor, text: str) -> bool:
        if len(text) > MAX_TEXT:
            return False
        zone = (await self._services.directory.person(actor.user_id)).zone
        stated = await asyncio.to_thread(propose, text, self._services.clock(), zone)
        if stated is None:
            return is_about_own_items(text)
        return is_meant_for_filing(text, has_time=bool(stated.when), has_recipient=bool(stated.to))

    async def _join(self, channel: str) -> None:
        with suppress(SlackError):  # A private channel can't be joined.
            await self._services.slack.hurried.conversations_join(channel=channel)
