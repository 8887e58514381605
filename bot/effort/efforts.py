"""The effort of a turn in Slack, and adaptive's notices about it."""

import logging
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass
from datetime import datetime

from pydantic_ai.messages import ModelResponse

from bot.effort.caveats import model_caveat
from bot.effort.wording import adaptive_news
from bot.services import Services
from bot.slack.api import SlackError
from bot.slack.blocks import context
from bot.slack.message import Message
from bot.slack.text import escape
from cells.actions import effort
from cells.adaptive.history import PickEvent
from cells.effortless.choice import EffortChoice
from cells.effortless.tally import AnswerUsage
from cells.kit.actor import Actor
from cells.kit.chat_models.model import ChatModel
from cells.kit.chat_models.prices import Tokens
from cells.kit.effort import Effort

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class EffortOfTurn:
    services: Services
    actor: Actor
    channel: str
    thread_ts: str | None
    """None at the top of the person's DM."""
    key: str
    text: str
    written_at: datetime
    recent: str = ""
    has_same_prefix: bool = True

    async def choose(self, advised: Effort | None = None) -> EffortChoice:
        turn = self._turn.model_copy(update={"advised": advised})
        return await effort.choose_effort(self.services.core, self.actor, turn)

    async def think_harder(self, level: Effort) -> EffortChoice:
        again = effort.TurnAtEffort(turn=self._turn, effort=level)
        return await effort.think_harder(self.services.core, self.actor, again)

    async def model_wrote(
        self, chat: ChatModel, redone_at: Effort | None, responses: Sequence[ModelResponse]
    ) -> None:
        if not responses:
            return
        costs = [known for known in map(chat.cost, responses) if known is not None]
        cost = float(sum(costs)) if len(costs) == len(responses) else None
        used = effort.TokensUsed(
            conversation=self._turn.conversation,
            key=self.key,
            redone_at=redone_at,
            usage=AnswerUsage(chat.name, Tokens.of(responses), chat.prefix_tokens(responses[-1]), cost),
        )
        await effort.count_tokens(self.services.core, self.actor, used)

    async def tools_ran(self, level: Effort | None, errors: int) -> None:
        ran = effort.ToolErrors(turn=self._turn, effort=level, errors=errors)
        event = await effort.count_tool_errors(self.services.core, self.actor, ran)
        self.services.background.spawn(self._announce(event))

    @property
    def _turn(self) -> effort.ChatTurn:
        async def announce(scoring: Awaitable[PickEvent | None]) -> None:
            await self._announce(await scoring)

        return effort.ChatTurn(
            conversation=f"{self.channel}/{self.thread_ts}" if self.thread_ts else self.channel,
            is_dm=self.thread_ts is None,
            key=self.key,
            text=self.text,
            written_at=self.written_at,
            recent=self.recent,
            has_same_prefix=self.has_same_prefix,
            start_scoring=lambda scoring: self.services.background.spawn(announce(scoring)),
        )

    async def _announce(self, decision: PickEvent | None) -> None:
        core = self.services.core
        if decision is None or not core.adaptive.settings.notify:
            return
        news = escape(adaptive_news(decision, effortless_is_on=core.effortless.settings.enabled))
        if caveat := await model_caveat(core):
            news = f"{news} {caveat}"
        try:
            await self.services.slack.client.chat_postEphemeral(
                channel=self.channel,
                user=self.actor.user_id,
                thread_ts=self.thread_ts,
                **Message(news, [context(news)]).arguments(),
            )
        except SlackError as error:
            log.warning("adaptive's notice was not shown", extra={"error": error.code})
