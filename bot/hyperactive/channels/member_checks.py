"""Whether somebody who votes or answers is still in the channel."""

from bot.slack.channels import require_open_to
from bot.slack.requests import Request
from cells.kit.errors import Refusal


class MemberChecks:
    def __init__(self) -> None:
        self._last_members: dict[str, frozenset[str]] = {}

    async def require(self, request: Request, channel: str) -> None:
        """When more answer at once than Slack lets us check, the last check of that channel stands."""
        slack, last = request.slack, self._last_members
        if request.actor.user_id in last.get(channel, ()) and not slack.pacer.spare_turns(
            "conversations.info"
        ):
            return
        try:
            last[channel] = (await require_open_to(slack.hurried, request.actor, channel)).members
        except Refusal:
            last.pop(channel, None)
            raise
