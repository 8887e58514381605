"""The taps on something that was only proposed."""

from collections.abc import Callable

from bot.conversation.tools.calls import Cells
from bot.conversation.tools.filing import Ask
from bot.conversation.tools.sentence import Sentence
from bot.hyperactive.confirmation import confirmation
from bot.slack.message import Message, notice
from bot.slack.requests import Tap
from cells.hyperactive.context import PersonContext
from cells.hyperactive.entries import Receipt, show
from cells.hyperactive.lookup import Pin
from cells.kit.errors import Refusal
from storage.tables.conversation import Proposal

PROPOSABLE: dict[str, type[Ask | Sentence]] = {Ask.name: Ask, Sentence.name: Sentence}


async def accept(cells: Cells, tap: Tap) -> None:
    cell, proposal_id = cells.hyperactive, int(tap.value)
    proposed = await cell.look(tap.actor, _still_proposed, proposal_id)
    if isinstance(proposed, Sentence):
        file = await cell.parse(tap.actor, proposed.parse)
        await tap.replace(await cell.change(tap.actor, _settle, proposal_id, file))
    else:
        await tap.replace(
            await cell.change(tap.actor, _settle, proposal_id, proposed.change if proposed else None)
        )


async def dismiss(cells: Cells, tap: Tap) -> None:
    await tap.replace(await cells.hyperactive.change(tap.actor, _settle, int(tap.value), None))


def _own(ctx: PersonContext, proposal_id: int) -> Proposal | None:
    proposal = ctx.session.get(Proposal, proposal_id)
    if proposal and (proposal.team_id, proposal.owner_id) != ctx.key:
        raise Refusal("That was proposed to someone else.")
    return proposal


def _still_proposed(ctx: PersonContext, proposal_id: int) -> Ask | Sentence | None:
    proposal = _own(ctx, proposal_id)
    if proposal is None or proposal.item_id:
        return None
    return PROPOSABLE[proposal.tool].model_validate(proposal.arguments)


def _settle(ctx: PersonContext, proposal_id: int, file: Callable[[PersonContext], Receipt] | None) -> Message:
    """With no `file`, it is dismissed. A later tap changes nothing, and shows what the first one did."""
    proposal = _own(ctx, proposal_id)
    if proposal and proposal.item_id:
        return confirmation(show(ctx, Pin(proposal.item_id)))
    if proposal and file:
        receipt = file(ctx)
        proposal.item_id, proposal.arguments = receipt.item.id, {}
        return confirmation(receipt)
    if proposal:
        ctx.session.delete(proposal)
    return notice("OK, I've left that." if proposal else "That proposal is no longer open.")
