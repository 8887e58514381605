"""A person's own words after `/hyperactive`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.hyperactive.language.reply_view import reply_messages
from bot.slack.commands import Run
from bot.slack.message import Message
from bot.slack.requests import Command, Request
from cells.actions.core import Core
from cells.actions.language import acting
from cells.actions.language.plans import Do, Look, Propose, Said
from cells.hyperactive.language import Chat
from cells.kit.errors import Refusal

_TWO_NUMBERS = re.compile(r"move\s+#?\d+\s+#?\d+", re.I)


@dataclass(frozen=True, slots=True)
class Sentences:
    core: Core

    async def answer(self, command: Command) -> Message | None:
        """None, and nothing is done, if the words ask for nothing that a command can do."""
        reading = await acting.read_message(self.core, command.actor, Said(command.text))
        return None if reading.plan == [Chat()] else await self._act(command, reading)

    def after(self, run: Run, *wishes: type) -> Run:
        """What a subcommand refuses is read as a sentence, which must wish for the same kind of thing."""

        async def either(command: Command, rest: str) -> Message | None:
            try:
                return await run(command, rest)
            except Refusal:
                if not rest or _TWO_NUMBERS.fullmatch(command.text):
                    raise
                reading = await acting.read_message(self.core, command.actor, Said(command.text))
                has_use = any(isinstance(part, Do | Propose | Look) for part in reading.plan)
                is_one_number = re.fullmatch(r"#?\d+", rest)
                if is_one_number or not (has_use and isinstance(reading.understanding.wish, wishes)):
                    raise
            return await self._act(command, reading)

        return either

    async def _act(self, command: Command, reading: acting.Reading) -> Message:
        messages = reply_messages(await acting.act_on(self.core, command.actor, reading))
        await _reply_all(command, messages[:-1])
        return messages[-1]


async def _reply_all(request: Request, messages: Sequence[Message]) -> None:
    """Past what its URL takes, a reply goes to the person's DM."""
    for message in messages:
        await request.reply(message)
