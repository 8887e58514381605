"""`/effortless`: the team's tally, the last verdicts, the judges, and a test of them."""

from bot.effort.caveats import caveat_blocks, model_caveat
from bot.effort.logs import log_line, reply_with_log
from bot.effort.tally_view import tally_blocks
from bot.effort.think import hand_pick_note
from bot.effort.wording import credit, effort_name, quiet_line, what_goes_to
from bot.services import Services
from bot.slack.blocks import Block, context, section
from bot.slack.commands import CommandTable, Subcommand
from bot.slack.declared import OPERATORS_SETTINGS
from bot.slack.message import Message
from bot.slack.requests import Command
from bot.slack.text import clip, escape
from cells.actions import effort
from cells.actions.inputs import Nothing
from cells.effortless import turn_efforts
from cells.effortless.chain import MESSAGE_CHARACTERS, RECENT_CHARACTERS, SURE
from cells.kit.effort import Effort
from cells.kit.errors import refuse_if_longer
from cells.kit.judges import JudgeFailure
from cells.kit.judges.judge import MAX_TASK, SAMPLE_TASK
from cells.kit.picks import Pick

TIERS = (Effort.LOW, Effort.MEDIUM, Effort.HIGH)
WHAT_IS_SENT = (
    f"your message (up to {MESSAGE_CHARACTERS:,} characters) "
    f"and the last {RECENT_CHARACTERS:,} characters of the conversation"
)


class EffortlessCommand:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._chain = services.core.effortless

    def table(self) -> CommandTable:
        return CommandTable(
            "/effortless",
            "A fast judge picks how hard I think about each of your messages.",
            Subcommand(
                "",
                "",
                f"Your last {turn_efforts.VERDICTS_SHOWN} verdicts",
                self._verdicts,
                action=effort.list_efforts.name,
            ),
            [
                Subcommand(
                    "status",
                    "",
                    "The judges, and what text goes to whom",
                    self._status,
                    why_no_action=OPERATORS_SETTINGS,
                ),
                Subcommand(
                    "test",
                    "[TEXT]",
                    "Put a sample message, or your own, to every judge",
                    self._test,
                    why_no_action=OPERATORS_SETTINGS,
                ),
            ],
            footnote="To pick for yourself, write “max effort” in a message, or use `/think`.",
        )

    async def _verdicts(self, command: Command, _: str) -> None:
        entries = await effort.list_efforts(self._services.core, command.actor, Nothing())
        zone = (await self._services.directory.person(command.actor.user_id)).zone
        lines = [log_line(each.decided_at, zone, each.excerpt, _outcome(each)) for each in entries]
        if not lines:
            lines = ["No verdicts yet. Send me a message, or try `/effortless test`."]
        head = await self._head(command)
        spending = await effort.tally_efforts(self._services.core, command.actor, Nothing())
        if spending.levels:
            head += [*tally_blocks(spending, self._chain.settings.effort_bias), section("*Your verdicts*")]
        total = await effort.count_efforts(self._services.core, command.actor, Nothing())
        await reply_with_log(command, "Your effort verdicts", head, lines, total)

    async def _status(self, command: Command, _: str) -> Message:
        settings = self._chain.settings
        judges = "\n".join(
            f"{place}. {escape(what_goes_to(judge, WHAT_IS_SENT))}"
            for place, judge in enumerate(self._chain.judges, start=1)
        )
        when_on = "" if settings.enabled else " when it is on"
        rules = (
            f"Floor {settings.effort_floor} · ceiling {settings.effort_ceiling}"
            f" · bias {settings.effort_bias}"
            f" · the next judge is asked if one fails, is slow or is under {SURE:.0%} sure"
            f" · a message waits at most {self._chain.seconds:g} s"
        )
        blocks = [
            *await self._head(command),
            section(f"*Judges, in order{when_on}*\n{judges}"),
            context(rules),
        ]
        return Message("effortless status", blocks)

    async def _test(self, _: Command, text: str) -> Message:
        refuse_if_longer(text, MAX_TASK, "The message")
        message = text or SAMPLE_TASK
        results = "\n".join(map(_test_result, await self._chain.try_each(message)))
        blocks = [section(f"*Asked each judge about* “{clip(escape(message), 300)}”"), section(results)]
        caveat = await model_caveat(self._services.core)
        return Message("effortless test", [*blocks, *caveat_blocks(caveat)])

    async def _head(self, command: Command) -> list[Block]:
        if self._chain.settings.enabled:
            state = f"*effortless* is on, judged by {' → '.join(judge.name for judge in self._chain.in_use)}."
        else:
            state = "*effortless* is off here, so no message goes to a judge."
        if self._chain.settings.has_models_by_effort:
            low, medium, high = (escape(effort.model_at(self._services.core, each)) for each in TIERS)
            state += f"\nLow effort goes to {low}, medium to {medium}, and high to {high}."
        by_hand = await effort.show_effort(self._services.core, command.actor, Nothing())
        caveat = await model_caveat(self._services.core)
        return [section(state), *caveat_blocks(caveat), *hand_pick_note(by_hand)]


def _outcome(entry: turn_efforts.TurnEffort) -> str:
    took = f" · {entry.choice.milliseconds:,} ms" if entry.choice.milliseconds else ""
    return quiet_line(entry.choice).removeprefix("Effort: ") + took


def _test_result(result: Pick | JudgeFailure) -> str:
    if isinstance(result, JudgeFailure):
        return f":warning: {escape(result.explanation)}"
    if result.confidence is not None and result.confidence < SURE:
        return (
            f":grey_question: Leans to *{effort_name(result.effort)}*{credit(result)}: too unsure to count."
        )
    return f":white_check_mark: *{effort_name(result.effort)}*{credit(result)}"
