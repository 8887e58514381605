"""reactions.*: adding the bot's own, and reading the message that one is on."""

from bot.sandbox.api.arguments import ApiArguments
from bot.sandbox.messages import SandboxMessage
from bot.sandbox.wire import BOT_USER_ID, ApiError, Json
from bot.sandbox.workspace import Workspace


def add(workspace: Workspace, args: ApiArguments) -> Json:
    message, name = _message(workspace, args), args.required("name")
    if BOT_USER_ID in message.reactions.get(name, ()):
        raise ApiError("already_reacted")
    workspace.toggle_reaction(message, BOT_USER_ID, name)
    return {}


def get(workspace: Workspace, args: ApiArguments) -> Json:
    message = _message(workspace, args)
    return {"type": "message", "channel": message.channel, "message": workspace.to_wire(message)}


def _message(workspace: Workspace, args: ApiArguments) -> SandboxMessage:
    channel = workspace.directory.joined_channel(args.required("channel"))
    return workspace.messages.get(channel.id, args.required("timestamp"))
