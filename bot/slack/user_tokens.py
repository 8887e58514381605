"""A post made with a person's user token carries an app's `bot_id`, and is theirs all the same."""

from bot.slack.api import Slack, SlackError
from bot.slack.content import SlackObject

NO_SUCH_USER = ("user_not_found", "user_not_visible")


class UserTokenPosts:
    """Only the writer's profile tells such a post from a bot's own. Nothing of the profile is stored."""

    def __init__(self, slack: Slack) -> None:
        self._slack = slack
        self._is_person: dict[str, bool] = {}

    async def as_typed(self, message: SlackObject) -> SlackObject:
        """Without `bot_id`, if a person wrote it. Slack is asked once about each writer."""
        user = message.get("user")
        if not message.get("bot_id") or not user or user == self._slack.identity.user_id:
            return message
        if user not in self._is_person:
            self._is_person[user] = await self._ask(user)
        return {**message, "bot_id": None} if self._is_person[user] else message

    async def _ask(self, user: str) -> bool:
        try:
            profile = (await self._slack.hurried.users_info(user=user))["user"]
        except SlackError as error:
            if error.code in NO_SUCH_USER:
                return False
            raise
        return not profile.get("is_bot")
