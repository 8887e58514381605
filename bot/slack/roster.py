"""Everybody's names and statuses. They are listed when first needed, and held only in memory."""

import asyncio
import logging
import time
from datetime import UTC, datetime

from bot.slack.api import Slack, SlackError
from bot.slack.channels import all_pages
from bot.slack.content import SLACK_ITSELF, SlackObject
from cells.hyperactive.decision_log.membership import SlackStatus
from cells.hyperactive.language.names import Member, Roster
from cells.hyperactive.timing.hours import NEVER
from cells.kit.errors import Refusal

log = logging.getLogger(__name__)

LIFE_SECONDS = 900
"""No event tells of a newcomer, or reaches every process."""


class SlackRoster:
    def __init__(self, slack: Slack) -> None:
        self._slack = slack
        self._members: dict[str, Member] = {}
        self._statuses: dict[str, SlackStatus] = {}
        self._roster: Roster | None = None
        self._listed_at: float | None = None
        self._listing = asyncio.Lock()

    async def current(self) -> Roster:
        async with self._listing:
            await self._list_if_old()
            if self._roster is None:
                self._roster = await asyncio.to_thread(Roster, list(self._members.values()))
            return self._roster

    async def statuses(self) -> list[SlackStatus]:
        async with self._listing:
            await self._list_if_old()
            return list(self._statuses.values())

    async def note_change(self, user: SlackObject) -> None:
        self._statuses.pop(user["id"], None)
        if self._listed_at is not None and (status := _status(user)):
            self._statuses[status.user_id] = status
        member = _member(user)
        if self._listed_at is None or member == self._members.get(user["id"]):
            return
        async with self._listing:
            self._members.pop(user["id"], None)
            self._members |= {member.id: member} if member else {}
            self._roster = None

    async def _list_if_old(self) -> None:
        """If Slack fails, the last list stands."""
        if self._listed_at is not None and time.monotonic() - self._listed_at <= LIFE_SECONDS:
            return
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
            self._statuses = {status.user_id: status for status in map(_status, users) if status}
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


def _status(user: SlackObject) -> SlackStatus | None:
    profile = user.get("profile") or {}
    text, emoji = profile.get("status_text") or "", profile.get("status_emoji") or ""
    if not ((text or emoji) and _member(user)):
        return None
    ends = min(profile.get("status_expiration") or 0, NEVER.timestamp())
    return SlackStatus(user["id"], text, emoji, datetime.fromtimestamp(ends, UTC) if ends else None)
