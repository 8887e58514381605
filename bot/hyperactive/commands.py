"""`/hyperactive` and its subcommands."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from bot.hyperactive import typed
from bot.hyperactive.confirmation import confirmation, preferences_confirmation, undo_confirmation
from bot.hyperactive.overview_view import OVERVIEW_ROWS, overview_message
from bot.hyperactive.pulse_view import why_message
from bot.hyperactive.typed import Change, NeedsPicker, Unfiled
from bot.slack.commands import CommandTable, Run, Subcommand
from bot.slack.directory import Directory
from bot.slack.grammar import first_word, unquoted
from bot.slack.message import Message, notice
from bot.slack.requests import Command
from bot.slack.text import counted, mentioned_user
from cells.hyperactive import cards, digest, editing, preferences, progress
from cells.hyperactive.context import PersonContext
from cells.hyperactive.entries import Receipt, show
from cells.hyperactive.overview import overview
from cells.hyperactive.pulse import request_pulse
from cells.hyperactive.service import Hyperactive
from cells.hyperactive.undo import undo
from cells.hyperactive.vocabulary import ChangeKind
from cells.hyperactive.when import UnreadableWhen, WhenReader
from cells.kit.errors import Refusal

OnUnreadable: TypeAlias = Callable[[Command, Unfiled, UnreadableWhen], Awaitable[Message | None]]
Parse: TypeAlias = Callable[[WhenReader, str], Change]

NAME = "/hyperactive"
FOOTNOTE = (
    "WHEN is in your own time zone: `friday`, `tomorrow at 3`, `in 2h`, `march 3`, `every weekday at 9`. "
    "Items are numbered like #12, and only you see yours."
)
_A_GOAL = re.compile(r"(?:goal\s+)?#?(\d+)", re.I)


@dataclass(frozen=True, slots=True)
class Commands:
    cell: Hyperactive
    directory: Directory
    on_unreadable: OnUnreadable

    def table(self, extra: Sequence[Subcommand] = ()) -> CommandTable:
        return CommandTable(
            NAME,
            "keeps your goals, promises and decisions, and speaks up when they are due.",
            Subcommand("", "", "Your goals, cards, promises and schedule", self._overview),
            [*self._filing(), *self._responding(), *self._pulse(), *extra],
            footnote=FOOTNOTE,
        )

    def _filing(self) -> list[Subcommand]:
        return [
            self._changing(
                "promise",
                "TEXT [--due WHEN] [--to WHO] [--goal N]",
                "File a promise; WHEN may stand in the text",
                typed.promise,
            ),
            self._changing(
                "goal",
                "HORIZON TITLE [--parent N] [--follow-up WHEN] [--why TEXT]",
                "Set a goal for a day, week, month, quarter or year",
                typed.goal,
            ),
            self._changing("followup", "GOAL WHEN TEXT", "Check in on a goal", typed.follow_up, "follow-up"),
            self._changing(
                "decide", "TEXT [--revisit WHEN] [--goal N] [--why TEXT]", "Record a decision", typed.decide
            ),
            _with_arguments(
                "ask",
                "[@WHO] QUESTION [--options A,B,C] [--recommend A] "
                "[--stakes low|money|public|irreversible] [--goal N]",
                "Put a card to yourself or a teammate",
                self._ask,
            ),
        ]

    def _responding(self) -> list[Subcommand]:
        return [
            self._changing(
                "done", "COMMITMENT", "Close a promise or goal, by number or words", _whole(progress.done)
            ),
            self._changing("answer", "CARD OPTION", "Answer a card", _on_item(cards.answer, "an option")),
            self._changing("decision", "ID keep|revise [new choice]", "Revisit a decision", typed.decision),
            self._changing("snooze", "ID WHEN", "Put off the next reminder", typed.snooze),
            self._changing("note", "ID TEXT", "Note some progress", _on_item(progress.add_note, "the note")),
            self._changing(
                "move", "ID GOAL", "Move an item to another goal", _on_item(editing.move, "a goal")
            ),
            self._changing("drop", "ID", "Give an item up", _whole(progress.drop)),
            Subcommand("list", "", "All that is open", self._overview, ("status",)),
            _with_arguments("show", "ID", "One item, with all its buttons", self._show),
            Subcommand("undo", "[ID]", "Take back the last change", self._undo),
        ]

    def _pulse(self) -> list[Subcommand]:
        return [
            Subcommand("due", "", "Run my pulse now, whatever the hour", self._due),
            Subcommand("why", "", "Why I last spoke", self._why),
            Subcommand("pause", "[WHEN | #GOAL]", "Hold all my DMs, or silence one goal", self._pause),
            Subcommand("resume", "[#GOAL]", "End a pause", self._resume),
            _with_arguments("unmute", "@WHO", "Take cards from that person again", self._unmute),
        ]

    def _changing(self, name: str, arguments: str, summary: str, parse: Parse, *aliases: str) -> Subcommand:
        async def run(command: Command, rest: str) -> Message | None:
            try:
                change = await self.cell.parse(command.actor, parse, rest)
            except NeedsPicker as needs:
                unfiled = await self.cell.look(command.actor, typed.checked, needs.unfiled)
                return await self.on_unreadable(command, unfiled, needs.cause)
            return confirmation(await self.cell.change(command.actor, change))

        return _with_arguments(name, arguments, summary, run, *aliases)

    async def _overview(self, command: Command, _rest: str) -> Message:
        return overview_message(await self.cell.look(command.actor, overview, OVERVIEW_ROWS))

    async def _show(self, command: Command, rest: str) -> Message:
        return confirmation(await self.cell.look(command.actor, show, unquoted(rest)), expanded=True)

    async def _ask(self, command: Command, rest: str) -> Message:
        word, question = first_word(rest)
        teammate = mentioned_user(word.rstrip(",:"))
        if teammate and mentioned_user(first_word(question)[0].rstrip(",:")):
            raise Refusal("A card goes to one person. Ask each of them in turn.")
        if teammate:
            await self.directory.person(teammate)
        elif word.startswith("@"):
            raise Refusal(f"I don't know who {word[:40]} is. Pick one person from Slack's list as you type.")
        change = await self.cell.parse(command.actor, typed.ask, question if teammate else rest, teammate)
        return confirmation(await self.cell.change(command.actor, change))

    async def _undo(self, command: Command, rest: str) -> Message:
        return undo_confirmation(await self.cell.change(command.actor, undo, rest or None))

    async def _due(self, command: Command, _rest: str) -> Message:
        count = await self.cell.change(command.actor, request_pulse)
        if not count:
            return notice(f"Nothing new is due. `{NAME}` shows all that is open.")
        return notice(f"{counted(count, 'item')} due. Look in my DM.")

    async def _why(self, command: Command, _rest: str) -> Message:
        return why_message(await self.cell.look(command.actor, digest.why))

    async def _pause(self, command: Command, rest: str) -> Message | None:
        if goal := _A_GOAL.fullmatch(rest):
            return confirmation(await self.cell.change(command.actor, progress.pause_goal, goal[1]))
        try:
            until = await self.cell.parse(command.actor, WhenReader.read, rest) if rest else None
        except UnreadableWhen as cause:
            return await self.on_unreadable(command, Unfiled(action=ChangeKind.PAUSED), cause)
        return preferences_confirmation(await self.cell.change(command.actor, preferences.pause, until))

    async def _resume(self, command: Command, rest: str) -> Message:
        if rest:
            goal = _A_GOAL.fullmatch(rest)
            resumed = await self.cell.change(command.actor, progress.resume_goal, goal[1] if goal else rest)
            return confirmation(resumed)
        return preferences_confirmation(
            await self.cell.change(command.actor, preferences.resume), "▶️ I'm back."
        )

    async def _unmute(self, command: Command, rest: str) -> Message:
        asker = mentioned_user(rest)
        if asker is None:
            raise Refusal("Name one person, picked from Slack's list as you type.")
        unmuted = await self.cell.change(command.actor, preferences.unmute, asker)
        return preferences_confirmation(unmuted, f"🔔 <@{asker}> can send you cards again.")


def _with_arguments(name: str, arguments: str, summary: str, run: Run, *aliases: str) -> Subcommand:
    async def checked(command: Command, rest: str) -> Message | None:
        if not rest:
            raise Refusal(f"That needs more after it: `{NAME} {name} {arguments}`")
        return await run(command, rest)

    return Subcommand(name, arguments, summary, checked, aliases)


def _whole(change: Callable[[PersonContext, str], Receipt]) -> Parse:
    def parse(_reader: WhenReader, rest: str) -> Change:
        ref = unquoted(rest)
        return lambda ctx: change(ctx, ref)

    return parse


def _on_item(change: Callable[[PersonContext, str, str], Receipt], needs: str) -> Parse:
    def parse(_reader: WhenReader, rest: str) -> Change:
        ref, text = first_word(rest)
        if not text:
            raise Refusal(f"Give the item's number, and then {needs}.")
        text = unquoted(text)
        return lambda ctx: change(ctx, ref, text)

    return parse
