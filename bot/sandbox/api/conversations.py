"""conversations.*: opening DMs, joining channels and reading them."""

import math
from collections import Counter

from bot.sandbox.api.arguments import ApiArguments
from bot.sandbox.api.paging import page_of
from bot.sandbox.directory import ChannelKind
from bot.sandbox.messages import SandboxMessage
from bot.sandbox.wire import BOT_USER_ID, ApiError, Json
from bot.sandbox.workspace import Workspace

_LONGEST_PAGE = 999
_LISTED_KINDS = {"public_channel": ChannelKind.PUBLIC, "private_channel": ChannelKind.PRIVATE}


def open_dm(workspace: Workspace, args: ApiArguments) -> Json:
    person = workspace.directory.person(args.required("users"))
    if person.id == BOT_USER_ID:
        raise ApiError("cannot_dm_bot")
    if person.deactivated:
        raise ApiError("user_disabled", f"{person.id} is deactivated")
    return {"channel": {"id": workspace.directory.channel_for_bot(person.dm_id).id}}


def info(workspace: Workspace, args: ApiArguments) -> Json:
    channel = workspace.directory.channel_for_bot(args.required("channel"))
    workspace.app.require(f"{channel.plural}:read")
    facts = {"is_member": channel.has_bot, "is_private": channel.kind is not ChannelKind.PUBLIC}
    facts |= {"is_archived": channel.is_archived, "is_ext_shared": channel.is_shared}
    facts |= {
        "is_im": channel.kind is ChannelKind.DIRECT,
        "is_mpim": channel.kind is ChannelKind.GROUP_DIRECT,
    }
    return {"channel": {"id": channel.id, "name": channel.name, **facts}}


def members(workspace: Workspace, args: ApiArguments) -> Json:
    channel = workspace.directory.channel_for_bot(args.required("channel"))
    workspace.app.require(f"{channel.plural}:read")
    return page_of("members", workspace.directory.members(channel), args)


def of_person(workspace: Workspace, args: ApiArguments) -> Json:
    directory, types = workspace.directory, (args.text("types") or "public_channel").split(",")
    kinds = [kind for name, kind in _LISTED_KINDS.items() if name in types]
    for kind in kinds:
        workspace.app.require(f"{kind}s:read")
    person = directory.person(args.text("user") or BOT_USER_ID)
    theirs = [
        {"id": each.id, "name": each.name, "is_archived": each.is_archived}
        for each in directory.channels.values()
        if each.kind in kinds
        and (each.has_bot or each.kind is ChannelKind.PUBLIC)
        and person.id in directory.members(each)
    ]
    return page_of("channels", theirs, args)


def join(workspace: Workspace, args: ApiArguments) -> Json:
    channel = workspace.directory.channel_for_bot(args.required("channel"))
    if channel.kind is not ChannelKind.PUBLIC:
        raise ApiError("method_not_supported_for_channel_type", "only a public channel can be joined")
    workspace.directory.join(channel)
    warning = {"warning": "already_in_channel"} if channel.has_bot else {}
    return {
        "channel": {"id": channel.id, "name": channel.name, "is_channel": True, "is_member": True},
        **warning,
    }


def history(workspace: Workspace, args: ApiArguments) -> Json:
    everything = _readable(workspace, args)
    newest_first = [message for message in reversed(everything) if message.thread_ts is None]
    return _page(workspace, args, newest_first, everything)


def replies(workspace: Workspace, args: ApiArguments) -> Json:
    everything = _readable(workspace, args)
    ts = args.required("ts")
    thread = [message for message in everything if ts in (message.ts, message.thread_ts)]
    if not thread:
        raise ApiError("thread_not_found", f"no message has the ts {ts}")
    return _page(workspace, args, thread, everything)


def _readable(workspace: Workspace, args: ApiArguments) -> list[SandboxMessage]:
    channel = workspace.directory.joined_channel(args.required("channel"))
    workspace.app.require(f"{channel.plural}:history")
    return workspace.messages.in_channel(channel.id)


def _page(
    workspace: Workspace, args: ApiArguments, listed: list[SandboxMessage], everything: list[SandboxMessage]
) -> Json:
    oldest, latest = args.number("oldest", 0), args.number("latest", 0) or math.inf
    ends = (oldest, latest) if args.flag("inclusive") else ()
    listed = [each for each in listed if oldest < float(each.ts) < latest or float(each.ts) in ends]
    if cursor := args.text("cursor"):
        cursors = [_cursor(each) for each in listed]
        if cursor not in cursors:
            raise ApiError("invalid_cursor")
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


def _cursor(message: SandboxMessage) -> str:
    return f"next_ts:{message.ts}"
