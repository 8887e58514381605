"""The members of a user group. Slack has them only on paid plans, and their scope is optional."""

from bot.slack.api import Slack, SlackError
from cells.kit.errors import Refusal

CAUSES = {
    "missing_scope": "I need the `usergroups:read` scope to see who is in it, which an admin can add",
    "plan_upgrade_required": "Slack tells me who is in it only on a paid plan",
}


async def members_of_group(slack: Slack, said: str) -> tuple[str, ...] | None:
    """By its handle, its name or a decoded mention. None if there is no such group."""
    wanted = said.strip("@ ").removeprefix("subteam^").casefold()
    try:
        groups = (await slack.hurried.usergroups_list(include_users=True))["usergroups"]
    except SlackError as error:
        cause = CAUSES.get(error.code, f"Slack didn't say who is in it ({error.code})")
        raise Refusal(
            f"I don't know who {said[:40]} is. If that is a user group, {cause}. Mention the people with @."
        ) from error
    for key in ("id", "handle", "name"):
        if group := next((each for each in groups if (each.get(key) or "").casefold() == wanted), None):
            return tuple(group.get("users") or ())
    return None
