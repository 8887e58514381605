"""`/hyperactive` and its subcommands."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeAlias

from bot.actions.subcommands import STARTS_LIKE, plain_subcommand, with_every_action
from bot.hyperactive.channels.voting import ask_channel
from bot.hyperactive.decisions.sharing import decide_command
from bot.hyperactive.forms.picker import offer_picker
from bot.hyperactive.items import typed
from bot.hyperactive.items.confirmation import IS_BACK, confirmation, saved_message, undo_confirmation
from bot.hyperactive.items.typed import NeedsPicker, Unfiled
from bot.hyperactive.language.sentences import Sentences
from bot.hyperactive.lists.overview_view import overview_message
from bot.hyperactive.lists.selection_view import selection_message
from bot.hyperactive.shared.request_commands import RequestCommands, read_acceptance, read_wait
from bot.services import Services
from bot.slack.channels import mentioned_channel
from bot.slack.commands import ANY_TEXT, CommandTable, Run, Subcommand
from bot.slack.declared import subcommand_for
from bot.slack.directory import Directory
from bot.slack.grammar import first_word, unquoted
from bot.slack.message import Message
from bot.slack.requests import Command
from bot.slack.text import mentioned_user
from cells.actions.action import Action, In
from cells.actions.core import Core
from cells.actions.declaration import Declaration
from cells.actions.inputs import Nothing, OneItem
from cells.actions.items import changing, filing
from cells.actions.lists import finding, looking
from cells.actions.people import preferences
from cells.actions.people.time_off import TimeOff, take_time_off
from cells.actions.running import note_shown
from cells.actions.shared import requests
from cells.actions.teammate_zone import their_zone
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.items.lookup import GoalRefusal
from cells.hyperactive.language.clauses import QUESTIONS
from cells.hyperactive.people.time_off import is_run_of_days
from cells.hyperactive.vocabulary import LOOSE_ENDS, ChangeKind, Kind
from cells.hyperactive.when import UnreadableWhen, WhenReader
from cells.kit.actor import Actor
from cells.kit.errors import Refusal

NAME = "/hyperactive"
FOOTNOTE = (
    "WHEN is in your own time zone: `friday`, `tomorrow at 3`, `in 2h`, `march 3`, `every weekday at 9`. "
    "Items are numbered like #12, and only you see yours. Plain words work too: "
    "`/hyperactive push the review to friday`."
)
_A_CHANNEL_NAME = re.compile(r"#[^\W\d]")
_A_GOAL = re.compile(r"(?:goal\s+)?#?(\d+)", re.I)

Parse: TypeAlias = Callable[[WhenReader, str], In]


@dataclass(frozen=True, slots=True)
class Commands:
    """The subcommands that have a grammar of their own. Every other action's is drawn from its input."""

    services: Services

    @property
    def core(self) -> Core:
        return self.services.core

    @property
    def directory(self) -> Directory:
        return self.services.directory

    def table(self, extra: Sequence[Subcommand] = ()) -> CommandTable:
        own = [
            *self._filing(),
            *self._changing(),
            *self._finding(),
            *self._teammates(),
            *self._time(),
            *extra,
        ]
        return CommandTable(
            NAME,
            "keeps your goals, promises and decisions, and speaks up when they are due.",
            Subcommand("", "", "Your goals, cards, promises and schedule", self._overview, action="list"),
            with_every_action(self.services, own),
            footnote=FOOTNOTE,
            read_sentence=Sentences(self.services).answer,
            sentence_hint=f"If it is something that you will do, put `{NAME} promise` before it.",
        )

    def _filing(self) -> list[Subcommand]:
        return [
            _with_arguments(
                filing.file_promise,
                "TEXT [--due WHEN] [--warn LENGTH] [--to WHO] [--goal N]",
                self._run(typed.promise, filing.file_promise),
            ),
            _with_arguments(
                filing.file_goal,
                "[PERIOD] TITLE [--parent N] [--follow-up WHEN] [--why TEXT]",
                self._run(typed.goal, filing.file_goal),
            ),
            _with_arguments(
                filing.file_follow_up, "GOAL WHEN TEXT [--warn LENGTH]", self._follow_up, "follow-up"
            ),
            _with_arguments(
                filing.file_decision,
                "TEXT [--revisit WHEN] [--goal N] [--why TEXT] [--dissent TEXT] [--share [#CHANNEL]]",
                partial(decide_command, self.core),
            ),
            _with_arguments(
                filing.file_card,
                "[@WHO | #CHANNEL] QUESTION [--options A,B,C] [--recommend A] "
                "[--stakes low|money|public|irreversible] [--goal N]",
                self._ask,
            ),
        ]

    def _changing(self) -> list[Subcommand]:
        or_words = Sentences(self.services).after

        def row(
            action: Declaration[Any, Receipt], arguments: str, parse: Parse[Any], *wishes: str
        ) -> Subcommand:
            run = self._run(parse, action)
            return _with_arguments(action, arguments, or_words(run, *wishes) if wishes else run)

        return [
            row(changing.done, "COMMITMENT", typed.one_item, "done"),
            row(changing.drop, "ID", typed.one_item, "drop", "decline"),
            row(changing.answer, "CARD OPTION", typed.answer),
            row(changing.revisit_decision, "ID keep|revise [new choice]", typed.decision),
            row(changing.snooze, "ID WHEN", typed.snooze, "snooze", "reschedule"),
            row(changing.reschedule, "ID WHEN [--warn LENGTH]", typed.reschedule, "snooze", "reschedule"),
            row(changing.skip, "ID [DAYS]", typed.skip),
            row(changing.note, "ID TEXT", typed.note),
            row(changing.move, "ID GOAL", typed.move, "move", "reschedule"),
            subcommand_for(changing.undo, "[ID]", or_words(self._undo, "undo")),
        ]

    def _finding(self) -> list[Subcommand]:
        or_words = Sentences(self.services).after

        def of_kind(kind: str) -> Subcommand:
            return Subcommand(
                kind,
                "",
                f"List your open {kind}",
                lambda command, _: self._list(command, kind),
                action="filter",
            )

        return [
            subcommand_for(
                looking.list_items,
                "[DAYS | overdue | done | GOAL | @WHO]",
                or_words(self._list, *QUESTIONS),
                "status",
            ),
            of_kind("goals"),
            of_kind("promises"),
            plain_subcommand(self.services, finding.search, aliases=("find",)),
            _with_arguments(looking.show, "ID", or_words(self._show, *QUESTIONS)),
        ]

    def _teammates(self) -> list[Subcommand]:
        run, request = self._run, RequestCommands(self.core, self.directory).request
        return [
            _with_arguments(
                requests.file_request,
                "@WHO [@WHO]... TEXT [--due WHEN] [--goal N]",
                request,
                fits=STARTS_LIKE["who"],
            ),
            _with_arguments(
                requests.accept, "ID [WHEN]", run(read_acceptance, requests.accept), fits=STARTS_LIKE["item"]
            ),
            _with_arguments(requests.file_wait, "TEXT [--chase WHEN]", run(read_wait, requests.file_wait)),
        ]

    def _time(self) -> list[Subcommand]:
        return [
            subcommand_for(preferences.pause, "[WHEN | DAYS | #GOAL]", self._pause),
            subcommand_for(take_time_off, "DAYS", self._away, "ooo"),
            subcommand_for(preferences.resume, "[#GOAL]", self._resume),
        ]

    def _run(self, parse: Parse[In], action: Action[In, Receipt]) -> Run:
        async def run(command: Command, rest: str) -> Message | None:
            item = first_word(rest)[0] if action in (changing.snooze, changing.reschedule) else None
            zone = await their_zone(self.core, command.actor, rest, item)
            try:
                given = await self.core.hyperactive.parse(
                    command.actor, lambda reader: parse(replace(reader, their_zone=zone), rest)
                )
            except NeedsPicker as needs:
                await offer_picker(command, await self._checked(command.actor, needs.unfiled), needs.cause)
                return None
            return confirmation(await action(self.core, command.actor, given))

        return run

    async def _checked(self, actor: Actor, unfiled: Unfiled) -> Unfiled:
        """Refuses what no picked time would put right, and gives the item by its number."""
        if unfiled.kind == Kind.FOLLOW_UP:
            await looking.find_goal_id(self.core, actor, looking.GoalQuery(goal=unfiled.goal))
        if unfiled.ref is None:
            return unfiled
        kinds = () if unfiled.action == ChangeKind.SNOOZED else (Kind.DECISION,)
        entry = await looking.find_item(self.core, actor, looking.OpenItem(item=unfiled.ref, kinds=kinds))
        return replace(unfiled, ref=entry.item.number)

    async def _follow_up(self, command: Command, rest: str) -> Message | None:
        try:
            return await self._run(typed.follow_up, filing.file_follow_up)(command, rest)
        except GoalRefusal as refusal:
            raise Refusal(f"{refusal}\nThe goal's number comes first, or 0 for {LOOSE_ENDS}.") from refusal

    async def _overview(self, command: Command, _rest: str) -> None:
        overview = await looking.list_all(self.core, command.actor, Nothing())
        await command.reply(overview_message(overview))  # First, so that it waits for no write.
        if overview.has_ever_filed:
            await note_shown(self.core, command.actor, overview)

    async def _show(self, command: Command, rest: str) -> Message:
        shown = await looking.show(self.core, command.actor, OneItem(item=unquoted(rest)))
        await note_shown(self.core, command.actor, shown)
        return confirmation(shown, expanded=True)

    async def _list(self, command: Command, rest: str) -> Message | None:
        if rest.lower() in ("", "all"):
            await self._overview(command, rest)
            return None
        if teammate := mentioned_user(rest):
            return await RequestCommands(self.core, self.directory).between(command, teammate)
        found = await finding.list_some(self.core, command.actor, finding.Filter(only=rest))
        await note_shown(self.core, command.actor, found)
        return selection_message(found)

    async def _ask(self, command: Command, rest: str) -> Message:
        word, question = first_word(rest)
        if mentioned_channel(word.rstrip(",:")) or _A_CHANNEL_NAME.match(word):
            return await ask_channel(self.core, command, rest)
        teammate = mentioned_user(word.rstrip(",:"))
        if teammate and mentioned_user(first_word(question)[0].rstrip(",:")):
            raise Refusal("A card goes to one person. Ask each of them in turn.")
        if teammate:
            await self.directory.person(teammate)
        elif word.startswith("@"):
            raise Refusal(f"I don't know who {word[:40]} is. Pick one person from Slack's list as you type.")
        card = await self.core.hyperactive.parse(
            command.actor, typed.ask, question if teammate else rest, teammate
        )
        return confirmation(await filing.file_card(self.core, command.actor, card))

    async def _undo(self, command: Command, rest: str) -> Message:
        undone = await changing.undo(self.core, command.actor, changing.LastChange(item=rest or None))
        return undo_confirmation(undone)

    async def _pause(self, command: Command, rest: str) -> Message | None:
        goal, until = _A_GOAL.fullmatch(rest), None
        try:
            if rest and not goal:
                until = await self.core.hyperactive.parse(command.actor, WhenReader.read, rest)
        except UnreadableWhen as cause:
            if await self.core.hyperactive.parse(command.actor, is_run_of_days, rest):
                return await self._away(command, rest)
            await offer_picker(command, Unfiled(action=ChangeKind.PAUSED), cause)
            return None
        given = preferences.Pause(until=until, goal=goal[1] if goal else None)
        return saved_message(await preferences.pause(self.core, command.actor, given))

    async def _away(self, command: Command, rest: str) -> Message:
        given = await self.core.hyperactive.parse(
            command.actor, lambda reader: TimeOff.model_validate({"days": rest}, context=reader)
        )
        return saved_message(await take_time_off(self.core, command.actor, given))

    async def _resume(self, command: Command, rest: str) -> Message:
        goal = _A_GOAL.fullmatch(rest)
        given = preferences.Resume(goal=goal[1] if goal else rest or None)
        return saved_message(await preferences.resume(self.core, command.actor, given), IS_BACK)


def _with_arguments(
    action: Declaration[Any, Any], arguments: str, run: Run, *aliases: str, fits: str = ANY_TEXT
) -> Subcommand:
    async def checked(command: Command, rest: str) -> Message | None:
        if not rest:
            raise Refusal(f"That needs more after it: `{NAME} {action.name} {arguments}`")
        return await run(command, rest)

    return subcommand_for(action, arguments, checked, *aliases, fits=fits)
