"""The subcommands for what people owe each other, and the list of what is open between two."""

import re
from dataclasses import dataclass, replace

from bot.hyperactive.forms.picker import offer_picker
from bot.hyperactive.items import typed
from bot.hyperactive.items.confirmation import confirmation
from bot.hyperactive.items.item_view import SizeBudget, fitted, item_row
from bot.slack.blocks import Block, context, section
from bot.slack.directory import Directory
from bot.slack.grammar import first_word, unquoted
from bot.slack.message import Message, notice
from bot.slack.requests import Command
from bot.slack.text import mentioned_user
from cells.actions import requests
from cells.actions.core import Core
from cells.hyperactive.language.teammates import as_wait
from cells.hyperactive.lists.between import Between
from cells.hyperactive.vocabulary import Kind
from cells.hyperactive.when import WhenReader
from cells.kit.errors import Refusal

BETWEEN_SURFACE = "ha.between"
_CHASE_FLAG = re.compile(r"(?<!\S)(--|—|–)chase\b")


@dataclass(frozen=True, slots=True)
class RequestCommands:
    core: Core
    directory: Directory

    async def request(self, command: Command, rest: str) -> Message | None:
        word, text = first_word(rest)
        teammate = mentioned_user(word.rstrip(",:"))
        if teammate is None:
            raise Refusal("Name one person first, picked from Slack's list as you type: `request @ben …`")
        if mentioned_user(first_word(text.removeprefix("and "))[0].rstrip(",:")):
            raise Refusal("A request goes to one person. Ask each of them in turn.")
        await self.directory.person(teammate)
        try:
            read = await self.core.hyperactive.parse(command.actor, typed.promise, text.removeprefix("to "))
        except typed.NeedsPicker as needs:
            await offer_picker(command, replace(needs.unfiled, kind=Kind.REQUEST, to=teammate), needs.cause)
            return None
        if read.to:
            raise Refusal("A request takes no `--to`: it goes to the person whom you name first.")
        new = requests.NewRequest(who=teammate, text=read.text, due=read.due, goal=read.goal)
        return confirmation(await requests.file_request(self.core, command.actor, new))

    async def between(self, command: Command, teammate: str) -> Message:
        if teammate == command.actor.user_id:
            raise Refusal("That is you. `/hyperactive list` shows all that you have open.")
        return between_message(
            await requests.list_between(self.core, command.actor, requests.Teammate(who=teammate))
        )


def read_wait(reader: WhenReader, text: str) -> requests.NewWait:
    try:
        read = typed.promise(reader, _CHASE_FLAG.sub("--due", text))
    except typed.NeedsPicker as needs:
        raise typed.NeedsPicker(replace(needs.unfiled, kind=Kind.WAIT), needs.cause) from needs
    return requests.NewWait(text=as_wait(read.text), on=read.to, chase=read.due, goal=read.goal)


def read_acceptance(reader: WhenReader, text: str) -> requests.Acceptance:
    ref, when = first_word(text)
    return requests.Acceptance(item=ref, due=reader.read(unquoted(when)) if when else None)


def read_reply(_reader: WhenReader, text: str) -> requests.Reply:
    ref, words = first_word(text)
    return requests.Reply(item=ref, words=words)


def between_message(between: Between) -> Message:
    who = f"<@{between.teammate}>"
    lists = {f"{who} owes you": between.they_owe, f"You owe {who}": between.you_owe}
    if not any(page.total for page in lists.values()):
        return notice(f"Nothing is open between you and {who}.")

    def draw(room: SizeBudget) -> list[Block]:
        blocks = []
        for heading, page in lists.items():
            shown = page.entries[: None if room.buttons else 5]
            blocks += [section(f"*{heading}*"), *(item_row(entry, BETWEEN_SURFACE) for entry in shown)]
            if more := page.total - len(shown):
                blocks.append(context(f"…and {more:,} more, which `/hyperactive list` has."))
            elif not shown:
                blocks.append(context("Nothing."))
        return blocks

    return Message(f"What you and {who} owe each other", fitted(draw))
