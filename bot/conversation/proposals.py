"""The taps on something that was only proposed."""

from bot.conversation.tools.calls import Cells
from bot.conversation.tools.filing import Ask
from bot.conversation.tools.sentence import Sentence
from bot.hyperactive.confirmation import confirmation
from bot.slack.message import Message, notice
from bot.slack.requests import Tap
from cells.hyperactive.desk import Desk
from cells.hyperactive.entries import show
from cells.hyperactive.lookup import Pin
from cells.kit.errors import Refusal
from storage.tables.conversation import Proposal

PROPOSABLE: dict[str, type[Ask | Sentence]] = {Ask.name: Ask, Sentence.name: Sentence}


async def accept(cells: Cells, tap: Tap) -> None:
    await tap.replace(await cells.hyperactive.change(tap.actor, _settle, int(tap.value), accepted=True))


async def dismiss(cells: Cells, tap: Tap) -> None:
    await tap.replace(await cells.hyperactive.change(tap.actor, _settle, int(tap.value), accepted=False))


def _settle(desk: Desk, proposal_id: int, *, accepted: bool) -> Message:
    """A later tap changes nothing, and shows what the first one did."""
    proposal = desk.session.get(Proposal, proposal_id)
    if proposal and (proposal.team_id, proposal.owner_id) != desk.key:
        raise Refusal("That was proposed to someone else.")
    if proposal and proposal.item_id:
        return confirmation(show(desk, Pin(proposal.item_id)))
    if proposal and accepted:
        receipt = PROPOSABLE[proposal.tool].model_validate(proposal.arguments).change(desk)
        proposal.item_id, proposal.arguments = receipt.item.id, {}
        return confirmation(receipt)
    if proposal:
        desk.session.delete(proposal)
    return notice("OK, I've left that." if proposal else "That proposal is no longer open.")
