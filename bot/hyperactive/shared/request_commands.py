"""The subcommands for what people owe each other, and the list of what is open between two."""

import re
from dataclasses import dataclass, replace

from bot.hyperactive.forms.picker import offer_picker
from bot.hyperactive.items import typed
from bot.hyperactive.items.confirmation import confirmation
from bot.hyperactive.shared.between_view import between_message
from bot.slack.directory import Directory
from bot.slack.grammar import first_word, unquoted
from bot.slack.message import Message
from bot.slack.requests import Command
from bot.slack.text import mentioned_user
from cells.actions import requests
from cells.actions.core import Core
from cells.actions.teammate_zone import their_zone
from cells.hyperactive.language.teammates import as_wait
from cells.hyperactive.vocabulary import Kind
from cells.hyperactive.when import WhenReader
from cells.kit.errors import Refusal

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
        zone, text = await their_zone(self.core, command.actor, rest), text.removeprefix("to ")
        try:
            read = await self.core.hyperactive.parse(
                command.actor, lambda reader: typed.promise(replace(reader, their_zone=zone), text)
            )
        except typed.NeedsPicker as needs:
            await offer_picker(command, replace(needs.unfiled, kind=Kind.REQUEST, to=teammate), needs.cause)
            return None
        if read.warning:
            raise Refusal("A request takes no warning. Your teammate can set one once they accept it.")
        if read.to:
            raise Refusal("A request takes no `--to`: it goes to the person whom you name first.")
        new = requests.NewRequest(who=teammate, text=read.text, due=read.due, goal=read.goal)
        return confirmation(await requests.file_request(self.core, command.actor, new))

    async def between(self, command: Command, teammate: str) -> Message:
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
