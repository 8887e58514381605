"""A person's own words after `/hyperactive`."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.hyperactive.language.reply_view import reply_messages, upload_messages
from bot.services import Services
from bot.slack.commands import Run
from bot.slack.message import Message
from bot.slack.requests import Command, Request
from cells.actions.catalogue import catalogue
from cells.actions.core import Core
from cells.actions.language import acting
from cells.actions.language.plans import Said
from cells.actions.replies import Problem
from cells.hyperactive.items.lookup import FitsSeveral
from cells.kit.errors import Refusal


@dataclass(frozen=True, slots=True)
class Sentences:
    services: Services

    @property
    def core(self) -> Core:
        return self.services.core

    async def answer(self, command: Command) -> Message | None:
        """None, and nothing is done, if the words ask for nothing that a command can do."""
        reading = await acting.read_message(
            self.core, command.actor, Said(command.text, channel=command.team_channel)
        )
        # After `share`, "the deck stays private" names a decision, and does not ask to unshare it.
        word = command.text.split()[0].lower()
        is_reversed = f"un{word}" in reading.actions
        # A subcommand knows best what its own arguments lack.
        is_refused = word in catalogue() and all(isinstance(part, Problem) for part in reading.plan)
        is_for_the_subcommand = is_reversed or is_refused or not reading.is_understood
        return None if is_for_the_subcommand else await self._act(command, reading)

    def after(self, run: Run, *actions: str) -> Run:
        """What a subcommand refuses is read as a sentence, which must ask for one of these actions."""

        async def either(command: Command, rest: str) -> Message | None:
            try:
                return await run(command, rest)
            except FitsSeveral:
                raise
            except Refusal:
                numbers = [word.lstrip("#+-").isdigit() for word in rest.split()]
                # One number, or two after `move`, is the command's own grammar.
                if all(numbers) and len(numbers) <= (2 if "move" in actions else 1):
                    raise
                reading = await acting.read_message(
                    self.core, command.actor, Said(command.text, channel=command.team_channel)
                )
                if not (reading.has_use and reading.actions.intersection(actions)):
                    raise
            return await self._act(command, reading)

        return either

    async def _act(self, command: Command, reading: acting.Reading) -> Message:
        reply = await acting.act_on(self.core, command.actor, reading)
        messages = [
            *reply_messages(reply, self.services.models),
            *await upload_messages(self.services, command.actor, reply),
        ]
        await _reply_all(command, messages[:-1])
        return messages[-1]


async def _reply_all(request: Request, messages: Sequence[Message]) -> None:
    """Past what its URL takes, a reply goes to the person's DM."""
    for message in messages:
        await request.reply(message)
