"""The effort of a conversation's turn. This is where effortless and adaptive meet."""

import logging
from collections.abc import Collection
from dataclasses import dataclass

from sqlmodel import Session

from bot.effort.caveats import model_caveat
from bot.effort.wording import adaptive_news
from bot.services import Services
from bot.slack.api import SlackError
from bot.slack.blocks import context
from bot.slack.message import Message
from bot.slack.text import escape
from cells.adaptive.history import PickEvent
from cells.adaptive.scorer import Scorer
from cells.adaptive.sessions import Sessions
from cells.effortless import turn_efforts
from cells.effortless.chain import Chain
from cells.effortless.choice import USUAL_MODEL_DEFAULT, EffortChoice, Picker, Standing, choose
from cells.effortless.phrases import is_follow_up
from cells.kit.actor import Actor
from cells.kit.effort import Effort
from cells.kit.judges import JudgeFailure

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class EffortQuery:
    actor: Actor
    channel: str
    thread_ts: str | None
    """None at the top of the person's DM."""
    key: str
    """The same on every retry of this turn: the message's `ts`, say."""
    text: str
    recent: str = ""
    """The conversation so far, oldest first. Only its end is used, and only by effortless."""

    @property
    def conversation(self) -> str:
        return f"{self.channel}/{self.thread_ts}" if self.thread_ts else self.channel


class Efforts:
    def __init__(self, services: Services, chain: Chain, scorer: Scorer) -> None:
        self._services = services
        self._chain = chain
        self._scorer = scorer

    async def for_turn(self, turn: EffortQuery) -> EffortChoice:
        """Decided once and stored. It starts adaptive beside the turn, and no judge's failure escapes it."""
        database = self._services.database
        opened = await database.write(self._open, turn)
        if isinstance(opened, EffortChoice):
            return opened
        standing, turn_to_score = opened
        if turn_to_score is not None:
            self._services.background.spawn(self._score(turn, turn_to_score))
        return await self._record(turn, turn.key, await choose(self._chain, turn.text, turn.recent, standing))

    def rung_above(
        self, effort: Effort | None, admitted: Collection[Effort] = tuple(Effort)
    ) -> Effort | None:
        """The next rung that the model admits and the ceiling allows; None if it can think no harder."""
        present = (effort or USUAL_MODEL_DEFAULT).clamped_onto(admitted)
        if present is None:
            return None
        higher = list(Effort)[present.rung + 1 : self._chain.settings.effort_ceiling.rung + 1]
        return next((rung for rung in higher if rung in admitted), None)

    async def think_harder(self, turn: EffortQuery, effort: Effort) -> EffortChoice:
        """Logs that `turn` is answered again at `effort`, which a short follow-up then keeps."""
        choice = EffortChoice(effort.at_most(self._chain.settings.effort_ceiling), Picker.THINK_HARDER)
        return await self._record(turn, f"{turn.key}/{effort}", choice)

    async def tools_ran(self, turn: EffortQuery, effort: Effort | None, errors: int) -> None:
        """Call it once, at the end of a turn that used tools: repeated errors raise adaptive's pick."""
        count = self._sessions(turn).count_tool_errors
        decision = await self._services.database.write(
            count, errors, self.rung_above(effort), self._services.clock()
        )
        self._services.background.spawn(self._announce(turn, decision))

    def _open(self, session: Session, turn: EffortQuery) -> EffortChoice | tuple[Standing, int | None]:
        if decided := turn_efforts.choice_for_turn(session, turn.actor, turn.conversation, turn.key):
            return decided
        opening = self._sessions(turn).open_turn(
            session,
            self._services.clock(),
            is_dm=turn.thread_ts is None,
            is_follow_up=is_follow_up(turn.text),
        )
        starts_on_default = opening.is_new_session and opening.default
        # The turn before stands in for a verdict. With no verdict ever to end it, it would last for good.
        passes_on = self._chain.settings.enabled and not starts_on_default
        previous = turn_efforts.last_effort(session, turn.actor, turn.conversation) if passes_on else None
        standing = Standing(
            turn_efforts.hand_pick(session, turn.actor), previous, opening.pick, opening.default
        )
        return standing, opening.turn_to_score

    async def _record(self, turn: EffortQuery, key: str, choice: EffortChoice) -> EffortChoice:
        now = self._services.clock()
        return await self._services.database.write(
            turn_efforts.record, turn.actor, turn.conversation, key, turn.text, choice, now
        )

    async def _score(self, turn: EffortQuery, number: int) -> None:
        database, clock, sessions = self._services.database, self._services.clock, self._sessions(turn)
        try:
            score = await self._scorer.score(turn.text)
        except JudgeFailure as failure:
            decision = await database.write(sessions.fail, turn.text, failure.explanation, clock())
        else:
            decision = await database.write(sessions.land, number, turn.text, score, clock())
        await self._announce(turn, decision)

    async def _announce(self, turn: EffortQuery, decision: PickEvent | None) -> None:
        if decision is None or not self._scorer.settings.notify:
            return
        news = escape(adaptive_news(decision, effortless_is_on=self._chain.settings.enabled))
        if caveat := await model_caveat(self._services.models):
            news = f"{news} {caveat}"
        try:
            await self._services.slack.client.chat_postEphemeral(
                channel=turn.channel,
                user=turn.actor.user_id,
                thread_ts=turn.thread_ts,
                **Message(news, [context(news)]).arguments(),
            )
        except SlackError as error:
            log.warning("adaptive's notice was not shown", extra={"error": error.code})

    def _sessions(self, turn: EffortQuery) -> Sessions:
        return Sessions(self._scorer.settings, turn.actor, turn.conversation)
