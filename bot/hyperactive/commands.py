"""`/hyperactive` and its subcommands."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.hyperactive.channels.setting_up import ask_channel
from bot.hyperactive.decisions.sharing import decide_command
from bot.hyperactive.forms.picker import offer_picker
from bot.hyperactive.items import typed
from bot.hyperactive.items.confirmation import IS_BACK, confirmation, saved_message, undo_confirmation
from bot.hyperactive.items.typed import NeedsPicker, Unfiled
from bot.hyperactive.language.sentences import Sentences
from bot.hyperactive.lists.overview_view import overview_message
from bot.hyperactive.lists.selection_view import selection_message
from bot.hyperactive.reminders.pulse_view import why_message
from bot.hyperactive.shared.request_commands import RequestCommands, read_acceptance, read_reply, read_wait
from bot.slack.channels import mentioned_channel
from bot.slack.commands import ANY_TEXT, CommandTable, Run, Subcommand
from bot.slack.directory import Directory
from bot.slack.grammar import first_word, unquoted
from bot.slack.message import Message, notice
from bot.slack.requests import Command
from bot.slack.text import counted, mentioned_user
from cells.actions import requests
from cells.actions.action import Action, In
from cells.actions.core import Core
from cells.actions.inputs import Nothing, OneItem
from cells.actions.items import changing, filing
from cells.actions.language.acting import note_shown
from cells.actions.lists import finding, looking
from cells.actions.people import preferences
from cells.actions.people.time_off import TimeOff, take_time_off
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.items.lookup import GoalRefusal
from cells.hyperactive.language import Drop, Finish, Move, Query, Undo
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
_NUMBER_FIRST = r"#?\d+(?:\s.*)?"
_PERSON_FIRST = r"<?@.*"
_A_GOAL = re.compile(r"(?:goal\s+)?#?(\d+)", re.I)


@dataclass(frozen=True, slots=True)
class Commands:
    core: Core
    directory: Directory

    def table(self, extra: Sequence[Subcommand] = ()) -> CommandTable:
        return CommandTable(
            NAME,
            "keeps your goals, promises and decisions, and speaks up when they are due.",
            Subcommand("", "", "Your goals, cards, promises and schedule", self._overview),
            [*self._filing(), *self._responding(), *self._teammates(), *self._pulse(), *extra],
            footnote=FOOTNOTE,
            read_sentence=Sentences(self.core, self.directory).answer,
            sentence_hint=f"If it is something that you will do, put `{NAME} promise` before it.",
        )

    def _filing(self) -> list[Subcommand]:
        return [
            _with_arguments(
                "promise",
                "TEXT [--due WHEN] [--to WHO] [--goal N]",
                "File a promise; WHEN may stand in the text",
                self._run(typed.promise, filing.file_promise),
            ),
            _with_arguments(
                "goal",
                "[PERIOD] TITLE [--parent N] [--follow-up WHEN] [--why TEXT]",
                "Set a goal for a day, week, month, quarter or year",
                self._run(typed.goal, filing.file_goal),
            ),
            _with_arguments("followup", "GOAL WHEN TEXT", "Check in on a goal", self._follow_up, "follow-up"),
            _with_arguments(
                "decide",
                "TEXT [--revisit WHEN] [--goal N] [--why TEXT] [--dissent TEXT] [--share [#CHANNEL]]",
                "Record a decision",
                partial(decide_command, self.core),
            ),
            _with_arguments(
                "ask",
                "[@WHO | #CHANNEL] QUESTION [--options A,B,C] [--recommend A] "
                "[--stakes low|money|public|irreversible] [--goal N]",
                "Put a card to yourself, a teammate or a channel",
                self._ask,
            ),
        ]

    def _responding(self) -> list[Subcommand]:
        run, or_words = self._run, Sentences(self.core, self.directory).after
        done, revisit = run(typed.one_item, changing.done), run(typed.decision, changing.revisit_decision)
        return [
            _with_arguments(
                "done", "COMMITMENT", "Close a promise or goal, by number or words", or_words(done, Finish)
            ),
            _with_arguments("answer", "CARD OPTION", "Answer a card", run(typed.answer, changing.answer)),
            _with_arguments("decision", "ID keep|revise [new choice]", "Revisit a decision", revisit),
            _with_arguments(
                "snooze",
                "ID WHEN",
                "Put off the next reminder",
                or_words(run(typed.snooze, changing.snooze), Move),
            ),
            _with_arguments(
                "reschedule",
                "ID WHEN",
                "Move the deadline",
                or_words(run(typed.reschedule, changing.reschedule), Move),
            ),
            _with_arguments("note", "ID TEXT", "Note some progress", run(typed.note, changing.note)),
            _with_arguments(
                "move",
                "ID GOAL",
                "Move an item to another goal",
                or_words(run(typed.move, changing.move), Move),
            ),
            _with_arguments(
                "drop", "ID", "Give an item up", or_words(run(typed.one_item, changing.drop), Drop)
            ),
            Subcommand(
                "list",
                "[DAYS | overdue | done | GOAL | @WHO]",
                "All that is open, or some of it",
                or_words(self._list, Query),
                ("status",),
            ),
            Subcommand("goals", "", "Your open goals", lambda command, _: self._list(command, "goals")),
            Subcommand(
                "promises", "", "Your open promises", lambda command, _: self._list(command, "promises")
            ),
            _with_arguments("search", "WORDS", "Find items by word or by meaning", self._search, "find"),
            _with_arguments("show", "ID", "One item, with all its buttons", or_words(self._show, Query)),
            Subcommand("undo", "[ID]", "Take back the last change", or_words(self._undo, Undo)),
        ]

    def _teammates(self) -> list[Subcommand]:
        run, request = self._run, RequestCommands(self.core, self.directory).request
        return [
            _with_arguments(
                "request",
                "@WHO TEXT [--due WHEN] [--goal N]",
                "Ask a teammate to do something",
                request,
                fits=_PERSON_FIRST,
            ),
            _with_arguments(
                "accept",
                "ID [WHEN]",
                "Take a request on, or suggest a date",
                run(read_acceptance, requests.accept),
                fits=_NUMBER_FIRST,
            ),
            _with_arguments(
                "tell",
                "ID",
                "Share a promise with whom it is to",
                run(typed.one_item, requests.tell),
                fits=_NUMBER_FIRST,
            ),
            _with_arguments(
                "wait",
                "TEXT [--chase WHEN]",
                "Note in private what you wait for",
                run(read_wait, requests.file_wait),
            ),
            _with_arguments(
                "reply",
                "CARD WORDS",
                "Answer a card in your own words",
                run(read_reply, requests.reply),
                fits=_NUMBER_FIRST,
            ),
        ]

    def _pulse(self) -> list[Subcommand]:
        return [
            Subcommand("due", "", "Send me what is due now, whatever the hour", self._due),
            Subcommand("why", "", "Why I last spoke", self._why),
            Subcommand("pause", "[WHEN | DAYS | #GOAL]", "Hold all my DMs, or silence one goal", self._pause),
            Subcommand(
                "away",
                "DAYS",
                "Take time off: `thursday and friday`, `jan 20 to jan 22`",
                self._away,
                ("ooo",),
            ),
            Subcommand("resume", "[#GOAL]", "End a pause or time off", self._resume),
            _with_arguments("unmute", "@WHO", "Take cards and requests from that person again", self._unmute),
        ]

    def _run(self, parse: Callable[[WhenReader, str], In], action: Action[In, Receipt]) -> Run:
        async def run(command: Command, rest: str) -> Message | None:
            try:
                given = await self.core.hyperactive.parse(command.actor, parse, rest)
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

    async def _search(self, command: Command, rest: str) -> Message:
        found = await finding.search(self.core, command.actor, finding.Search(words=unquoted(rest)))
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
        undone = await changing.undo(self.core, command.actor, changing.Undo(item=rest or None))
        return undo_confirmation(undone)

    async def _due(self, command: Command, _rest: str) -> Message:
        count = await looking.send_due(self.core, command.actor, Nothing())
        if not count:
            return notice(f"Nothing new is due. `{NAME}` shows all that is open.")
        return notice(f"{counted(count, 'item')} due. Look in my DM.")

    async def _why(self, command: Command, _rest: str) -> Message:
        return why_message(await looking.why(self.core, command.actor, Nothing()))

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
        return saved_message(await take_time_off(self.core, command.actor, TimeOff(days=rest)))

    async def _resume(self, command: Command, rest: str) -> Message:
        goal = _A_GOAL.fullmatch(rest)
        given = preferences.Resume(goal=goal[1] if goal else rest or None)
        return saved_message(await preferences.resume(self.core, command.actor, given), IS_BACK)

    async def _unmute(self, command: Command, rest: str) -> Message:
        asker = mentioned_user(rest)
        if asker is None:
            raise Refusal("Name one person, picked from Slack's list as you type.")
        unmuted = await preferences.unmute(self.core, command.actor, preferences.Unmute(user_id=asker))
        return saved_message(unmuted, f"🔔 <@{asker}> can send you cards again.")


def _with_arguments(
    name: str, arguments: str, summary: str, run: Run, *aliases: str, fits: str = ANY_TEXT
) -> Subcommand:
    async def checked(command: Command, rest: str) -> Message | None:
        if not rest:
            raise Refusal(f"That needs more after it: `{NAME} {name} {arguments}`")
        return await run(command, rest)

    return Subcommand(name, arguments, summary, checked, aliases, fits)
