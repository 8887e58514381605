"""The buttons that steer a panel, and the one that shares its full report."""

import asyncio
import json
from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import Session

from bot.slack.blocks import context
from bot.slack.markdown import harmless
from bot.slack.message import Message, notice
from bot.slack.requests import Request, Tap
from bot.slack.text import link
from bot.storm.attachments import as_member
from bot.storm.ids import read_token
from bot.storm.panel_view import STATE_NAMES, panel_message
from bot.storm.service import StormService
from cells.kit.errors import Refusal
from cells.storm.full_report import full_markdown
from cells.storm.panels import lock_panel
from cells.storm.record import PanelRecord
from cells.storm.result import result_object
from cells.storm.verdict import Verdict
from storage.outbox import real_now
from storage.tables.storm import Panel, PanelState

SHARE_AGAIN_AFTER = timedelta(minutes=5)
"""Sooner, a tap is a double. Later, the files may have been deleted, or lost in a crash."""


@dataclass(frozen=True, slots=True)
class Controls:
    storm: StormService

    async def approve(self, tap: Tap) -> Message | None:
        moved = await self.storm.database.write(self.storm.panels.approve, tap.actor, *read_token(tap.value))
        return await self._follow(tap, moved)

    async def stop(self, tap: Tap) -> Message | None:
        moved = await self.storm.database.write(self.storm.panels.stop, tap.actor, read_token(tap.value)[0])
        return await self._follow(tap, moved)

    async def retry(self, tap: Tap, without_failed: bool = False) -> Message | None:
        panel_id, revision = read_token(tap.value)
        moved = await self.storm.database.write(
            self.storm.panels.resume, tap.actor, panel_id, revision, without_failed
        )
        return await self._follow(tap, moved)

    async def share_full_report(self, tap: Tap) -> Message:
        record, verdict = await judged(self.storm, tap, read_token(tap.value)[0], tap.channel)
        panel = record.panel
        if await self.storm.database.write(_claim_sharing, panel.id):
            try:
                await _upload(tap, record, verdict)
            except Exception:
                await self.storm.database.write(_release_sharing, panel.id)
                raise
        url = await self.storm.permalink(panel)
        thread = link(url, "the panel’s thread") if url else "the panel’s thread"
        return notice(f"The full report is in {thread}, as Markdown and JSON.")

    async def _follow(self, tap: Tap, moved: Panel | None) -> Message | None:
        """The outbox redraws the first message. Any other that was tapped is redrawn here."""
        record = await self.storm.database.read(self.storm.panels.own, tap.actor, read_token(tap.value)[0])
        panel = record.panel
        if moved and moved.state == PanelState.RUNNING:
            self.storm.run(panel.id)
        state = STATE_NAMES[PanelState(panel.state)].lower()
        if tap.message_ts == panel.ts:
            return (
                None
                if moved
                else notice(f"Panel #{panel.id} has moved on ({state}), so that changed nothing.")
            )
        if tap.body.get("container", {}).get("is_ephemeral"):
            await tap.replace(panel_message(record))
        else:
            await tap.replace(_without_buttons(tap))
        return None


async def judged(
    storm: StormService, request: Request, panel_id: int, channel: str | None
) -> tuple[PanelRecord, Verdict]:
    record = await storm.database.read(storm.panels.visible, request.actor, panel_id, channel)
    if record.verdict is None:
        raise Refusal(f"Panel #{panel_id} has no verdict yet.")
    return record, record.verdict


def _without_buttons(tap: Tap) -> Message:
    headline = "The panel has moved on. Its first message shows where it stands."
    return Message(
        headline, [*(block for block in tap.message_blocks if block["type"] == "section"), context(headline)]
    )


async def _upload(tap: Tap, record: PanelRecord, verdict: Verdict) -> None:
    panel = record.panel
    contents = {
        "md": await asyncio.to_thread(harmless, full_markdown(record, verdict)),
        "json": json.dumps(result_object(record), indent=2, ensure_ascii=False),
    }
    files = [{"filename": f"panel-{panel.id}.{ending}", "content": text} for ending, text in contents.items()]
    channel = panel.channel or tap.channel or ""
    await as_member(
        tap.slack,
        channel,
        lambda: tap.slack.client.files_upload_v2(file_uploads=files, channel=channel, thread_ts=panel.ts),
    )


def _claim_sharing(session: Session, panel_id: int) -> bool:
    panel = lock_panel(session, panel_id)
    if panel is None or (panel.files_shared_at and real_now() - panel.files_shared_at < SHARE_AGAIN_AFTER):
        return False
    panel.files_shared_at = real_now()
    return True


def _release_sharing(session: Session, panel_id: int) -> None:
    if panel := lock_panel(session, panel_id):
        panel.files_shared_at = None
