"""The names of everybody in the workspace. They are listed when first needed, and held only in memory."""

import asyncio
import logging
import time

from bot.slack.api import Slack, SlackError
from bot.slack.channels import all_pages
from bot.slack.content import SLACK_ITSELF, SlackObject
from cells.hyperactive.language.names import Member, Roster
from cells.kit.errors import Refusal

log = logging.getLogger(__name__)

LIFE_SECONDS = 900
"""No event tells of a newcomer, or reaches every process."""


class SlackRoster:
    def __init__(self, slack: Slack) -> None:
        self._slack = slack
        self._members: dict[str, Member] = {}
        self._roster: Roster | None = None
        self._listed_at: float | None = None
        self._listing = asyncio.Lock()

    async def current(self) -> Roster:
        async with self._listing:
            if self._listed_at is None or time.monotonic() - self._listed_at > LIFE_SECONDS:
                await self._list()
            if self._roster is None:
                self._roster = await asyncio.to_thread(Roster, list(self._members.values()))
            return self._roster

    async def note_change(self, user: SlackObject) -> None:
        member = _member(user)
        if self._listed_at is None or member == self._members.get(user["id"]):
            return
        async with self._listing:
            self._members.pop(user["id"], None)
            self._members |= {member.id: member} if member else {}
            self._roster = None

    async def _list(self) -> None:
        """If Slack fails, the last list stands."""
        try:
            users = await all_pages(self._slack.client.users_list, "members")
        except SlackError as error:
            log.warning("Could not list the workspace's people", extra={"error": error.code})
            if self._listed_at is None:
                raise Refusal(
                    f"Slack didn't give me people's names ({error.code}). Mention them with @ instead."
                ) from error
        else:
            self._members = {member.id: member for member in map(_member, users) if member}
            self._roster = None
        self._listed_at = time.monotonic()


def _member(user: SlackObject) -> Member | None:
    if user.get("deleted") or user.get("is_bot") or user.get("is_stranger") or user["id"] in SLACK_ITSELF:
        return None
    profile, handle = user.get("profile") or {}, user.get("name") or ""
    return Member(
        user["id"],
        user.get("real_name") or profile.get("real_name") or handle,
        bool(user.get("is_restricted") or user.get("is_ultra_restricted")),
        profile.get("display_name") or "",
        handle,
    )
