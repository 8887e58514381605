"""Who the bot is, who the people are, and when they are not to be disturbed."""

from bot.sandbox.api.arguments import ApiArguments
from bot.sandbox.api.paging import page_of
from bot.sandbox.directory import SandboxPerson
from bot.sandbox.wire import BOT_ID, BOT_USER_ID, TEAM_ID, TEAM_NAME, ApiError, Json
from bot.sandbox.workspace import Workspace

_PEOPLE_A_CALL = 50


def auth_test(workspace: Workspace, _args: ApiArguments) -> Json:
    return {
        "url": workspace.url,
        "team": TEAM_NAME,
        "team_id": TEAM_ID,
        "user": workspace.directory.person(BOT_USER_ID).handle,
        "user_id": BOT_USER_ID,
        "bot_id": BOT_ID,
        "is_enterprise_install": False,
    }


def users_info(workspace: Workspace, args: ApiArguments) -> Json:
    return {"user": _profile(workspace, workspace.directory.person(args.required("user")), args)}


def users_list(workspace: Workspace, args: ApiArguments) -> Json:
    page = page_of(
        "members", [each for each in workspace.directory.people.values() if each.team_id == TEAM_ID], args
    )
    return page | {"members": [_profile(workspace, person, args) for person in page["members"]]}


def usergroups_list(workspace: Workspace, args: ApiArguments) -> Json:
    return {
        "usergroups": [
            {"id": f"S0{handle.upper()}", "team_id": TEAM_ID, "handle": handle, "name": handle.title()}
            | ({"users": list(members)} if args.flag("include_users") else {})
            for handle, members in workspace.directory.user_groups.items()
        ]
    }


def _profile(workspace: Workspace, person: SandboxPerson, args: ApiArguments) -> Json:
    locale = {"locale": person.locale} if person.locale and args.flag("include_locale") else {}
    return person.to_wire(workspace.clock()) | locale


def dnd_info(workspace: Workspace, args: ApiArguments) -> Json:
    return workspace.directory.person(args.text("user") or BOT_USER_ID).dnd_status()


def dnd_team_info(workspace: Workspace, args: ApiArguments) -> Json:
    user_ids = args.required("users").split(",")
    if len(user_ids) > _PEOPLE_A_CALL:
        raise ApiError("too_many_users", f"dnd.teamInfo takes {_PEOPLE_A_CALL} people a call")
    people = workspace.directory.people
    return {"users": {user_id: people[user_id].dnd_status() for user_id in user_ids if user_id in people}}
