"""A person's own words after `/hyperactive`, and the taps on what such words lead to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.hyperactive import action_ids as ids
from bot.hyperactive.items.confirmation import undo_confirmation
from bot.hyperactive.language.reply_view import changed_messages, reply_messages
from bot.slack.commands import Run
from bot.slack.directory import Directory
from bot.slack.message import Message
from bot.slack.requests import Command, Request, Tap
from bot.slack.router import Router
from cells.actions.core import Core
from cells.actions.items import changing
from cells.actions.language import acting
from cells.actions.language.plans import Choose, Do, Look, Propose, Said
from cells.actions.language.replies import Changed
from cells.hyperactive.language import Chat
from cells.kit.errors import Refusal

_TWO_NUMBERS = re.compile(r"move\s+#?\d+\s+#?\d+", re.I)


@dataclass(frozen=True, slots=True)
class Sentences:
    core: Core
    directory: Directory

    def register(self, router: Router) -> None:
        router.action(ids.CHOOSE, self._choose, in_order=True)
        router.action(ids.UNDO_RUN, self._undo_run, in_order=True)
        router.action(ids.REDO_RUN, self._redo_run, in_order=True)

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

    async def _choose(self, tap: Tap) -> None:
        offer_id, _, index = tap.value.partition(" ")
        chosen = Choose(int(offer_id), int(index) if index else None)
        for teammate in await acting.teammates_asked(self.core, tap.actor, chosen) if index else ():
            await self.directory.person(teammate)
        reply = await acting.choose(self.core, tap.actor, chosen)
        await _replace(tap, reply_messages(reply))

    async def _undo_run(self, tap: Tap) -> None:
        await tap.replace(undo_confirmation(await changing.undo_run(self.core, tap.actor, _run_of(tap))))

    async def _redo_run(self, tap: Tap) -> None:
        results, run = await changing.redo_run(self.core, tap.actor, _run_of(tap))
        await _replace(tap, changed_messages(Changed(tuple(results), run)))


def _run_of(tap: Tap) -> range:
    return range(*map(int, tap.value.split()))


async def _replace(tap: Tap, messages: Sequence[Message]) -> None:
    await tap.replace(messages[0])
    await _reply_all(tap, messages[1:])


async def _reply_all(request: Request, messages: Sequence[Message]) -> None:
    """Past what its URL takes, a reply goes to the person's DM."""
    for message in messages:
        await request.reply(message)
