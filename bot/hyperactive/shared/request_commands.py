"""The subcommands for what people owe each other, and the list of what is open between two."""

import re
from dataclasses import dataclass, replace

from bot.hyperactive.forms.picker import offer_picker
from bot.hyperactive.items import typed
from bot.hyperactive.items.confirmation import confirmation
from bot.hyperactive.shared.between_view import between_message
from bot.hyperactive.shared.delegating_views import filed_batch_message
from bot.slack.directory import Directory
from bot.slack.grammar import first_word, unquoted
from bot.slack.message import Message
from bot.slack.requests import Command
from cells.actions.core import Core
from cells.actions.names import find_teammates
from cells.actions.shared import delegating, one_to_ones, requests
from cells.actions.teammate_zone import their_zone
from cells.hyperactive.language.words import as_title
from cells.hyperactive.vocabulary import Kind
from cells.hyperactive.when import WhenReader
from cells.kit.errors import Refusal

_NAME = re.compile(r"<@\w+>|@[\w.^-]*\w")
_NAMED = re.compile(rf"(?:(?:[\s,&]|and\s)*(?:{_NAME.pattern})(?=[\s,:]|$))+")
"""The people and user groups with which a request begins."""
_CHASE_FLAG = re.compile(r"(?<!\S)(--|—|–)chase\b")
_CHASE_AT_THE_END = re.compile(r"(?:[,;.]|,? and)? (?:chase|follow up)(?: (?:up|it|them|him|her|on))*$", re.I)


@dataclass(frozen=True, slots=True)
class RequestCommands:
    core: Core
    directory: Directory

    async def request(self, command: Command, rest: str) -> Message | None:
        named = _NAMED.match(rest)
        if named is None:
            raise Refusal("Name somebody first, picked from Slack's list as you type: `request @ben …`")
        names, text = _NAME.findall(named[0]), rest[named.end() :].lstrip(" ,:")
        people = await find_teammates(self.core, command.actor, names)
        zone = None if people[1:] else await their_zone(self.core, command.actor, f"<@{people[0]}> {text}")
        text = text.removeprefix("to ")
        try:
            read = await self.core.hyperactive.parse(
                command.actor, lambda reader: typed.promise(replace(reader, their_zone=zone), text)
            )
        except typed.NeedsPicker as needs:
            if people[1:]:
                raise Refusal(str(needs.cause)) from needs
            await self.directory.person(people[0])
            await offer_picker(command, replace(needs.unfiled, kind=Kind.REQUEST, to=people[0]), needs.cause)
            return None
        if read.warning:
            raise Refusal("A request takes no warning. Your teammate can set one once they accept it.")
        if read.to:
            raise Refusal("A request takes no `--to`: it goes to the person whom you name first.")
        if people[1:]:
            several = delegating.RequestToSeveral(people=people, text=read.text, due=read.due, goal=read.goal)
            return filed_batch_message(await delegating.request_several(self.core, command.actor, several))
        new = requests.NewRequest(who=people[0], text=read.text, due=read.due, goal=read.goal)
        return confirmation(await requests.file_request(self.core, command.actor, new))

    async def between(self, command: Command, teammate: str) -> Message:
        return between_message(
            await one_to_ones.list_between(self.core, command.actor, one_to_ones.Teammate(who=teammate))
        )


def read_wait(reader: WhenReader, text: str) -> requests.NewWait:
    try:
        read = typed.promise(reader, _CHASE_FLAG.sub("--due", text))
    except typed.NeedsPicker as needs:
        raise typed.NeedsPicker(replace(needs.unfiled, kind=Kind.WAIT), needs.cause) from needs
    return requests.NewWait(
        text=as_title(_CHASE_AT_THE_END.sub("", read.text)), on=read.to, chase=read.due, goal=read.goal
    )


def read_acceptance(reader: WhenReader, text: str) -> requests.Acceptance:
    ref, when = first_word(text)
    return requests.Acceptance(item=ref, due=reader.read(unquoted(when)) if when else None)
