"""conversations.*: opening DMs, joining channels and reading them."""

import math
from collections import Counter

from bot.sandbox.api.arguments import Arguments
from bot.sandbox.directory import ChannelKind
from bot.sandbox.messages import Message
from bot.sandbox.wire import BOT_USER_ID, Json, SlackError
from bot.sandbox.workspace import Workspace

_LONGEST_PAGE = 999


def open_dm(workspace: Workspace, args: Arguments) -> Json:
    person = workspace.directory.person(args.required("users"))
    if person.id == BOT_USER_ID:
        raise SlackError("cannot_dm_bot")
    if person.deactivated:
        raise SlackError("user_disabled", f"{person.id} is deactivated")
    return {"channel": {"id": workspace.directory.channel_for_bot(person.dm_id).id}}


def info(workspace: Workspace, args: Arguments) -> Json:
    channel = workspace.directory.channel_for_bot(args.required("channel"))
    workspace.app.require(f"{channel.plural}:read")
    facts = {"is_member": channel.has_bot, "is_private": channel.kind is not ChannelKind.PUBLIC}
    return {"channel": {"id": channel.id, "name": channel.name, "is_ext_shared": channel.is_shared, **facts}}


def join(workspace: Workspace, args: Arguments) -> Json:
    channel = workspace.directory.channel_for_bot(args.required("channel"))
    if channel.kind is not ChannelKind.PUBLIC:
        raise SlackError("method_not_supported_for_channel_type", "only a public channel can be joined")
    workspace.directory.join(channel)
    warning = {"warning": "already_in_channel"} if channel.has_bot else {}
    return {
        "channel": {"id": channel.id, "name": channel.name, "is_channel": True, "is_member": True},
        **warning,
    }


def history(workspace: Workspace, args: Arguments) -> Json:
    everything = _readable(workspace, args)
    newest_first = [message for message in reversed(everything) if message.thread_ts is None]
    return _page(workspace, args, newest_first, everything)


def replies(workspace: Workspace, args: Arguments) -> Json:
    everything = _readable(workspace, args)
    ts = args.required("ts")
    thread = [message for message in everything if ts in (message.ts, message.thread_ts)]
    if not thread:
        raise SlackError("thread_not_found", f"no message has the ts {ts}")
    return _page(workspace, args, thread, everything)


def _readable(workspace: Workspace, args: Arguments) -> list[Message]:
    channel = workspace.directory.joined_channel(args.required("channel"))
    workspace.app.require(f"{channel.plural}:history")
    return workspace.messages.in_channel(channel.id)


def _page(workspace: Workspace, args: Arguments, listed: list[Message], everything: list[Message]) -> Json:
    oldest, latest = args.number("oldest", 0), args.number("latest", 0) or math.inf
    ends = (oldest, latest) if args.flag("inclusive") else ()
    listed = [each for each in listed if oldest < float(each.ts) < latest or float(each.ts) in ends]
    if cursor := args.text("cursor"):
        cursors = [_cursor(each) for each in listed]
        if cursor not in cursors:
            raise SlackError("invalid_cursor")
        listed = listed[cursors.index(cursor) :]
    limit = min(int(args.number("limit", 0)) or 100, _LONGEST_PAGE)
    reply_counts = Counter(each.thread_ts for each in everything)
    page = [workspace.to_wire(each) for each in listed[:limit]]
    for wire in page:
        if count := reply_counts[wire["ts"]]:
            wire |= {"thread_ts": wire["ts"], "reply_count": count}
        if not args.flag("include_all_metadata"):
            wire.pop("metadata", None)
    has_more = len(listed) > limit
    next_cursor = _cursor(listed[limit]) if has_more else ""
    return {"messages": page, "has_more": has_more, "response_metadata": {"next_cursor": next_cursor}}


def _cursor(message: Message) -> str:
    return f"next_ts:{message.ts}"
