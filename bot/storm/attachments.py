"""Sources that live in Slack: a file from the form, and the thread behind “Storm this”."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import aiohttp

from bot.slack.api import Slack, SlackError
from bot.slack.api.downloads import download
from bot.slack.directory import Directory
from bot.slack.text import text_of
from cells.kit.errors import Refusal
from cells.storm.documents.findings import STRUCK, Findings
from cells.storm.panels.request import Attachment
from cells.storm.sources.given import Given, Source, Upload

T = TypeVar("T")

THREAD_NAME = "The Slack thread"
NOT_LET_IN = frozenset({"channel_not_found", "not_in_channel", "method_not_supported_for_channel_type"})
_CODE_OR_STRUCK = re.compile(
    r"(?P<code>```(?s:.*?)```|`[^`\n]+`)|(?<![\w/~])~[^\s~](?:[^~\n]*[^\s~])?~(?!\w) ?"
)


def file_attachment(name: str, file_id: str) -> Attachment:
    return Attachment(name, f"file/{file_id}")


def thread_attachment(channel: str, ts: str) -> Attachment:
    return Attachment(THREAD_NAME, f"thread/{channel}/{ts}")


async def as_member(slack: Slack, channel: str, call: Callable[[], Awaitable[T]]) -> T:
    """Posting in a public channel needs no membership, but reading and uploading do."""
    try:
        return await call()
    except SlackError as error:
        if error.code != "not_in_channel":
            raise
    await slack.client.conversations_join(channel=channel)
    return await call()


@dataclass(frozen=True, slots=True)
class SlackAttachments:
    slack: Slack
    directory: Directory

    async def open(self, attachment: Attachment) -> Given:
        kind, *place = attachment.reference.split("/")
        try:
            if kind == "file":
                file = (await self.slack.client.files_info(file=place[0]))["file"]
                return Upload(attachment.name, await download(self.slack, file))
            return await as_member(self.slack, place[0], lambda: self._thread(*place))
        except SlackError as error:
            if error.code in NOT_LET_IN:
                raise Refusal("I’m not in that conversation. Invite me there, and I can read it.") from None
            raise Refusal(f"Slack wouldn’t hand it over ({error.cause}).") from None
        except (aiohttp.ClientError, TimeoutError):
            raise Refusal("The download from Slack failed.") from None

    async def _thread(self, channel: str, ts: str) -> Source:
        messages: dict[str, dict[str, Any]] = {}  # By ts: every page repeats the first message.
        cursor = None
        while True:
            page = await self.slack.client.conversations_replies(
                channel=channel, ts=ts, cursor=cursor, limit=200
            )
            messages |= {message["ts"]: message for message in page["messages"] if text_of(message)}
            if not (cursor := (page.get("response_metadata") or {}).get("next_cursor")):
                break
        lines = [f"{await self.directory.author(each)}: {text_of(each)}" for each in messages.values()]
        written, findings = "\n\n".join(lines), Findings()
        text = _CODE_OR_STRUCK.sub(lambda found: found["code"] or "", written)
        if text != written:
            findings.leave_out(STRUCK)
        return Source(THREAD_NAME, THREAD_NAME, text, findings.note)
