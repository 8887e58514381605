"""`/storm`."""

import re
from dataclasses import dataclass, replace

from bot.slack.blocks import actions, button, context, fields, section
from bot.slack.commands import CommandTable, Subcommand
from bot.slack.declared import OPERATORS_SETTINGS, subcommand_for
from bot.slack.grammar import Takes, as_id, parse_arguments
from bot.slack.message import Message, notice
from bot.slack.requests import Command, Request, Tap
from bot.slack.text import escape, link
from bot.storm.ids import ActionId, read_token
from bot.storm.list_view import panels_message
from bot.storm.panel_view import panel_message
from bot.storm.threads import permalink
from cells.actions.core import Core
from cells.actions.storm.panels import (
    NewPanel,
    OnePanel,
    PanelRange,
    list_panels,
    show_panel,
    start_panel,
    stop_panel,
)
from cells.kit.errors import Refusal
from cells.storm.panels.request import PanelRequest, Seat, split_lineup

AN_ID = r"#?\d+[.,:]?"
FLAGS = {
    "seat": Takes.TEXT,
    "lineup": Takes.WORD,
    "judge": Takes.WORD,
    "source": Takes.WORD,
    "deep": Takes.NOTHING,
    "rank": Takes.NOTHING,
}
SPACED_LINEUP = re.compile(r"(?<=[-—–]lineup[= ])\s*[^\s,]+(?:\s*,\s*[^\s,—–-][^\s,]*)+", re.IGNORECASE)
EXAMPLE = '/storm Should we ship on Friday? --seat "operations: the rollback" --seat "support: the queue"'


def read_request(text: str) -> PanelRequest:
    arguments = parse_arguments(SPACED_LINEUP.sub(lambda models: "".join(models[0].split()), text), FLAGS)
    return PanelRequest(
        question=arguments.text,
        seats=tuple(map(Seat.parse, arguments.all("seat"))),
        lineup=split_lineup(",".join(arguments.all("lineup"))),
        judge=arguments.one("judge"),
        links=tuple(arguments.all("source")),
        deep=arguments.has("deep"),
        rank=arguments.has("rank"),
    )


@dataclass(frozen=True, slots=True)
class StormCommands:
    core: Core

    def table(self) -> CommandTable:
        status = "The lineup of the next panel, and a form to start one. It asks no model."
        return CommandTable(
            "/storm",
            "puts a question to a panel of models. A judge weighs their reports, and you decide.",
            bare=Subcommand("", "", status, self._status, why_no_action=OPERATORS_SETTINGS),
            free_text=Subcommand(
                "",
                'QUESTION [--seat "NAME: BRIEF"]... [--lineup A,B] [--judge M] [--source URL]... [--deep]'
                " [--rank]",
                "Start a panel here.",
                self._ask,
                action=start_panel.name,
            ),
            subcommands=[
                Subcommand(
                    "status", "", "The same as /storm alone.", self._status, why_no_action=OPERATORS_SETTINGS
                ),
                subcommand_for(list_panels, "", self._list, name="list"),
                subcommand_for(show_panel, "ID", self._show, fits=AN_ID, name="show"),
                subcommand_for(stop_panel, "ID", self._stop, fits=AN_ID, name="stop"),
            ],
            footnote=f"For example: `{EXAMPLE}`",
        )

    async def show_tapped(self, tap: Tap) -> Message:
        return await self._shown(tap, read_token(tap.value)[0])

    async def list_tapped(self, tap: Tap) -> None:
        await tap.replace(await self._listed(tap, int(tap.value)))

    async def _ask(self, command: Command, text: str) -> None:
        await start_panel(self.core, command.actor, NewPanel.of(read_request(text), channel=command.channel))

    async def _status(self, _command: Command, _text: str) -> Message:
        panels, reader = self.core.panels, self.core.gatherer.reader
        lineup, judge = escape("\n".join(panels.lineup())), escape(panels.judge())
        search = "Each question also goes to web search." if reader.can_search else "Web search is off."
        limits = (
            f"Up to {panels.settings.max_tokens:,} tokens a call, and "
            f"{panels.models.settings.daily_model_calls:,} calls a person a day."
        )
        blocks = [
            section(
                "*The next panel*\nEvery seat answers on every model. The judge reads the reports blind."
            ),
            fields(f"*Lineup*\n{lineup}", f"*Judge*\n{judge}"),
            context(f"{limits} {search}"),
            actions(button("Ask a panel", ActionId.OPEN_FORM, style="primary")),
        ]
        return Message(f"The next panel runs on {lineup}, judged by {judge}.", blocks)

    async def _list(self, command: Command, _text: str) -> Message:
        return await self._listed(command, 0)

    async def _listed(self, request: Request, offset: int) -> Message:
        page = await list_panels(self.core, request.actor, PanelRange(offset=offset))
        return panels_message(page, offset)

    async def _show(self, command: Command, text: str) -> Message:
        return await self._shown(command, _panel_id("show", text))

    async def _shown(self, request: Request, panel_id: int) -> Message:
        record = await show_panel(self.core, request.actor, OnePanel(panel=panel_id))
        message = panel_message(record)
        if url := await permalink(request.slack, record.panel):
            return replace(message, blocks=[*message.blocks, context(link(url, "Open its thread"))])
        return message

    async def _stop(self, command: Command, text: str) -> Message:
        panel_id = _panel_id("stop", text)
        if await stop_panel(self.core, command.actor, OnePanel(panel=panel_id)):
            return notice(f"Stopped panel #{panel_id}. Its finished reports are kept.")
        return notice(f"Panel #{panel_id} has ended already.")


def _panel_id(subcommand: str, text: str) -> int:
    panel_id = as_id(text)
    if panel_id is None:
        raise Refusal(f"Which panel? Write `/storm {subcommand} ID`; `/storm list` shows the ids.")
    return panel_id
