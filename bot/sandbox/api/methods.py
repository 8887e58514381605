"""Every method that the sandbox has, with its scope and its rate."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.sandbox.api import chat, conversations, files, people, views
from bot.sandbox.api.arguments import Arguments
from bot.sandbox.wire import APP_ID, Json
from bot.sandbox.workspace import Workspace


@dataclass(frozen=True, slots=True)
class Method:
    run: Callable[[Workspace, Arguments], Json]
    scope: str | None = None
    per_minute: int | None = None
    takes_app_token: bool = False


def _open_connection(workspace: Workspace, _args: Arguments) -> Json:
    ticket = workspace.sockets.tickets.issue(None)
    return {"url": f"ws{workspace.url.removeprefix('http')}link?ticket={ticket}&app_id={APP_ID}"}


METHODS = {
    "apps.connections.open": Method(_open_connection, takes_app_token=True),
    "auth.test": Method(people.auth_test),
    "blocks.validate": Method(views.validate, per_minute=50),
    "chat.appendStream": Method(chat.append_stream, "chat:write", 100),
    "chat.delete": Method(chat.delete, "chat:write", 50),
    "chat.getPermalink": Method(chat.get_permalink, per_minute=300),
    "chat.postEphemeral": Method(chat.post_ephemeral, "chat:write", 100),
    "chat.postMessage": Method(chat.post_message, "chat:write", 400),
    "chat.startStream": Method(chat.start_stream, "chat:write", 20),
    "chat.stopStream": Method(chat.stop_stream, "chat:write", 20),
    "chat.update": Method(chat.update, "chat:write", 50),
    # These two need the history scope of the kind of channel that they read.
    "conversations.history": Method(conversations.history, per_minute=50),
    "conversations.replies": Method(conversations.replies, per_minute=50),
    "conversations.info": Method(conversations.info, per_minute=50),  # needs that kind's read scope
    "conversations.join": Method(conversations.join, "channels:join", 50),
    "conversations.members": Method(conversations.members, per_minute=100),  # as `info`
    "conversations.open": Method(conversations.open_dm, "im:write", 50),
    "dnd.info": Method(people.dnd_info, "dnd:read", 50),
    "dnd.teamInfo": Method(people.dnd_team_info, "dnd:read", 20),
    "files.completeUploadExternal": Method(files.complete_upload, "files:write", 100),
    "files.delete": Method(files.delete, "files:write", 50),
    "files.getUploadURLExternal": Method(files.get_upload_url, "files:write", 100),
    "files.info": Method(files.info, "files:read", 100),
    "users.conversations": Method(conversations.of_person, per_minute=50),
    "users.info": Method(people.users_info, "users:read", 100),
    "views.open": Method(views.open_modal, per_minute=100),
    "views.publish": Method(views.publish, per_minute=100),
    "views.push": Method(views.push, per_minute=100),
    "views.update": Method(views.update, per_minute=100),
}
