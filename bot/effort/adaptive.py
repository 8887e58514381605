"""`/adaptive`: its status, history and mode, and scoring a task by hand."""

from bot.effort.caveats import caveat_blocks, model_caveat, picked
from bot.effort.logs import log_line, reply_with_log
from bot.effort.think import hand_pick_note
from bot.effort.wording import credit, effort_name, what_goes_to
from bot.services import Services
from bot.slack.blocks import actions, button, context, section
from bot.slack.commands import CommandTable, Subcommand
from bot.slack.grammar import unquoted
from bot.slack.message import Message
from bot.slack.requests import Command, Tap
from bot.slack.text import escape
from cells.actions import effort
from cells.adaptive.history import PickEvent, PickOutcome
from cells.adaptive.scorer import Score
from cells.adaptive.settings import Mode
from cells.kit.actor import Actor
from cells.kit.errors import Refusal, nearest

MODE_ACTION = "adaptive.mode"
TEAMS_MODE = "default"
DECISIONS_SHOWN = 100
MODES = {
    Mode.OFF: "nothing is scored unless you ask",
    Mode.ONCE: "the first task of each conversation is scored",
    Mode.ALWAYS: "every task is scored",
}
OUTCOMES = {
    PickOutcome.PICKED: "picked",
    PickOutcome.UNCHANGED: "stayed at",
    PickOutcome.HELD: "too close to call, so stayed at",
    PickOutcome.CHOSEN: "at your request, chose",
    PickOutcome.RAISED: "after repeated tool errors, raised to",
}


class AdaptiveCommand:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._core = services.core
        self._settings = services.core.adaptive.settings

    def table(self) -> CommandTable:
        return CommandTable(
            "/adaptive",
            "A scorer judges your task, and picks the effort for the rest of the conversation.",
            Subcommand("", "", "The same as `status`", self._status, action=effort.show_adaptive.name),
            [
                Subcommand(
                    "status",
                    "",
                    "Your mode, the scorer, what it is sent, your last pick",
                    self._status,
                    action=effort.show_adaptive.name,
                ),
                Subcommand(
                    "history",
                    "",
                    "What it has decided for you",
                    self._history,
                    action=effort.show_adaptive.name,
                ),
                Subcommand(
                    "probe",
                    "TASK",
                    "Score a task, and change nothing",
                    self._probe,
                    action=effort.score_task.name,
                ),
                Subcommand(
                    "choose",
                    "TASK",
                    "Score a task, and use that effort until `/think auto`",
                    self._choose,
                    action=effort.set_effort_for_task.name,
                ),
                Subcommand(
                    "mode",
                    "off|once|always|default",
                    "Set your own mode, or take the team's",
                    self._mode,
                    action=effort.set_adaptive_mode.name,
                ),
            ],
        )

    async def on_mode_tap(self, tap: Tap) -> None:
        await tap.replace(await self._set_mode(tap.actor, tap.value))

    async def _status(self, command: Command, _: str) -> Message:
        return await self._status_view(
            await effort.show_adaptive(self._core, command.actor, effort.LatestPicks())
        )

    async def _history(self, command: Command, _: str) -> None:
        shown = min(self._settings.max_turns, DECISIONS_SHOWN)
        status = await effort.show_adaptive(self._core, command.actor, effort.LatestPicks(count=shown))
        zone = (await self._services.directory.person(command.actor.user_id)).zone
        lines = [log_line(each.decided_at, zone, each.excerpt, _outcome(each)) for each in status.picks]
        empty = ["Nothing yet. Turn it on with `/adaptive mode once`, or try `/adaptive choose TASK`."]
        head = [section("*What adaptive decided*, newest first")]
        await reply_with_log(command, "adaptive history", head, lines or empty, status.total_picks)

    async def _probe(self, command: Command, task: str) -> Message:
        score = await effort.score_task(self._core, command.actor, effort.TaskToScore(text=unquoted(task)))
        return _scored(
            f"That task calls for *{effort_name(score.pick.effort)}* effort", score, "Nothing has changed."
        )

    async def _choose(self, command: Command, task: str) -> Message:
        score = await effort.set_effort_for_task(
            self._core, command.actor, effort.TaskToScore(text=unquoted(task))
        )
        note = "It applies from your next message, until `/think auto`."
        caveat = await model_caveat(self._core, score.pick.effort)
        return _scored(picked(score.pick.effort, caveat), score, note, caveat)

    async def _mode(self, command: Command, word: str) -> Message:
        return await (self._set_mode(command.actor, word) if word else self._status(command, ""))

    async def _set_mode(self, actor: Actor, word: str) -> Message:
        word = unquoted(word).lower()
        words = [*map(str, Mode), TEAMS_MODE]
        if word not in words:
            hint = f" Did you mean {meant}?" if (meant := nearest(word, words)) else ""
            raise Refusal(f"The mode is off, once, always, or default for the team's.{hint}")
        given = effort.OwnMode(mode=None if word == TEAMS_MODE else Mode(word))
        return await self._status_view(await effort.set_adaptive_mode(self._core, actor, given))

    async def _status_view(self, status: effort.AdaptiveStatus) -> Message:
        mode, caveat = status.mode, await model_caveat(self._core)
        headline = f"*adaptive* is *{mode}* for you: {MODES[mode]}."
        sent = f"the task (up to {self._settings.prompt_chars:,} characters) and no history"
        last = next(map(_outcome, status.picks), "None yet.")
        buttons = [
            button(each.title(), f"{MODE_ACTION}#{each}", each, "primary" if each is mode else None)
            for each in Mode
        ]
        blocks = [
            section(headline),
            *caveat_blocks(caveat),
            actions(*buttons),
            section(f"*Scorer*\n{escape(what_goes_to(self._core.adaptive.judge, sent))}"),
            section(f"*Last decision*\n{escape(last)}"),
            *hand_pick_note(status.by_hand),
        ]
        if self._services.settings.effortless.enabled:
            blocks.append(context("effortless is on too. Its verdict comes first whenever it is sure."))
        return Message(headline, blocks)


def _outcome(decision: PickEvent) -> str:
    if decision.pick is None:
        return f"Changed nothing: {decision.failure}"
    score = "" if decision.score is None else f" · score {decision.score:.2f} of 2"
    effort = effort_name(decision.pick.effort)
    return f"{OUTCOMES[decision.outcome].capitalize()} {effort}{credit(decision.pick)}{score}"


def _scored(verdict: str, score: Score, note: str, caveat: str = "") -> Message:
    headline = f"{verdict}{credit(score.pick)}."
    footer = context(f"Score {score.value:.2f} of 2. {note}")
    return Message(headline, [section(headline), *caveat_blocks(caveat), footer])
