"""Takes a turn from the inbox to an answer in the outbox."""

import asyncio
from dataclasses import dataclass, field, replace

from pydantic_ai.messages import ModelRequest
from sqlmodel import Session

from bot.actions.proposal_view import proposal_message
from bot.conversation import direct, prompts
from bot.conversation.answers import TurnAnswer, queue_answer, queue_privately, was_tapped
from bot.conversation.check_in_answers import preview_answer
from bot.conversation.draft import Draft
from bot.conversation.exchange import Exchange
from bot.conversation.steps import Steps
from bot.conversation.tools.calls import SENT_PRIVATELY, asides_of
from bot.effort.efforts import EffortOfTurn
from bot.effort.wording import quiet_line
from bot.hyperactive.language.reply_view import GREETING
from bot.hyperactive.notes.turns import answer_with_preview, asks_for_preview, holds_notes
from bot.services import Services
from bot.slack.content import before_forwards
from bot.slack.markdown import markdown_messages
from bot.slack.message import Message
from bot.slack.refusals import OUR_FAULT
from bot.storm.threads import answer_for_panel
from bot.welcome.help_view import HelpPages
from cells.actions.action import Caller
from cells.actions.effort import rung_above
from cells.actions.proposals.proposing import propose_sentence
from cells.actions.replies import Proposed
from cells.actions.routing import SkillName, load_skill
from cells.actions.running import note_shown
from cells.hyperactive.language.stated import KINDS
from cells.kit.actor import Actor
from cells.kit.allowance import refuse_outsider
from cells.kit.effort import Effort
from cells.kit.errors import Refusal, refuse_if_longer
from storage import conversations, inbox
from storage.audit import was_erased_since
from storage.lease import LeaseLost
from storage.tables.conversation import Turn

MAX_MESSAGE = 12_000
MOST_ATTEMPTS = 8
NO_ANSWER = "(No answer.)"
"""Stands in the history for a turn that failed. A small model would repeat the error's words as its own."""
FEWER_TOOLS = "Main tools only: the model's window is small"
NO_TOOLS = "No tools: this model refused them, so use /hyperactive for your items"
LEFT_OUT = "Earlier messages left out: they no longer fit"


@dataclass(frozen=True, slots=True)
class Ending:
    answer: TurnAnswer
    steps: Steps = field(default_factory=Steps)
    draft_ts: str | None = None
    may_propose: bool = False
    """Whether to offer to file what the message states."""
    has_answer: bool = False
    """Whether the model came to a last word."""


@dataclass(frozen=True, slots=True)
class Responder:
    services: Services

    async def answer(self, turn: Turn) -> None:
        """Safe to call again after a crash at any point: it goes on from what is stored."""
        services = self.services
        ending: Ending | None
        if turn.attempts > MOST_ATTEMPTS:
            ending = Ending(TurnAnswer(problem=OUR_FAULT), draft_ts=await Draft(services, turn).stop())
        else:
            try:
                ending = await self._reply_to(await services.directory.actor(turn.owner_id), turn)
            except Refusal as refusal:
                draft_ts = await Draft(services, turn).stop()
                ending = Ending(TurnAnswer(problem=str(refusal)), draft_ts=draft_ts, may_propose=True)
        if ending and not (
            ending.may_propose and not was_tapped(turn) and await self._close_with_proposal(turn, ending)
        ):
            await services.database.write(self._close, turn, ending, None)

    async def _close_with_proposal(self, turn: Turn, ending: Ending) -> bool:
        """False, and the turn stays open, if the message states nothing to file."""

        def close(session: Session, proposed: Proposed) -> None:
            self._close(session, turn, ending, proposal_message(proposed))

        writer = Caller(turn.team_id, turn.owner_id, record=close)
        return bool(
            await propose_sentence(self.services.core, writer, before_forwards(turn.text), turn.created_at)
        )

    async def _reply_to(self, actor: Actor, turn: Turn) -> Ending | None:
        """None if it needed no model, and the turn is closed."""
        if await answer_for_panel(self.services, actor, turn):
            return Ending(TurnAnswer())
        if not (was_tapped(turn) or turn.steps) and await preview_answer(self.services, actor, turn):
            return None
        if not (was_tapped(turn) or turn.steps) and await holds_notes(self.services, turn):
            await answer_with_preview(self.services, actor, turn)
            return None
        refuse_if_longer(turn.text, MAX_MESSAGE, "That message")
        if not turn.text:
            return Ending(TurnAnswer(markdown_messages(GREETING)))
        services = self.services
        if page := HelpPages.of(services).asked_for_in(turn.text):
            return Ending(TurnAnswer([page]))
        reading = None if was_tapped(turn) else await direct.read_turn(services, actor, turn)
        if reading and not turn.steps:
            if asks_for_preview(services, turn, reading):
                await answer_with_preview(services, actor, turn)
                return None
            if not services.settings.model or (direct.needs_no_model(reading) and not turn.files):
                await direct.answer_directly(services, actor, turn, reading)
                return None
            await note_shown(services.core, actor, None)  # "That" now means something that the model says.
        refuse_outsider(actor, services.settings)  # At once: a judge of effort may cost money too.
        chat = await services.models.open()
        steps = Steps.load(turn.steps) if turn.steps else await self._first_step(actor, turn)
        draft = Draft(services, turn)
        try:
            ending = await self._converse(Exchange(services, actor, turn, chat, draft, steps))
        except (LeaseLost, Refusal):
            # No other process takes over a turn that was deleted, so its stream is ours to end.
            if await services.database.read(was_erased_since, (turn.team_id, turn.owner_id), turn.created_at):
                await draft.stop()
            raise
        states_an_item = reading and reading.actions.intersection(KINDS)
        return ending if states_an_item else replace(ending, may_propose=False)

    async def _first_step(self, actor: Actor, turn: Turn) -> Steps:
        text = turn.text
        if turn.skill:
            prose = await load_skill(self.services.core, actor, SkillName(name=turn.skill))
            text = prompts.with_skill(text, turn.skill, prose)
        writer = await self.services.directory.person(turn.owner_id)
        prompt = prompts.prompt(text, writer, turn.created_at, is_dm=turn.is_dm)
        return Steps((ModelRequest.user_text_prompt(prompt),))

    async def _converse(self, exchange: Exchange) -> Ending:
        turn, draft, settings = exchange.turn, exchange.draft, self.services.settings.effortless
        await exchange.recall()
        actor, recent = exchange.actor, exchange.history.transcript
        effort = EffortOfTurn(
            self.services,
            actor,
            turn.channel,
            turn.thread_ts,
            turn.key,
            turn.text,
            turn.created_at,
            recent,
            not exchange.has_dropped_history,
        )
        earlier = len(exchange.steps.responses)
        given = Effort(turn.effort) if turn.effort else None
        redone_at = given if turn.redoes_id else None
        async with draft.showing():
            choice = await (effort.think_harder(redone_at) if redone_at else effort.choose(advised=given))
            meant = await self.services.models.open(settings.model_for(choice.effort))
            is_handed = await exchange.hand_to(meant)
            problem = await exchange.run(choice.effort)
        draft_ts, steps, chat = await draft.finish(), exchange.steps, exchange.chat
        await effort.model_wrote(chat, redone_at, steps.responses[earlier:])
        if steps.results and not turn.redoes_id:
            errors = sum(result.metadata["failed"] for result in steps.results)
            await effort.tools_ran(choice.effort, errors)

        skill = [f"Skill: {turn.skill}"] if turn.skill else []
        asides = asides_of(steps) if exchange.has_tools else [NO_TOOLS]
        asides += [FEWER_TOOLS] if exchange.has_tools and exchange.has_small_window else []
        left_out = [LEFT_OUT] if exchange.has_dropped_history or exchange.thread.has_gap else []
        unread = [f"Thread not read: {exchange.thread.fault}"] if exchange.thread.fault else []
        picked = quiet_line(choice, chat.efforts, chat.name if settings.has_models_by_effort else "")
        unfit = [] if is_handed else [f"The conversation is too long for {meant.name}"]
        line = " · ".join([picked, *unfit, *skill, *asides, *left_out, *unread])
        has_answer = steps.is_answered and bool(draft.text)
        harder = (
            rung_above(self.services.core, choice.effort, chat.efforts, chat.name) if has_answer else None
        )
        body = await asyncio.to_thread(markdown_messages, draft.text)
        whole = steps.ended_with(draft.text or (NO_ANSWER if problem else "(Done.)"))
        return Ending(
            TurnAnswer(body, problem, line if draft.text or steps.results else "", harder),
            Steps() if exchange.is_message_too_long else whole,
            draft_ts,
            may_propose=not any(result.tool_name.startswith("ha_") for result in steps.results),
            has_answer=has_answer,
        )

    def _close(self, session: Session, claimed: Turn, ending: Ending, proposal: Message | None) -> None:
        turn = inbox.hold(session, claimed)
        answer = ending.answer
        if proposal and not turn.is_dm:
            answer = replace(answer, quiet_line=" · ".join(filter(None, [answer.quiet_line, SENT_PRIVATELY])))
        queue_answer(session, turn, answer.messages(turn), ending.draft_ts)
        if proposal:
            queue_privately(session, turn, proposal)
        if ending.has_answer or not turn.redoes_id:
            conversations.remember(session, turn, ending.steps.dump())
        if answer.problem and was_tapped(turn):
            turn.key = f"{turn.key}/failed-{turn.id}"  # The key is what makes a button work only once.
        inbox.close(turn)
