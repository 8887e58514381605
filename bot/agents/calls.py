"""Every call of a tool by an agent passes through `Calls.run`."""

import asyncio
import json
import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from mcp import types
from sqlmodel import Session

from bot.actions.results import UPLOADS
from bot.agents import results
from bot.agents.call_log import CallLog
from bot.agents.catalog import ASK, FOR_ASKING, KEY, WAIT
from bot.agents.request_keys import KeyTaken, RequestKey
from bot.agents.waiters import Waiters
from bot.conversation.tools.calls import Outcome
from bot.conversation.tools.catalog import perform
from bot.services import Services
from bot.slack.api import SlackError
from bot.slack.blocks import context
from bot.slack.letters import READY_MADE
from bot.slack.message import Message
from bot.slack.text import escape, whole_characters
from cells.actions.action import Action, In, Out
from cells.actions.agents import agent_cards
from cells.actions.agents.tokens import Agent, count_message, live_token
from cells.actions.agents.waiting import LONGEST_WAIT_SECONDS, WaitRequest
from cells.actions.lists import looking
from cells.actions.storm import panels
from cells.actions.tool_results import AWAITS_A_TAP, Data
from cells.actions.tools import tools
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.people.held_letters import hold
from cells.kit.errors import Refusal
from cells.kit.slots import working_for
from cells.kit.token_text import without_tokens
from storage.tables.hyperactive import Item
from storage.tables.storm import FrozenPanel, Panel

log = logging.getLogger(__name__)

OUR_FAULT = "Cellbot failed at that, and the fault is its own. Try again."
POSTS_A_MESSAGE: tuple[object, ...] = (agent_cards.ask, panels.start_panel, looking.send_due)


class Calls:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.waiters = Waiters(services)
        self._log = CallLog(services)

    async def run(self, agent: Agent, name: str, arguments: Mapping[str, Any]) -> types.CallToolResult:
        self._services.metrics.requests.labels("agent").inc()
        ending = "failed"
        try:
            with working_for((agent.team_id, agent.user_id)):
                data = await self._once(agent, name, _cleaned(arguments))
            ending = "awaits a tap" if data.get("outcome") == "awaits_tap" else "done"
        except asyncio.CancelledError:
            ending = "given up"
            raise
        except Refusal as refusal:
            ending = "refused"
            return _failure(str(refusal))
        except SlackError as error:
            return _failure(f"Slack didn't take that ({error.cause}).")
        except Exception:
            self._services.metrics.errors.inc()
            log.exception("An agent's call failed", extra={"tool": name})
            return _failure(OUR_FAULT)
        finally:
            self._log.note(agent, name, ending)
        text = json.dumps(data, ensure_ascii=False)
        return types.CallToolResult(content=[types.TextContent(text=text)], structured_content=data)

    async def _once(self, agent: Agent, name: str, arguments: dict[str, Any]) -> Data:
        given_key = arguments.pop(KEY, None)
        if agent.token.only_asks and (name not in FOR_ASKING or arguments.keys() - FOR_ASKING[name]):
            raise Refusal("This token can only ask its owner, and wait for or withdraw its own cards.")
        if name == WAIT.name:
            return await self._wait(agent, await WAIT.read(self._services.core, agent, arguments))
        if given_key is None:
            return await self._call(_Call(self._services, agent, None), name, arguments)
        key, read = RequestKey.of(agent, str(given_key), name, arguments), self._services.database.read
        try:
            return await read(key.find) or await self._call(
                _Call(self._services, agent, key), name, arguments
            )
        except (KeyTaken, Refusal):
            # A first try that ran beside this one may have done the deed, or used up a limit.
            if first := await read(key.find):
                return first
            raise

    async def _call(self, call: "_Call", name: str, arguments: dict[str, Any]) -> Data:
        is_to_a_teammate = name == ASK.name and "who" in arguments
        tool = tools(for_agents=not is_to_a_teammate)[name]
        if tool.action.agent_only:
            given = await tool.read(self._services.core, call.actor, arguments)
            return await call.act(tool.action, given, lambda card: Outcome("", private=results.card(card)))
        if tool.action in UPLOADS:
            await self._services.database.write(call.count_message)
        return await perform(call, tool, arguments)

    async def _wait(self, agent: Agent, given: WaitRequest) -> Data:
        core = self._services.core
        shown = await WAIT.action(core, agent, given)
        data = _data_of(Outcome("", private=results.card_or_panel(shown)))
        if data["status"] != "waiting" or not given.seconds:
            return data
        seconds = min(given.seconds, LONGEST_WAIT_SECONDS)
        if isinstance(shown, Receipt):
            has_ended = await self.waiters.wait(Item, shown.item.id, seconds)
        else:
            has_ended = await self.waiters.wait(Panel, shown.panel.id, seconds)
        if not has_ended:
            return data
        await core.database.read(live_token, agent, lock=False)
        return _data_of(Outcome("", private=results.card_or_panel(await WAIT.action(core, agent, given))))


@dataclass(frozen=True, slots=True)
class _Call:
    """As the chat model's `Call`, but gives the data back, and posts only what needs a tap."""

    services: Services
    actor: Agent
    key: RequestKey | None

    def in_context(self, panel: panels.NewPanel) -> panels.NewPanel:
        return panel

    async def act(self, action: Action[In, Out], given: In, outcome_of: Callable[[Out], Outcome]) -> Data:
        stored: list[Data] = []

        def record(session: Session, result: Out) -> None:
            if action in POSTS_A_MESSAGE and result:
                self.count_message(session)
            stored.append(self._store(session, outcome_of(result), result))

        result = await action(self.services.core, replace(self.actor, record=record), given)
        if stored:
            return stored[-1]
        outcome = outcome_of(result)
        if action is looking.show and isinstance(result, Receipt) and result.item.asked_by:
            if outcome.told == AWAITS_A_TAP:
                raise Refusal(f"#{result.item.number} is an agent's card: only the person can change it.")
            # Its answer is told in one way only, which tells a tap from typed words.
            card = agent_cards.OneCard(card=result.item.number)
            outcome = Outcome(
                "", private=results.card(await agent_cards.read_card(self.services.core, self.actor, card))
            )
        return await self.tell(outcome) if outcome.told == AWAITS_A_TAP else _data_of(outcome, result)

    async def tell(self, outcome: Outcome) -> Data:
        return await self.services.database.write(self._store, outcome)

    def count_message(self, session: Session) -> None:
        count_message(
            session, self.actor, self.services.clock(), self.services.settings.agents.messages_per_hour
        )

    def _store(self, session: Session, outcome: Outcome, result: object = None) -> Data:
        if outcome.told == AWAITS_A_TAP and outcome.card:
            self.count_message(session)
            lead = context(f"🤖 Your agent *{escape(self.actor.token.name)}* proposes this.")
            hold(
                session,
                self.actor,
                READY_MADE,
                Message(outcome.card.text, [lead, *outcome.card.blocks]).arguments(),
            )
        data = _data_of(outcome, result)
        if self.key:
            self.key.keep(session, data)
        return data


def _data_of(outcome: Outcome, result: object = None) -> Data:
    facts = outcome.private if isinstance(outcome.private, dict) else {}
    message = None if facts else outcome.private or outcome.told
    data = {"outcome": "awaits_tap" if outcome.told == AWAITS_A_TAP else "done", "message": message} | facts
    if isinstance(result, FrozenPanel):
        data["panel"] = result.id
    elif isinstance(result, Receipt) and "card" not in data:
        data["number"] = result.item.number
    return {name: value for name, value in data.items() if value is not None}


def _cleaned(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Without what is empty or can't be stored, and without any token, which a command may hold."""

    def clean(value: object) -> object:
        if isinstance(value, list):
            return [*map(clean, value)]
        return without_tokens(whole_characters(value).replace("\0", "")) if isinstance(value, str) else value

    return {name: clean(value) for name, value in arguments.items() if value not in (None, "")}


def _failure(cause: str) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=cause)], is_error=True)
