"""Every method that the sandbox has, with its scope and its rate."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.sandbox.api import chat, conversations, files, people, reactions, views
from bot.sandbox.api.arguments import ApiArguments
from bot.sandbox.wire import APP_ID, Json
from bot.sandbox.workspace import Workspace


@dataclass(frozen=True, slots=True)
class ApiMethod:
    run: Callable[[Workspace, ApiArguments], Json]
    scope: str | None = None
    per_minute: int | None = None
    takes_app_token: bool = False


def _open_connection(workspace: Workspace, _args: ApiArguments) -> Json:
    ticket = workspace.sockets.tickets.issue(None)
    return {"url": f"ws{workspace.url.removeprefix('http')}link?ticket={ticket}&app_id={APP_ID}"}


METHODS = {
    "apps.connections.open": ApiMethod(_open_connection, takes_app_token=True),
    "auth.test": ApiMethod(people.auth_test),
    "blocks.validate": ApiMethod(views.validate, per_minute=50),
    "chat.appendStream": ApiMethod(chat.append_stream, "chat:write", 100),
    "chat.delete": ApiMethod(chat.delete, "chat:write", 50),
    "chat.getPermalink": ApiMethod(chat.get_permalink, per_minute=300),
    "chat.postEphemeral": ApiMethod(chat.post_ephemeral, "chat:write", 100),
    "chat.postMessage": ApiMethod(chat.post_message, "chat:write", 400),
    "chat.startStream": ApiMethod(chat.start_stream, "chat:write", 20),
    "chat.stopStream": ApiMethod(chat.stop_stream, "chat:write", 20),
    "chat.update": ApiMethod(chat.update, "chat:write", 50),
    # These two need the history scope of the kind of channel that they read.
    "conversations.history": ApiMethod(conversations.history, per_minute=50),
    "conversations.replies": ApiMethod(conversations.replies, per_minute=50),
    "conversations.info": ApiMethod(conversations.info, per_minute=50),  # needs that kind's read scope
    "conversations.join": ApiMethod(conversations.join, "channels:join", 50),
    "conversations.members": ApiMethod(conversations.members, per_minute=100),  # as `info`
    "conversations.open": ApiMethod(conversations.open_dm, "im:write", 50),
    "dnd.info": ApiMethod(people.dnd_info, "dnd:read", 50),
    "dnd.teamInfo": ApiMethod(people.dnd_team_info, "dnd:read", 20),
    "files.completeUploadExternal": ApiMethod(files.complete_upload, "files:write", 100),
    "files.delete": ApiMethod(files.delete, "files:write", 50),
    "files.getUploadURLExternal": ApiMethod(files.get_upload_url, "files:write", 100),
    "files.info": ApiMethod(files.info, "files:read", 100),
    "reactions.add": ApiMethod(reactions.add, "reactions:write", 50),
    "reactions.get": ApiMethod(reactions.get, "reactions:read", 50),
    "usergroups.list": ApiMethod(people.usergroups_list, "usergroups:read", 20),
    "users.conversations": ApiMethod(conversations.of_person, per_minute=50),
    "users.info": ApiMethod(people.users_info, "users:read", 100),
    "users.list": ApiMethod(people.users_list, "users:read", 20),
    "views.open": ApiMethod(views.open_modal, per_minute=100),
    "views.publish": ApiMethod(views.publish, per_minute=100),
    "views.push": ApiMethod(views.push, per_minute=100),
    "views.update": ApiMethod(views.update, per_minute=100),
}
