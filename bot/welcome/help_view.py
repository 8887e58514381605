"""The help: a first page of sentences, and behind its menu the commands for each job."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from bot.services import Services
from bot.slack.blocks import Block, actions, button, context, option, section, select
from bot.slack.commands import CommandTable, Subcommand
from bot.slack.message import Message
from bot.slack.text import clip, escape
from bot.welcome.examples import EXAMPLES, FIRST_COMMANDS
from cells.actions.catalogue import catalogue
from cells.actions.declaration import Group
from cells.kit.chat_models import ChatModels
from cells.kit.chat_models.catalog import NOT_CONNECTED
from cells.kit.errors import nearest

TURN_PAGE = "help.page"
"""Its value is a group's name and the place of the first command to show, or `FIRST_PAGE`."""
FIRST_PAGE = "first"
TITLE = "Help"
COMMANDS_A_PAGE = 5
LONGEST_PART = 400
SHORTEST_TOPIC = 4
NEED_A_MODEL = frozenset({Group.PANELS, Group.EFFORT})
MEANINGS = {
    "WHEN": "WHEN is in your own words and zone: `friday`, `tomorrow at 3`, `every weekday at 9`.",
    "ID": "ID is an item's number, such as `12`.",
}


@dataclass(frozen=True, slots=True)
class CommandHelp:
    table: CommandTable
    row: Subcommand

    @property
    def usage(self) -> str:
        return self.table.usage(self.row)

    @property
    def group(self) -> Group | None:
        """A command that belongs to no action goes with the first of its table that does."""
        return next(filter(None, map(_group_of, (self.row, *self.table.rows()))), None)


def _group_of(row: Subcommand) -> Group | None:
    action = catalogue().get(row.action)
    return row.group or (action.group if action else None)


def first_page(models: ChatModels, note: str = "") -> Message:
    jobs = [f"*{group}*\n“{escape(EXAMPLES[group][0])}”" for group in _groups(models) if group in EXAMPLES]
    chat = " You can also ask me anything." if models.settings.model else ""
    blocks = [
        *([context(note)] if note else []),
        section(f"Write to me in our DM as you would to a colleague, or paste a meeting's notes.{chat}"),
        section("\n".join(jobs)),
        actions(_menu(models)),
        context("Say “undo” to take a change back. `/hyperactive help NAME` explains one command."),
    ]
    return Message(TITLE, blocks)


@dataclass(frozen=True, slots=True)
class HelpPages:
    tables: Iterable[CommandTable]
    models: ChatModels

    @classmethod
    def of(cls, services: Services) -> "HelpPages":
        return cls(services.commands.values(), services.models)

    def about(self, topic: str) -> Message:
        if not topic:
            return first_page(self.models)
        if page := self._find(topic):
            return page
        meant = nearest(topic, [name for each in self._commands() for name in _names(each)], cutoff=0.75)
        guess = f" Did you mean `/hyperactive help {meant}`?" if meant else ""
        return first_page(self.models, f"I have no help on “{escape(clip(topic, 60))}”.{guess}")

    def asked_for_in(self, text: str) -> Message | None:
        """The page, if a message is `help`, alone or with a topic. "Help me plan the week" is not."""
        word, topic = [*text.split(maxsplit=1), "", ""][:2]
        if word.lower() != "help":
            return None
        return self._find(topic) if topic else first_page(self.models)

    def _find(self, topic: str) -> Message | None:
        """`topic` names a group or a command, or else is a word of a group's title or a command's summary."""
        word = " ".join(topic.lower().split()).removeprefix("/hyperactive ").strip("/`?.")
        commands = list(self._commands())
        group = next((each for each in Group if word in (each.name.lower(), each.lower())), None)
        found = [each for each in commands if word in _names(each)]
        if not (group or found):
            group = next((each for each in Group if _mentions(each, word)), None)
            found = [each for each in commands if _mentions(f"{each.row.name} {each.row.summary}", word)]
        if group:
            return self._group_page(group, 0)
        if offered := [each for each in found if each.group in (*_groups(self.models), None)]:
            return self._commands_page(word, offered)
        return first_page(self.models, NOT_CONNECTED) if found else None

    def turned_to(self, value: str) -> Message:
        name, _, start = value.partition(" ")
        group = Group.__members__.get(name)
        return self._group_page(group, int(start)) if group else first_page(self.models)

    def _commands(self) -> Iterator[CommandHelp]:
        return (CommandHelp(table, row) for table in self.tables for row in table.rows())

    def _group_page(self, group: Group, start: int) -> Message:
        if group not in _groups(self.models):
            return first_page(self.models, NOT_CONNECTED)
        commands = [each for each in self._commands() if each.group is group]
        commands.sort(key=lambda each: (*FIRST_COMMANDS, each.row.name).index(each.row.name))
        start = start if start < len(commands) else 0
        end = min(start + COMMANDS_A_PAGE, len(commands))
        sentences = [f"“{escape(each)}”" for each in EXAMPLES.get(group, ()) if not start]
        place = f" · {start + 1} to {end} of {len(commands)}" if len(commands) > COMMANDS_A_PAGE else ""
        turns = [
            button(
                "Back", TURN_PAGE, f"{group.name} {max(0, start - COMMANDS_A_PAGE)}" if start else FIRST_PAGE
            ),
            *(
                [button("More commands", f"{TURN_PAGE}#next", f"{group.name} {end}")]
                if commands[end:]
                else []
            ),
        ]
        blocks = [
            section("\n".join([f"*{group}*", *sentences])),
            context(f"Commands{place}"),
            *_command_blocks(commands[start:end]),
            actions(*turns),
        ]
        return Message(f"{TITLE}: {group}", blocks)

    def _commands_page(self, word: str, commands: Sequence[CommandHelp]) -> Message:
        more = len(commands[COMMANDS_A_PAGE:])
        blocks = [
            *_command_blocks(commands[:COMMANDS_A_PAGE]),
            *([context(f"…and {more} more. The menu leads to them all.")] if more else []),
            actions(_menu(self.models)),
        ]
        return Message(f"{TITLE}: {escape(word)}", blocks)


def _groups(models: ChatModels) -> list[Group]:
    return [group for group in Group if models.named or group not in NEED_A_MODEL]


def _menu(models: ChatModels) -> Block:
    options = [option(group, f"{group.name} 0") for group in _groups(models)]
    return select("More on…", options, f"{TURN_PAGE}#menu")


def _names(command: CommandHelp) -> list[str]:
    """`list` is /hyperactive's, and `storm list` is /storm's."""
    table, row = command.table.name.removeprefix("/"), command.row
    if table == "hyperactive":
        return [row.name or table, *row.name.split()[:1], *row.aliases]
    return [table, f"{table} {row.name}".strip()]


def _mentions(text: str, word: str) -> bool:
    """Whatever its hyphens and its number, so that "standups" finds "stand-up"."""
    stem = word.replace("-", "").removesuffix("s")
    stems = {each.removesuffix("s") for each in re.findall(r"\w+", text.lower().replace("-", ""))}
    return len(stem) >= SHORTEST_TOPIC and stem in stems


def _command_blocks(commands: Sequence[CommandHelp]) -> list[Block]:
    words = {word.strip("[]") for each in commands for word in each.usage.split()}
    meanings = " ".join(meaning for word, meaning in MEANINGS.items() if word in words)
    rows = [
        section(f"{clip(escape(each.row.summary), LONGEST_PART)}\n`{clip(escape(each.usage), LONGEST_PART)}`")
        for each in commands
    ]
    return [*rows, *([context(meanings)] if meanings else [])]
