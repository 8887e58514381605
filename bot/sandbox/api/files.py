"""files.*: the three steps of an upload, and downloads."""

import json
from dataclasses import replace

from aiohttp import web

from bot.sandbox.api.arguments import ApiArguments
from bot.sandbox.api.chat import destination
from bot.sandbox.blockkit.surfaces import accept_blocks
from bot.sandbox.files import SandboxFile
from bot.sandbox.messages import SandboxMessage
from bot.sandbox.wire import BOT_USER_ID, ApiError, Json, new_id
from bot.sandbox.workspace import Workspace


def get_upload_url(workspace: Workspace, args: ApiArguments) -> Json:
    name = args.required("filename")
    if args.number("length", 0) < 1:
        raise ApiError("invalid_arguments", "length must be at least 1")
    file = SandboxFile(new_id("F"), name, name, BOT_USER_ID, b"")
    workspace.files.reserved[file.id] = file
    return {"file_id": file.id, "upload_url": f"{workspace.url}upload/{file.id}"}


async def receive_upload(workspace: Workspace, request: web.Request) -> web.Response:
    content = await request.read()
    file = workspace.files.reserved.get(request.match_info["id"])
    if file is None:
        raise web.HTTPNotFound
    workspace.files.reserved[file.id] = replace(file, content=content)
    return web.Response(text=f"OK - {len(content)}")


def complete_upload(workspace: Workspace, args: ApiArguments) -> Json:
    args.required("files")
    titles = {each["id"]: each.get("title") for each in args.parsed("files")}
    reserved = workspace.files.reserved
    if not all(file_id in reserved and reserved[file_id].content for file_id in titles):
        raise ApiError("file_not_found", "a file was not uploaded, or is completed already")
    channel_ids = [each for each in (args.text("channel_id") or args.text("channels")).split(",") if each]
    shares = [_share(workspace, args, channel_id, list(titles)) for channel_id in channel_ids]
    uploaded = [reserved.pop(file_id) for file_id in titles]
    files = [workspace.files.add(replace(file, title=titles[file.id] or file.name)) for file in uploaded]
    for share in shares:
        workspace.post(share)
    return {"files": [file.to_wire(workspace.url) for file in files]}


def delete(workspace: Workspace, args: ApiArguments) -> Json:
    """The messages that shared the file stay, without it."""
    file = workspace.files.get(args.required("file"))
    if file.user != BOT_USER_ID:
        raise ApiError("cant_delete_file", "the file is not the bot's")
    directory = workspace.directory
    for channel_id in {*directory.channels, *(person.dm_id for person in directory.people.values())}:
        for message in workspace.messages.in_channel(channel_id):
            if file.id in (shared := message.file_ids or []):
                workspace.messages.put(
                    replace(message, file_ids=[each for each in shared if each != file.id])
                )
    workspace.files.remove(file)
    return {}


def info(workspace: Workspace, args: ApiArguments) -> Json:
    return {"file": workspace.files.get(args.required("file")).to_wire(workspace.url)}


async def download_private(workspace: Workspace, request: web.Request) -> web.Response:
    """`url_private`. Like Slack, it answers a missing token or scope with a sign-in page, not an error."""
    app, origin = workspace.app, workspace.files.origin_url
    if origin and origin != f"http://{request.host}":
        raise web.HTTPFound(f"{origin}{request.rel_url}")
    if request.headers.get("Authorization") != f"Bearer {app.bot_token}" or "files:read" not in app.scopes:
        return web.Response(
            text="<!DOCTYPE html><title>Sign in</title>Sign in first.", content_type="text/html"
        )
    return await download(workspace, request)


async def download(workspace: Workspace, request: web.Request) -> web.Response:
    try:
        file = workspace.files.get(request.match_info["id"])
    except ApiError as error:
        raise web.HTTPNotFound from error
    headers = {"Content-Disposition": "inline" if file.is_image else "attachment"}
    content_type = "text/html" if file.is_canvas else file.mimetype
    return web.Response(body=file.content, content_type=content_type, headers=headers)


def _share(workspace: Workspace, args: ApiArguments, channel_id: str, file_ids: list[str]) -> SandboxMessage:
    if channel_id in workspace.directory.people:
        raise ApiError("invalid_arguments", "channel_id must be a conversation's id, not a user's")
    channel = workspace.directory.joined_channel(destination(workspace, channel_id).id)
    comment = args.text("initial_comment")
    blocks = [] if comment else accept_blocks(args.parsed("blocks") or [], workspace.files)
    thread_ts = args.text("thread_ts") or None
    return SandboxMessage(channel.id, BOT_USER_ID, comment, json.dumps(blocks), thread_ts, file_ids=file_ids)
