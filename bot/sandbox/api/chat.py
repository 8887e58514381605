"""chat.*: posting, changing and streaming messages."""

import json
import time
from dataclasses import replace

from bot.sandbox.api.arguments import ApiArguments
from bot.sandbox.api.content import with_content, with_metadata
from bot.sandbox.blockkit.surfaces import accept_blocks
from bot.sandbox.directory import ChannelKind, SandboxChannel
from bot.sandbox.messages import SandboxMessage
from bot.sandbox.wire import BOT_USER_ID, TEAM_ID, ApiError, Json
from bot.sandbox.workspace import Workspace

_UPDATED_BYTES = 4_000
_STREAMED_TEXT = 12_000
_STREAM_SECONDS = 300


def destination(workspace: Workspace, channel_id: str) -> SandboxChannel:
    """Where a post to `channel_id` lands, if the bot may post there. A user's id stands for their DM."""
    directory = workspace.directory
    person = directory.people.get(channel_id)
    channel = directory.channel_for_bot(person.dm_id if person else channel_id)
    if channel.is_archived:
        raise ApiError("is_archived", f"#{channel.name} is archived")
    if any(directory.people[user_id].deactivated for user_id in channel.people):
        raise ApiError("is_archived", f"the person in {channel.id} is deactivated")
    return channel if "chat:write.public" in workspace.app.scopes else directory.joined_channel(channel.id)


def post_message(workspace: Workspace, args: ApiArguments) -> Json:
    draft, warning = with_metadata(with_content(_draft(workspace, args), args, workspace.files), args)
    return _reply(workspace, workspace.post(draft)) | warning


def post_ephemeral(workspace: Workspace, args: ApiArguments) -> Json:
    draft = with_content(_draft(workspace, args), args, workspace.files)
    person = workspace.directory.person(args.required("user"))
    if person.deactivated or not workspace.directory.channel(draft.channel).admits(person.id):
        raise ApiError("user_not_in_channel", f"{person.id} is not in {draft.channel}")
    return {"message_ts": workspace.post(replace(draft, only_for=person.id)).ts}


def update(workspace: Workspace, args: ApiArguments) -> Json:
    old = _own_message(workspace, args, "cant_update_message")
    if old.is_streaming:
        raise ApiError("streaming_state_conflict", "the message is still being streamed")
    if len(args.text("text").encode(errors="replace")) > _UPDATED_BYTES:
        raise ApiError("msg_too_long", f"chat.update takes {_UPDATED_BYTES} bytes of text")
    new, warning = with_metadata(with_content(old, args, workspace.files), args)
    return _reply(workspace, workspace.edit(old, new)) | {"text": new.text} | warning


def delete(workspace: Workspace, args: ApiArguments) -> Json:
    message = _own_message(workspace, args, "cant_delete_message")
    workspace.delete(message)
    return {"channel": message.channel, "ts": message.ts}


def get_permalink(workspace: Workspace, args: ApiArguments) -> Json:
    channel = workspace.directory.channel_for_bot(args.required("channel"))
    message = workspace.messages.get(channel.id, args.required("message_ts"))
    link = f"{workspace.url}archives/{channel.id}/p{message.ts.replace('.', '')}"
    thread = f"?thread_ts={message.thread_ts}&cid={channel.id}" if message.thread_ts else ""
    return {"channel": channel.id, "permalink": link + thread}


def start_stream(workspace: Workspace, args: ApiArguments) -> Json:
    draft = _draft(workspace, args)
    if workspace.messages.find(draft.channel, args.required("thread_ts")) is None:
        raise ApiError("invalid_thread_ts", "a stream must reply to a message")
    if workspace.directory.channel(draft.channel).kind is not ChannelKind.DIRECT:
        for name in ("recipient_team_id", "recipient_user_id"):
            if not args.text(name):
                raise ApiError(f"missing_{name}", f"a stream in a channel needs {name}")
        recipient = workspace.directory.person(args.text("recipient_user_id"))
        if args.text("recipient_team_id") != recipient.team_id:
            raise ApiError("user_not_found", f"{recipient.id} is of the team {recipient.team_id}")
        draft = replace(draft, streamed_to=recipient.id)
    draft = replace(_appended(draft, args), streaming_until=time.time() + _STREAM_SECONDS)
    message = workspace.post(draft)
    return {"channel": message.channel, "ts": message.ts}


def append_stream(workspace: Workspace, args: ApiArguments) -> Json:
    if not args.has("chunks"):
        args.required("markdown_text")
    message = workspace.messages.put(_appended(_streaming_message(workspace, args), args))
    return {"channel": message.channel, "ts": message.ts}


def stop_stream(workspace: Workspace, args: ApiArguments) -> Json:
    old = _streaming_message(workspace, args)
    if old.streamed_to and workspace.directory.person(old.streamed_to).team_id != TEAM_ID:
        raise ApiError("user_not_found", "the stream is for somebody of another organisation")
    new, warning = with_metadata(_appended(old, args), args)
    blocks = accept_blocks([*new.blocks, *(args.parsed("blocks") or [])], workspace.files)
    new = replace(new, blocks_json=json.dumps(blocks), streaming_until=0)
    return _reply(workspace, workspace.edit(old, new)) | warning


def _draft(workspace: Workspace, args: ApiArguments) -> SandboxMessage:
    channel = destination(workspace, args.required("channel"))
    return SandboxMessage(channel.id, BOT_USER_ID, "", thread_ts=args.text("thread_ts") or None)


def _reply(workspace: Workspace, message: SandboxMessage) -> Json:
    return {"channel": message.channel, "ts": message.ts, "message": workspace.to_wire(message)}


def _own_message(workspace: Workspace, args: ApiArguments, error: str) -> SandboxMessage:
    channel = workspace.directory.channel_for_bot(args.required("channel"))
    message = workspace.messages.get(channel.id, args.required("ts"))
    if message.user != BOT_USER_ID:
        raise ApiError(error, "the message is not the bot's")
    return message


def _streaming_message(workspace: Workspace, args: ApiArguments) -> SandboxMessage:
    message = _own_message(workspace, args, "message_not_owned_by_app")
    if not message.is_streaming:
        raise ApiError("message_not_in_streaming_state", "the stream was stopped, or has expired")
    return message


def _appended(message: SandboxMessage, args: ApiArguments) -> SandboxMessage:
    chunks = args.parsed("chunks") or []
    if any(chunk.get("type") != "markdown_text" for chunk in chunks):
        raise ApiError("invalid_chunks", "the sandbox streams only markdown_text chunks")
    text = message.text + args.text("markdown_text") + "".join(chunk["text"] for chunk in chunks)
    if len(text) > _STREAMED_TEXT:
        raise ApiError("msg_too_long", f"a streamed message holds {_STREAMED_TEXT} characters")
    blocks = [{"type": "markdown", "block_id": "+stream", "text": text}] if text else []
    return replace(message, text=text, blocks_json=json.dumps(blocks))
