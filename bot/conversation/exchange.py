"""The rounds of one turn: ask the model, run its tools, ask again. Each step is stored as it ends."""

import asyncio
import logging
import sys
from dataclasses import dataclass, field, replace
from itertools import cycle
from typing import Any

from pydantic_ai.direct import model_request_stream
from pydantic_ai.messages import InstructionPart, ModelMessage, ModelResponse
from pydantic_ai.models import ModelRequestParameters, StreamedResponse
from sqlmodel import Session

from bot.conversation import prompts
from bot.conversation.draft import Draft
from bot.conversation.material import with_material
from bot.conversation.names import Names
from bot.conversation.replies import Length, shortfall, stopped, usable
from bot.conversation.steps import Steps
from bot.conversation.thread import Thread, read_thread
from bot.conversation.tools.calls import Call
from bot.conversation.tools.catalog import (
    DEFINITIONS,
    MAIN_DEFINITIONS,
    TOKENS_OF_THE_OTHER_TOOLS,
    cause_of,
    run_tool,
)
from bot.services import Services
from cells.actions.lists.looking import list_due
from cells.kit import allowance
from cells.kit.actor import Actor
from cells.kit.chat_models.failures import is_too_long, refuses_tools
from cells.kit.chat_models.model import ChatModel
from cells.kit.chat_models.ollama import PromptTooLong, message_tokens
from cells.kit.chat_models.tokens import count_tokens
from cells.kit.effort import Effort
from cells.kit.errors import Refusal
from cells.kit.metering import calling_for
from storage import conversations, inbox
from storage.tables.conversation import Turn

log = logging.getLogger(__name__)

MOST_ROUNDS = 8
READING_PAUSES = (*[0] * 9, 0.005)
"""In seconds, one after each chunk. With none, a fast stream starves the other turns."""
LONGEST_HISTORY = 48_000
"""In characters."""
TOKENS_FOR_INSTRUCTIONS_AND_MAIN_TOOLS = 3000
TOKENS_FOR_INSTRUCTIONS_AND_TOOLS = TOKENS_FOR_INSTRUCTIONS_AND_MAIN_TOOLS + TOKENS_OF_THE_OTHER_TOOLS
SMALLEST_WINDOW_FOR_ALL_TOOLS = TOKENS_FOR_INSTRUCTIONS_AND_TOOLS + 2500
HISTORY_CHARACTERS_PER_SPARE_TOKEN = 2
"""About half of the window: the rest is for the message, the tools' results and the answer."""
LEAST_MATERIAL_TOKENS = 400


def has_small_window(chat: ChatModel) -> bool:
    return 0 < (chat.context_window or 0) < SMALLEST_WINDOW_FOR_ALL_TOOLS


@dataclass(slots=True)
class Exchange:
    services: Services
    actor: Actor
    turn: Turn
    chat: ChatModel
    draft: Draft
    steps: Steps
    history: Steps = field(default_factory=Steps)
    thread: Thread = field(default_factory=Thread)
    has_tools: bool = True
    """Until the model refuses them. Each turn offers them anew, as a refusal costs nothing."""
    has_dropped_history: bool = False
    is_message_too_long: bool = False
    """Such a message is kept out of the history, where it would push out the rest."""
    names: Names = field(init=False)

    def __post_init__(self) -> None:
        self.names = Names(self.services.directory)

    async def recall(self) -> None:
        self.chat = await self.chat.sized()
        self.thread = await read_thread(self.services, self.turn)
        await self._recall(self._history_budget)

    async def hand_to(self, other: ChatModel) -> bool:
        """Has another model answer, unless that would cut the history, which is then lost for good."""
        if other.name == self.chat.name:
            return True
        handed = replace(self, chat=await other.sized())
        recalled = self.history.size + self.thread.size
        spare = handed._spare_tokens * HISTORY_CHARACTERS_PER_SPARE_TOKEN
        is_smaller = 0 < (handed.chat.context_window or 0) < (self.chat.context_window or sys.maxsize)
        if is_smaller and recalled + self.steps.size > spare:
            return False
        self.chat = handed.chat
        return True

    async def run(self, effort: Effort | None) -> str:
        """Goes on from the last stored step. Gives what kept the answer from being whole, if anything."""
        due = await list_due(self.services.core, self.actor, prompts.DUE_NAMED + 1) if self.turn.is_dm else []
        tail = prompts.due_notice(due)
        if not self.steps.responses and self.steps.materials[0].starts_at is None:
            self.steps = await with_material(self.services.core, self.turn, self.steps, self._material_tokens)
        if self.steps.next_call:  # After a crash, the names that the model was shown are learnt again.
            await self._messages(tail)
        while not self.steps.is_answered:
            if call := self.steps.next_call:
                materials = (*self.history.materials, *self.steps.materials)
                self.steps = await run_tool(
                    Call(self.services, self.actor, self.turn, self.steps, call, materials, self.names)
                )
            elif self.steps.repeats_a_failure:
                cause = cause_of(self.steps.results[-1]) if self.turn.is_dm else ""
                return f"I stopped, because the model kept trying an action that failed. {cause}".strip()
            elif len(self.steps.responses) >= MOST_ROUNDS:
                return f"I stopped after {MOST_ROUNDS} rounds of tools. Tell me if I should go on."
            elif problem := await self._round(effort, tail):
                return problem
        self.draft.text = self.steps.text
        return shortfall(self.steps, self.chat.name)

    @property
    def has_small_window(self) -> bool:
        return has_small_window(self.chat)

    @property
    def _spare_tokens(self) -> int:
        small = self.has_small_window
        taken = TOKENS_FOR_INSTRUCTIONS_AND_MAIN_TOOLS if small else TOKENS_FOR_INSTRUCTIONS_AND_TOOLS
        return max(0, (self.chat.context_window or 0) - taken)

    @property
    def _history_budget(self) -> int:
        if not self.chat.context_window:
            return LONGEST_HISTORY
        return min(LONGEST_HISTORY, self._spare_tokens * HISTORY_CHARACTERS_PER_SPARE_TOKEN)

    @property
    def _material_tokens(self) -> int:
        """At most a third of what the window has to spare."""
        most, window = self.services.settings.storm.source_tokens, self.chat.context_window
        if not window:
            return most
        return min(most, max(LEAST_MATERIAL_TOKENS, self._spare_tokens // 3))

    async def _messages(self, tail: str) -> list[ModelMessage]:
        tail = "\n\n".join(filter(None, [self.thread.notice, tail]))
        messages = (*self.history.messages, *self.steps.with_tail(tail).messages)
        return [await self.names.named(message) for message in messages]

    async def _round(self, effort: Effort | None, tail: str) -> str:
        services = self.services
        self.draft.text = self.steps.text
        try:
            await services.database.write(self._spend_a_call)
        except Refusal as refusal:
            return str(refusal)
        try:
            with calling_for("chat"):
                response = await self._ask(effort, tail)
        except Exception as error:
            if self._may_fit_with_less(error):
                await self._recall((self.history.size + self.thread.size) // 2)
                return ""
            self.is_message_too_long = is_too_long(error) and not self.steps.responses
            log.warning("A model call failed", extra={"turn": self.turn.id, "error": type(error).__name__})
            return " ".join(self.chat.describe(error))
        self.steps = self.steps.then(usable(response))
        await services.database.write(self._store)
        return ""

    def _spend_a_call(self, session: Session) -> None:
        inbox.hold(session, self.turn)  # A message that was deleted meanwhile goes to no model.
        allowance.spend(session, self.actor, 1, self.services.clock(), self.services.settings)

    def _may_fit_with_less(self, error: Exception) -> bool:
        """History is dropped for good, so not for a message that is known to be too long by itself."""
        if not (is_too_long(error) and (self.history.messages or self.thread.lines)):
            return False
        recalled = message_tokens(self.history.messages) + count_tokens(self.thread.notice)
        return not isinstance(error, PromptTooLong) or error.excess <= recalled

    async def _ask(self, effort: Effort | None, tail: str) -> ModelResponse:
        try:
            return await self._stream(effort, tail)
        except Exception as error:
            has_begun = self.steps.responses or self.draft.text
            if not self.has_tools or has_begun or is_too_long(error) or not refuses_tools(error):
                raise
        self.has_tools = False
        return await self._stream(effort, tail)

    async def _stream(self, effort: Effort | None, tail: str) -> ModelResponse:
        instructions = (
            prompts.instructions(is_dm=self.turn.is_dm) if self.has_tools else prompts.WITHOUT_TOOLS
        )
        tools = list(MAIN_DEFINITIONS if self.has_small_window else DEFINITIONS)
        parameters = ModelRequestParameters(
            function_tools=tools if self.has_tools else [],
            instruction_parts=[InstructionPart(instructions)],
        )
        settings = self.chat.request_settings(effort)
        if self.chat.endpoint.vendor == "anthropic":
            settings["cache"] = True  # The others cache a prefix without being asked.
        messages = await self._messages(tail)
        async with model_request_stream(
            self.chat.model, messages, model_settings=settings, model_request_parameters=parameters
        ) as stream:
            return await self._read(stream)

    async def _read(self, stream: StreamedResponse) -> ModelResponse:
        length = Length(answer=len(self.steps.text))
        pauses = cycle(READING_PAUSES)
        with self.draft.following(lambda: self.steps.then(stream.get()).text):
            async for event in stream:
                length.add(event)
                if length.is_past_limit:
                    return stopped(stream.get())
                await asyncio.sleep(next(pauses))
        return stream.get()

    async def _recall(self, budget: int) -> None:
        """The thread may take most of `budget`, but a follow-up needs the answer before it too."""
        self.thread = self.thread.within(budget * 2 // 3)
        database, left = self.services.database, budget - self.thread.size
        kept, has_dropped = await database.write(self._history_within, left)
        self.history = Steps.load(kept)
        self.has_dropped_history |= has_dropped

    def _history_within(self, session: Session, budget: int) -> tuple[list[Any], bool]:
        whole = conversations.history_before(session, self.turn, sys.maxsize)
        kept = conversations.history_before(session, self.turn, budget)
        return kept, len(kept) < len(whole)

    def _store(self, session: Session) -> None:
        inbox.hold(session, self.turn).steps = self.steps.dump()
