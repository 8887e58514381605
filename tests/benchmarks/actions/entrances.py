"""The ways in. Each lists what it could try for an action, and turns one of those into an act to measure."""

import json
import re
from contextlib import suppress
from functools import partial
from random import Random

from sqlmodel import select

from bot.actions.proposal_view import proposal_message
from bot.sandbox.api.arguments import ApiArguments
from bot.sandbox.api.responses import respond
from bot.sandbox.tickets import ReplyTarget
from cells.actions.proposals.store import propose
from cells.actions.tools import Tool, tools
from storage.tables.conversation import Proposal
from tests.benchmarks.actions.inputs import A_REPEAT, A_TIME, TITLE
from tests.support.waiting import eventually
from tests.support.workspace import GENERAL
from training.tagger.wordings import ACTIONS, expanded, parsed, wordings

SENTENCES_TRIED = 6
INTENTS = {name: intent for intent in ACTIONS for name in (intent, intent.replace("_", ""))}
INTENTS |= {"comment": "write", "raise": "talking_point"}
SPANS = {
    "item": TITLE.removeprefix("the "),
    "title": f"review {TITLE}",
    "person": "Ben",
    "channel": "#general",
    "time": A_TIME,
    "repeat": A_REPEAT,
}


class NoWayIn(Exception):
    """Says why."""


class Entrance:
    async def has_run(self, stage, action):
        return action.name in stage.bot.calls.names


class Command(Entrance):
    def ways(self, stage, action, arguments):
        """A subcommand may have a grammar of its own, so the fields are tried in several orders."""
        slots = [f"{{{name}}}" for name in arguments]
        flags = [slot if at == 0 else f"--{slot[1:-1]} {slot}" for at, slot in enumerate(slots)]
        orders = [slots, flags, slots[::-1], ["1", *slots[::-1]], ["new", *slots], slots[:1], []]
        ways = [
            " ".join(filter(None, [table.name, row.name, *order]))
            for table in stage.bot.commands.values()
            for row in table.rows()
            if row.action == action.name
            for order in (orders if row.arguments else [[]])
        ]
        if not ways:
            raise NoWayIn("it has no subcommand of its own")
        return list(dict.fromkeys(ways))

    async def act(self, stage, action, arguments, way):
        values = {name: ", ".join(v) if isinstance(v, list) else v for name, v in arguments.items()}
        channel = GENERAL if "channel" in arguments and "{channel}" not in way else None
        return partial(
            _answered, stage, stage.ada.command, way.format_map(values), channel=channel, wait=False
        )

    async def has_run(self, stage, action):
        return stage.ada.modal or await _is_met(stage, action)


class Words(Entrance):
    def ways(self, stage, action, arguments):
        """The tagger's own wordings, about the item that is acted on."""
        intent = INTENTS.get(action.name)
        if intent is None:
            raise NoWayIn("the tagger has no examples of it")
        chance, found = Random(action.name), {}
        for wording in wordings(intent, held_out=False) * 2:
            wish, *more = parsed(expanded(wording, chance), intent).wishes
            labels = [piece.label for piece in wish.pieces if piece.label]
            spans = SPANS | ({"item": "deck"} if "words" in arguments and "item" not in arguments else {})
            text = "".join(spans.get(piece.label, piece.text) for piece in wish.pieces)
            if not more and len(labels) == len(set(labels)):
                names_no_item = bool({"item", "words"} & {*arguments}) and "item" not in labels
                found[text] = (names_no_item, abs(len(labels) - len(arguments)))
        return sorted(found, key=found.get)[:SENTENCES_TRIED]

    async def act(self, stage, action, arguments, way):
        async def say():
            with suppress(AssertionError):
                await stage.ada.ask(way, timeout=5)

        return say

    async def has_run(self, stage, action):
        return await _is_met(stage, action)


class Button(Entrance):
    """The item's own button if it has one for the action, and else that of a proposal."""

    def ways(self, stage, action, arguments):
        return [action.name.replace("_", " "), ""] if "item" in arguments else [""]

    async def act(self, stage, action, arguments, way):
        if way:
            shown = await stage.ada.command(f"/hyperactive show {arguments['item']}")
            labels = [label for label in shown.buttons if re.search(rf"\b{way}\b", label, re.I)]
        else:
            call = action.on(await stage.read(action, arguments))
            message = proposal_message(await stage.change(propose, [(call,)]))
            target = ReplyTarget(stage.ada.id, stage.ada.dm)
            respond(
                stage.firm.sandbox.workspace,
                target,
                ApiArguments(json.loads(json.dumps(message.arguments()))),
            )
            shown = stage.ada.messages()[-1]
            labels = shown.buttons
        if not labels:
            raise NoWayIn("it has no button")
        return partial(_answered, stage, stage.ada.tap, shown, labels[0], near="", wait=False)


class Mcp(Entrance):
    def ways(self, stage, action, arguments):
        if tools(for_agents=True).get(Tool(action).name) != Tool(action):
            raise NoWayIn("agents have no such tool")
        return [Tool(action).name]

    async def act(self, stage, action, arguments, way):
        body = {
            "jsonrpc": "2.0",
            "id": 1,
            "method": "tools/call",
            "params": {"name": way, "arguments": arguments},
        }
        headers = stage.agent.headers | {"Accept": "application/json, text/event-stream"}

        async def call():
            async with stage.http.post(stage.agent.url, json=body, headers=headers) as reply:
                result = (await reply.json())["result"]
            if result.get("isError"):
                stage.bot.calls.refusal = result["content"][0]["text"]
            else:
                stage.bot.calls.names.add(action.name)

        return call


async def _is_met(stage, action):
    """It ran or was proposed. A question may be answered without the declared function."""

    def proposed(ctx):
        stored = ctx.session.exec(select(Proposal.choices))
        return {call["action"] for choices in stored for choice in choices for call in choice}

    reached = stage.bot.calls.names | await stage.look(proposed)
    replies = " ".join(shown.text for shown in stage.ada.messages())
    is_answered = replies and not reached and not re.search(":warning:|No chat model", replies)
    return action.name in reached or (action.only_reads and is_answered)


async def _answered(stage, act, *arguments, **options):
    """Does it, and waits for the bot to show something, or at least to run an action."""
    changes = stage.firm.sandbox.workspace.changes
    mark = changes.revision
    await act(*arguments, **options)
    with suppress(AssertionError):
        await eventually(lambda: changes.revision > mark or stage.bot.calls.names, timeout=5)


ENTRANCES = {"command": Command(), "words": Words(), "button": Button(), "mcp": Mcp()}
