"""Calls each chat model as the bot would."""

import asyncio

from pydantic_ai.direct import model_request, model_request_stream
from pydantic_ai.messages import InstructionPart, ModelRequest, ToolReturnPart
from pydantic_ai.models import ModelRequestParameters

from bot.conversation import prompts
from bot.conversation.exchange import has_small_window
from bot.conversation.replies import shortfall, usable
from bot.conversation.steps import Steps
from bot.conversation.tools.catalog import DEFINITIONS, MAIN_DEFINITIONS
from bot.doctor.findings import Finding, Health
from cells.kit.chat_models import ChatModels
from cells.kit.chat_models.failures import is_too_long, refuses_tools
from cells.kit.chat_models.model import ChatModel
from cells.kit.effort import Effort
from cells.kit.errors import Refusal

MODEL_SECONDS = 120
PANEL_MODEL_TOKENS = 256
EFFORT = Effort.LOW
PLAIN_QUESTION = "Answer with the one word: ready"
TOOL_QUESTION = "Call ha_list, and then tell me in one line how many items I have."
TOOL_RESULT = "There are no open items."


async def check_models(models: ChatModels) -> list[Finding]:
    """The first that the settings name holds the conversations, if `model` is set."""
    return await asyncio.gather(
        *(
            _check_model(models, name, converses=bool(models.settings.model) and index == 0)
            for index, name in enumerate(models.named)
        )
    )


async def _check_model(models: ChatModels, name: str, *, converses: bool) -> Finding:
    try:
        chat = await models.open(name)
    except Refusal as refusal:
        return Finding(Health.FAULT, name, str(refusal))
    try:
        async with asyncio.timeout(MODEL_SECONDS):
            return await (_converse(chat) if converses else _ask_plainly(chat))
    except Exception as error:
        return Finding(Health.FAULT, name, " ".join(chat.describe(error)))


async def _ask_plainly(chat: ChatModel) -> Finding:
    """As a panel does."""
    await model_request(
        chat.model,
        [ModelRequest.user_text_prompt(PLAIN_QUESTION)],
        model_settings=chat.request_settings(max_tokens=PANEL_MODEL_TOKENS),
    )
    return Finding(Health.GOOD, chat.name, "It answered one plain call, with no tools, stream or effort.")


async def _converse(chat: ChatModel) -> Finding:
    """No tool is run: each call is given the same result."""
    chat, has_tools = await chat.sized(), True
    try:
        steps = await _round(chat, _asking(TOOL_QUESTION))
    except Exception as error:
        if is_too_long(error) or not refuses_tools(error):
            raise
        has_tools = False
        steps = await _round(chat, _asking(PLAIN_QUESTION), has_tools=False)
    if steps.next_call:
        while call := steps.next_call:
            steps = steps.with_result(ToolReturnPart(call.tool_name, TOOL_RESULT, call.tool_call_id))
        steps = await _round(chat, steps)
    if problem := shortfall(steps, chat.name):
        return Finding(Health.FAULT, chat.name, problem)

    level = EFFORT.clamped_onto(chat.efforts)
    effort = f"at the effort {level}" if level else "with no effort, as it is sent none"
    answered = f"It answered a streamed call {effort}."
    if chat.served_window and chat.context_window:
        answered += f" Its server gives it a window of {chat.context_window:,} tokens."
    if not has_tools:
        return Finding(Health.NOTE, chat.name, f"{answered} It refuses tools, so it can't file or look up.")
    if not steps.results:
        return Finding(
            Health.NOTE, chat.name, f"{answered} It took the tools, but called none when asked to."
        )
    return Finding(Health.GOOD, chat.name, f"{answered} It called a tool, and took the result.")


def _asking(question: str) -> Steps:
    return Steps((ModelRequest.user_text_prompt(question),))


async def _round(chat: ChatModel, steps: Steps, *, has_tools: bool = True) -> Steps:
    instructions = prompts.instructions(is_dm=True) if has_tools else prompts.WITHOUT_TOOLS
    parameters = ModelRequestParameters(
        function_tools=list(MAIN_DEFINITIONS if has_small_window(chat) else DEFINITIONS) if has_tools else [],
        instruction_parts=[InstructionPart(instructions)],
    )
    async with model_request_stream(
        chat.model,
        list(steps.messages),
        model_settings=chat.request_settings(EFFORT),
        model_request_parameters=parameters,
    ) as stream:
        async for _ in stream:
            pass
        return steps.then(usable(stream.get()))
