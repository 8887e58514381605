"""The taps on a proposal, and on the buttons that undo or redo all that one message changed."""

from dataclasses import dataclass
from functools import partial

from bot.actions.reply_view import part_messages
from bot.actions.results import deliver_result
from bot.hyperactive import action_ids as ids
from bot.hyperactive.items.confirmation import undo_confirmation
from bot.services import Services
from bot.slack.message import Message
from bot.slack.requests import Tap
from bot.slack.router import Router
from cells.actions.items import changing
from cells.actions.proposals.answering import Answer, answer
from cells.actions.replies import Changed, Outcome, Reply


@dataclass(frozen=True, slots=True)
class ReplyTaps:
    services: Services

    def register(self, router: Router) -> None:
        router.action(ids.CHOOSE, partial(self._answer, None), in_order=True)
        router.action(ids.ACCEPT_PROPOSAL, partial(self._answer, 0), in_order=True)
        router.action(ids.DISMISS_PROPOSAL, partial(self._answer, None), in_order=True)
        router.action(ids.UNDO_RUN, self._undo_run, in_order=True)
        router.action(ids.REDO_RUN, self._redo_run, in_order=True)

    async def _answer(self, unless_named: int | None, tap: Tap) -> None:
        proposal_id, _, index = tap.value.partition(" ")
        given = Answer(int(proposal_id), int(index) if index else unless_named)
        await self.show(tap, await answer(self.services.core, tap.actor, given))

    async def _undo_run(self, tap: Tap) -> None:
        undone = await changing.undo_run(self.services.core, tap.actor, _run_of(tap))
        await tap.replace(undo_confirmation(undone))

    async def _redo_run(self, tap: Tap) -> None:
        results, run = await changing.redo_run(self.services.core, tap.actor, _run_of(tap))
        await self.show(tap, (Changed(tuple(results), run),))

    async def show(self, tap: Tap, reply: Reply) -> None:
        messages: list[Message] = []
        for part in reply:
            if isinstance(part, Outcome):
                messages.append(await deliver_result(self.services, tap.actor, part.call, part.result))
            else:
                messages += part_messages(part)
        await tap.replace(messages[0])
        for message in messages[1:]:  # Past what its URL takes, a reply goes to the person's DM.
            await tap.reply(message)


def _run_of(tap: Tap) -> range:
    return range(*map(int, tap.value.split()))
