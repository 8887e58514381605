"""Messages that the database would not take, as when its disk is full. They wait in memory."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from sqlalchemy.exc import OperationalError

from bot.slack.api import Slack, SlackError
from bot.slack.message import notice
from bot.slack.requests import Payload

log = logging.getLogger(__name__)

Save: TypeAlias = Callable[[], Awaitable[None]]

RETRY_SECONDS = 1
MOST_KEPT = 1000
CANNOT_SAVE = ":warning: I can't save anything right now, so I haven't acted on that. "
KEPT = CANNOT_SAVE + "I'll keep trying, and answer when I can. If no answer comes, tell whoever runs Cellbot."
NOT_KEPT = CANNOT_SAVE + "Tell whoever runs Cellbot, and send it again once that is mended."


class Unsaved:
    def __init__(self, slack: Slack) -> None:
        self._slack = slack
        self._waiting: dict[tuple[str, str, str], tuple[Payload, Save]] = {}
        self._told: set[tuple[str, str]] = set()

    async def save(self, event: Payload, save: Save) -> None:
        """A failure is raised too: Slack then sends the event again, perhaps to another process."""
        try:
            await save()
        except OperationalError:
            if len(self._waiting) < MOST_KEPT:
                self._waiting.setdefault((event["channel"], event["ts"], event["type"]), (event, save))
            else:
                await self._tell(event, NOT_KEPT)
            raise

    async def try_again(self) -> None:
        """In the order of writing. Only a fault that outlasts this second try is worth a word."""
        for key in sorted(self._waiting, key=lambda key: float(key[1])):
            waiting = self._waiting.pop(key)
            try:
                await waiting[1]()
            except OperationalError:
                self._waiting[key] = waiting
                await asyncio.gather(*(self._tell_once(event) for event, _ in self._waiting.values()))
                return
        self._told.clear()

    async def _tell_once(self, event: Payload) -> None:
        if (message := (event["channel"], event["ts"])) not in self._told:
            self._told.add(message)
            await self._tell(event, KEPT)

    async def _tell(self, event: Payload, words: str) -> None:
        """Not through the outbox, which is in that database."""
        post: dict[str, Any] = {"channel": event["channel"], "thread_ts": event.get("thread_ts")}
        post |= notice(words).arguments()
        try:
            if event["channel"].startswith("D"):
                await self._slack.hurried.chat_postMessage(**post)
            else:
                await self._slack.hurried.chat_postEphemeral(user=event["user"], **post)
        except SlackError as error:
            log.warning("Could not say that a message is not saved", extra={"error": error.code})
