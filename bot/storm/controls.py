"""The buttons that steer a panel, and the one that shares its full report."""

import asyncio
import json
from dataclasses import dataclass
from functools import partial

from bot.slack.blocks import context
from bot.slack.markdown import harmless
from bot.slack.message import Message, notice
from bot.slack.requests import Tap
from bot.slack.text import link
from bot.storm.attachments import as_member
from bot.storm.ids import read_token, tapped_judge, tapped_panel
from bot.storm.panel_view import STATE_NAMES, panel_message
from bot.storm.threads import permalink
from cells.actions.core import Core
from cells.actions.storm.panels import Approval, Retry, approve_panel, retry_panel, show_panel, stop_panel
from cells.actions.storm.verdicts import share_report
from cells.storm.panels.record import PanelRecord
from cells.storm.results.full_report import full_markdown
from cells.storm.results.result import result_object
from cells.storm.verdicts.verdict import Verdict
from storage.tables.storm import PanelData, PanelState


@dataclass(frozen=True, slots=True)
class Controls:
    core: Core

    async def approve(self, tap: Tap) -> Message | None:
        panel, revision = read_token(tap.value)
        approval = Approval(panel=panel, revision=revision)
        return await self._follow(tap, await approve_panel(self.core, tap.actor, approval))

    async def stop(self, tap: Tap) -> Message | None:
        return await self._follow(tap, await stop_panel(self.core, tap.actor, tapped_panel(tap)))

    async def change_judge(self, tap: Tap) -> Message | None:
        return await self.retry(tap, judge=tapped_judge(tap))

    async def retry(self, tap: Tap, without_failed: bool = False, judge: str = "") -> Message | None:
        panel, revision = read_token(tap.value)
        retry = Retry(panel=panel, revision=revision, without_failed=without_failed, judge=judge)
        return await self._follow(tap, await retry_panel(self.core, tap.actor, retry))

    async def share_full_report(self, tap: Tap) -> Message:
        panel = await share_report(self.core, tap.actor, tapped_panel(tap), partial(_upload, tap))
        url = await permalink(tap.slack, panel)
        thread = link(url, "the panel’s thread") if url else "the panel’s thread"
        return notice(f"The full report is in {thread}, as Markdown and JSON.")

    async def _follow(self, tap: Tap, moved: PanelData | None) -> Message | None:
        """The outbox redraws the first message. Any other that was tapped is redrawn here."""
        record = await show_panel(self.core, tap.actor, tapped_panel(tap))
        panel = record.panel
        state = STATE_NAMES[PanelState(panel.state)].lower()
        if tap.message_ts == panel.ts:
            unchanged = f"Panel #{panel.id} has moved on ({state}), so that changed nothing."
            return None if moved else notice(unchanged)
        if tap.body.get("container", {}).get("is_ephemeral"):
            await tap.replace(panel_message(record))
        else:
            await tap.replace(_without_buttons(tap))
        return None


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
