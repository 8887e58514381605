"""`/think`: an effort picked by hand."""

from bot.effort.caveats import caveat_blocks, model_caveat, picked
from bot.effort.wording import credit, effort_name
from bot.services import Services
from bot.slack.blocks import Block, actions, button, context, section
from bot.slack.commands import CommandTable, Subcommand
from bot.slack.message import Message
from bot.slack.requests import Command, Tap
from cells.actions.effort import HandPick, set_effort, show_adaptive, show_effort
from cells.actions.inputs import Nothing
from cells.effortless.phrases import SPELLINGS
from cells.kit.actor import Actor
from cells.kit.effort import Effort
from cells.kit.picks import Pick

SET_ACTION = "think.set"
AUTO = "auto"
SUITS = {
    Effort.MINIMAL: "Next to no thinking: the fastest answers",
    Effort.LOW: "Lookups and small edits",
    Effort.MEDIUM: "Everyday work",
    Effort.HIGH: "Debugging, design and trade-offs",
    Effort.XHIGH: "Very hard work",
    Effort.MAX: "All that the model has",
}


def hand_pick_note(pick: Pick | None) -> list[Block]:
    if pick is None:
        return []
    return [
        context(
            f"You picked *{effort_name(pick.effort)}* by hand, which outranks the judges until `/think auto`."
        )
    ]


class ThinkCommand:
    def __init__(self, services: Services) -> None:
        self._core = services.core
        self._ceiling = services.settings.effortless.effort_ceiling

    def table(self) -> CommandTable:
        return CommandTable(
            "/think",
            "Pick how hard I think, for all your messages.",
            Subcommand(
                "", "", "Your present pick, with buttons to change it", self._show, action=show_adaptive.name
            ),
            [
                *map(self._level, Effort),
                self._setter(AUTO, None, "Hand the choice back to the judges", ("reset", "default")),
                Subcommand("status", "", "The same as `/think` alone", self._show, action=show_adaptive.name),
            ],
            footnote="For one message only, name a level in it: “max effort”, or “effort: high”.",
        )

    async def on_tap(self, tap: Tap) -> None:
        await tap.replace(await self._set(tap.actor, SPELLINGS.get(tap.value)))

    def _level(self, effort: Effort) -> Subcommand:
        aliases = tuple(word for word, meant in SPELLINGS.items() if meant is effort and word != effort)
        return self._setter(effort, effort, SUITS[effort], aliases)

    def _setter(self, name: str, effort: Effort | None, summary: str, aliases: tuple[str, ...]) -> Subcommand:
        return Subcommand(
            name,
            "",
            summary,
            lambda command, _: self._set(command.actor, effort),
            aliases,
            action=set_effort.name,
        )

    async def _show(self, command: Command, _: str) -> Message:
        return await self._view(await show_effort(self._core, command.actor, Nothing()))

    async def _set(self, actor: Actor, effort: Effort | None) -> Message:
        return await self._view(await set_effort(self._core, actor, HandPick(effort=effort)))

    async def _view(self, pick: Pick | None) -> Message:
        effort = pick.effort.at_most(self._ceiling) if pick else None
        caveat = await model_caveat(self._core, effort)
        if pick is None:
            headline = "Your effort is on *auto*: the judges pick it."
        else:
            headline = f"{picked(effort, caveat)}{credit(pick)} until you say `/think auto`."
            if effort is not pick.effort:
                headline += f" You asked for {effort_name(pick.effort)},"
                headline += f" but the team's ceiling is {effort}."
        names = [AUTO, *list(Effort)[: self._ceiling.rung + 1]]
        buttons = [
            button(
                effort_name(name).capitalize(),
                f"{SET_ACTION}#{name}",
                name,
                "primary" if name == (effort or AUTO) else None,
            )
            for name in names
        ]
        note = "A level named in a message, such as “max effort”, wins for that message."
        return Message(
            headline, [section(headline), *caveat_blocks(caveat), actions(*buttons), context(note)]
        )
