"""Replies that need no channel membership: through a response URL, or inside a command's acknowledgement."""

from bot.sandbox.api.arguments import ApiArguments
from bot.sandbox.api.content import with_content, with_metadata
from bot.sandbox.messages import SandboxMessage
from bot.sandbox.tickets import ReplyTarget
from bot.sandbox.wire import BOT_USER_ID, ApiError
from bot.sandbox.workspace import Workspace


def respond(workspace: Workspace, target: ReplyTarget, args: ApiArguments) -> None:
    source = workspace.messages.find(target.channel, target.source_ts) if target.source_ts else None
    if args.flag("delete_original"):
        if source:
            workspace.delete(source)
        if not args.text("text") and not args.has("blocks"):
            return
    # After a tap, Slack replaces the tapped message unless it is told not to.
    elif target.source_ts and (args.flag("replace_original") or not args.has("replace_original")):
        if source is None:
            raise ApiError("message_not_found", "the message to replace is gone")
        workspace.edit(source, with_content(source, args, workspace.files))
        return
    only_for = None if args.text("response_type") == "in_channel" else target.user
    thread_ts = None if only_for else args.text("thread_ts") or None  # Only a public reply can be threaded.
    draft = SandboxMessage(target.channel, BOT_USER_ID, "", thread_ts=thread_ts, only_for=only_for)
    workspace.post(with_metadata(with_content(draft, args, workspace.files), args)[0])
