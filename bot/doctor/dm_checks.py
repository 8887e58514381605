"""Does in one thread of a DM what the bot does there, and then deletes it all."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

import aiohttp
from slack_sdk.errors import SlackRequestError

from bot.doctor.findings import Finding, Health
from bot.doctor.samples import ANSWER, TABLE
from bot.services import Services
from bot.slack.api import UNKNOWN_METHOD, SlackError
from bot.slack.api.downloads import download
from bot.slack.delivery.poster import Poster, metadata_for
from cells.kit.errors import Refusal
from storage.tables.outbox import Letter

SLACKBOT = "USLACKBOT"
FILE_NAME = "cellbot-doctor.txt"
FILE_CONTENT = b"A test file from cellbot doctor.\n"
MEND_POSTING = "Check the scopes chat:write and im:history, and that the app's Messages tab is on."
MEND_STREAM = "Answers in threads won't show as they are written. Check the scope chat:write."
MEND_BLOCKS = "Upgrade Cellbot, or report it."
MEND_UPLOAD = "Check the scope files:write, and that this machine can reach files.slack.com."
MEND_DOWNLOAD = "Check the scope files:read, and that this machine can reach files.slack.com."
NO_FILES = "Not tried: the app lacks the scope files:read."
MEND_DELETING = "Delete what is left of the test's thread by hand."
IN_THE_THREAD = "a stream and its edit, a table, and a file up and down"


async def check_in_dm(services: Services, dm_user: str | None) -> AsyncIterator[Finding]:
    client, user = services.slack.client, dm_user or SLACKBOT
    letter = Letter(team_id=services.slack.identity.team_id, owner_id=user, kind="doctor")
    try:
        channel = (await client.conversations_open(users=user))["channel"]["id"]
        posted = await client.chat_postMessage(
            channel=channel,
            text="A test by `cellbot doctor`. It deletes itself.",
            metadata=metadata_for(letter.marker),
        )
    except SlackError as error:
        advice = MEND_POSTING if dm_user else "To use your own DM, add --dm and your member ID."
        yield Finding(
            Health.FAULT if dm_user else Health.NOTE,
            "Read-back",
            f"Can't post to {user} ({error.code}). Not tried: a read-back, {IN_THE_THREAD}. {advice}",
        )
        return
    thread = _Thread(services, user, channel, posted["ts"])
    try:
        yield await _finding("Read-back", thread.read_back(letter), MEND_POSTING)
        yield (stream := await _finding("Stream", thread.stream(), MEND_STREAM))
        yield await _after(stream, "Edit", thread.edit_stream, MEND_BLOCKS)
        yield await _finding("Table", thread.post_table(), MEND_BLOCKS)
        yield (upload := await _finding("Upload", thread.upload(), MEND_UPLOAD))
        if services.slack.identity.lacks("files:read"):
            yield Finding(Health.NOTE, "Download", NO_FILES)
        else:
            yield await _after(upload, "Download", thread.download, MEND_DOWNLOAD)
    finally:
        deleted = await _finding("Deleting", thread.delete(), MEND_DELETING)
    yield deleted


async def _finding(subject: str, trial: Awaitable[str], mend: str) -> Finding:
    try:
        return Finding(Health.GOOD, subject, await trial)
    except SlackError as error:
        if error.code == UNKNOWN_METHOD:
            return Finding(Health.NOTE, subject, "Not tried: this Slack lacks a method that it needs.")
        cause = f"Slack answered {error.code}."
    except (SlackRequestError, aiohttp.ClientError, TimeoutError):
        cause = "The transfer broke off."
    except Refusal as refusal:
        cause = str(refusal)
    return Finding(Health.FAULT, subject, f"{cause} {mend}")


async def _after(needed: Finding, subject: str, trial: Callable[[], Awaitable[str]], mend: str) -> Finding:
    if needed.health is not Health.GOOD:
        return Finding(Health.NOTE, subject, f"Not tried, as the {needed.subject.lower()} didn't work.")
    return await _finding(subject, trial(), mend)


@dataclass(slots=True)
class _Thread:
    """Each trial says what it did, or raises."""

    services: Services
    user: str
    channel: str
    ts: str
    replies: set[str] = field(default_factory=set)
    stream_ts: str = ""
    file_id: str = ""

    async def read_back(self, letter: Letter) -> str:
        """Delivering exactly once rests on finding a post again by its metadata."""
        if not await Poster(self.services.slack, self.services.directory).find_copies(letter, self.channel):
            raise Refusal("A post was not found again by its metadata, so a crash can double a nudge.")
        return "A posted message was found again by its metadata."

    async def stream(self) -> str:
        slack = self.services.slack
        started = await slack.client.chat_startStream(
            channel=self.channel,
            thread_ts=self.ts,
            markdown_text="A stream, ",
            recipient_team_id=slack.identity.team_id,
            recipient_user_id=self.user,
        )
        self.stream_ts = ts = started["ts"]
        self.replies.add(ts)
        try:
            await slack.client.chat_appendStream(channel=self.channel, ts=ts, markdown_text="and its end.")
        finally:
            await slack.client.chat_stopStream(channel=self.channel, ts=ts)
        return "A stream was started, added to and stopped."

    async def edit_stream(self) -> str:
        await self.services.slack.client.chat_update(
            channel=self.channel, ts=self.stream_ts, parse="none", **ANSWER.arguments()
        )
        return "The stopped stream was edited into an answer in Markdown."

    async def post_table(self) -> str:
        posted = await self.services.slack.client.chat_postMessage(
            channel=self.channel, thread_ts=self.ts, **TABLE.arguments()
        )
        self.replies.add(posted["ts"])
        return "A table was posted."

    async def upload(self) -> str:
        uploaded = await self.services.slack.client.files_upload_v2(
            filename=FILE_NAME, file=FILE_CONTENT, channel=self.channel, thread_ts=self.ts
        )
        self.file_id = uploaded["files"][0]["id"]
        return "A file was uploaded and shared."

    async def download(self) -> str:
        slack = self.services.slack
        file = (await slack.client.files_info(file=self.file_id))["file"]
        if await download(slack, file) != FILE_CONTENT:
            raise Refusal("What came back is not the file that went up.")
        return "The file came back, byte for byte."

    async def delete(self) -> str:
        """Goes on past a failure, so that as little as possible is left."""
        slack = self.services.slack
        with suppress(SlackError):  # Only a look finds the file's message. Read-back names a failed look.
            thread = await slack.client.conversations_replies(channel=self.channel, ts=self.ts)
            self.replies |= {
                each["ts"] for each in thread["messages"] if each.get("user") == slack.identity.user_id
            }
        failure = None
        for ts in sorted({self.ts, *self.replies}, key=float, reverse=True):
            try:
                await slack.client.chat_delete(channel=self.channel, ts=ts)
            except SlackError as error:
                failure = error
        file = await self._delete_file() if self.file_id else ""
        if failure:
            raise failure
        return f"The test's messages were deleted. {file}".strip()

    async def _delete_file(self) -> str:
        """The bot itself deletes no file, so a failure is no fault."""
        try:
            await self.services.slack.client.files_delete(file=self.file_id)
        except SlackError as error:
            return f"The file {FILE_NAME} stays ({error.code})."
        return "So was its file."
