"""A slash command's table of subcommands: dispatch, help, and suggestions for typos."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from bot.slack.blocks import section, sections
from bot.slack.message import Message
from bot.slack.requests import Command
from bot.slack.text import escape
from cells.actions.declaration import Group
from cells.kit.errors import Refusal, nearest

Run: TypeAlias = Callable[[Command, str], Awaitable[Message | None]]
"""Takes the command and the text after the subcommand; gives the private reply, if any."""

HELP_WORDS = ("help", "--help", "—help", "-h", "?")
PLAIN_WORDS = frozenset({"how", "who", "way", "one", "love", "more", "not", "task", "last", "none", "dont"})
"""Each is one letter away from a subcommand."""
ANY_TEXT = r".+"


@dataclass(frozen=True, slots=True)
class Subcommand:
    name: str
    arguments: str
    """As the help shows them, such as `ID WHEN`. Empty if it takes none."""
    summary: str
    run: Run
    aliases: tuple[str, ...] = ()
    fits: str = ANY_TEXT
    """Arguments that do not fit this pattern are read first as free text or a sentence."""
    action: str = ""
    """The name of its action in the catalogue, which a model and an agent then have too."""
    why_no_action: str = ""
    group: Group | None = None
    """Where the help lists it, if it has no action to say so."""

    def takes(self, rest: str) -> bool:
        return not rest or (bool(self.arguments) and re.fullmatch(self.fits, rest, re.I | re.S) is not None)


@dataclass(frozen=True, slots=True)
class CommandTable:
    name: str
    about: str
    bare: Subcommand
    """What the command does alone. Its name is empty."""
    subcommands: Sequence[Subcommand]
    free_text: Subcommand | None = None
    """What takes any text that fits no subcommand. Its name is empty."""
    footnote: str = ""
    read_sentence: Callable[[Command], Awaitable[Message | None]] | None = None
    """Gets text that fits no subcommand and is no slip for one. It gives None if it has no use for it."""
    sentence_hint: str = ""
    """Added to a refusal of text that may be a sentence which merely starts with a subcommand's name."""
    help_on: Callable[[str], Message] | None = None
    """Draws the help on a topic, or on none, in place of one list of every subcommand."""

    async def __call__(self, command: Command) -> Message | None:
        word, rest = [*command.text.split(maxsplit=1), "", ""][:2]
        word = word.lower()
        if not word:
            return await self.bare.run(command, "")
        if word in HELP_WORDS and (not rest or not self.free_text or rest.lower() in self._by_word()):
            return self.help(rest)
        subcommand = self._by_word().get(word.rstrip(":"))
        if subcommand and rest.lower() in HELP_WORDS:
            return self.help(subcommand.name)
        if subcommand and subcommand.takes(rest):
            return await subcommand.run(command, rest)
        if self.free_text is None:
            is_a_sentence = subcommand or not self._is_slip(word)
            if self.read_sentence and is_a_sentence and (reply := await self.read_sentence(command)):
                return reply
            if subcommand and subcommand.arguments:
                return await self._run_unfitting(subcommand, command, rest)
            raise Refusal(self._not_understood(word, subcommand))
        if meant := self._typo_of(word, rest):
            raise Refusal(f"There is no “{word}”. Did you mean `{self.name} {meant}`?")
        return await self.free_text.run(command, command.text)

    async def _run_unfitting(self, subcommand: Subcommand, command: Command, rest: str) -> Message | None:
        try:
            return await subcommand.run(command, rest)
        except Refusal as refusal:
            raise Refusal(f"{refusal}\n{self.sentence_hint}".strip()) from refusal

    def with_row(self, new: Subcommand) -> "CommandTable":
        """In place of the one of that name."""
        return replace(self, subcommands=[new if row.name == new.name else row for row in self.subcommands])

    def usage(self, subcommand: Subcommand) -> str:
        return " ".join(filter(None, (self.name, subcommand.name, subcommand.arguments)))

    def rows(self) -> list[Subcommand]:
        return [self.bare, *filter(None, [self.free_text]), *self.subcommands]

    def help(self, topic: str = "") -> Message:
        if self.help_on:
            return self.help_on(topic)
        only = self._by_word().get(topic.lower())
        rows = [only] if only else self.rows()
        lines = "\n".join(f"`{escape(self.usage(row))}`  {escape(row.summary)}" for row in rows)
        blocks = [section(f"*{self.name}*  {self.about}"), *sections(lines), *sections(self.footnote)]
        return Message(f"Help for {self.name}", blocks)

    def _by_word(self) -> dict[str, Subcommand]:
        return {word: row for row in self.subcommands for word in (row.name, *row.aliases)}

    def _not_understood(self, word: str, subcommand: Subcommand | None) -> str:
        if subcommand:
            return f"`{self.usage(subcommand)}` takes nothing after it."
        meant = nearest(word, [*self._by_word(), "help"])
        hint = f"Did you mean `{self.name} {meant}`?" if meant else f"`{self.name} help` lists what there is."
        return f"There is no “{word[:40]}”. {hint}"

    def _is_slip(self, word: str) -> bool:
        """ "Promis" is one. "Decided" and "goals" are words of their own, and so is "how"."""
        meant = nearest(word, [*self._by_word(), "help"], cutoff=0.75)
        return meant is not None and not word.startswith(meant) and word not in PLAIN_WORDS

    def _typo_of(self, word: str, rest: str) -> str | None:
        """A slip counts only if what follows could be nothing but that subcommand's arguments."""
        words = [
            candidate
            for candidate, row in self._by_word().items()
            if not rest or (row.fits != ANY_TEXT and row.takes(rest))
        ]
        return nearest(word, words if rest else [*words, "help"], cutoff=0.7)
