"""An offer is a guess at what was meant. It is stored as a proposal, and waits for a tap or a "yes"."""

from cells.actions.language.replies import Choice, Offer
from cells.actions.language.steps import OnItem
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import entries_for
from cells.kit.errors import Refusal
from storage.tables.conversation import Proposal
from storage.tables.hyperactive import FrozenItem, Item

CHOICES = "choices"
"""Stored in place of a tool's name."""


def make_offer(ctx: PersonContext, choices: tuple[Choice, ...], lead: str) -> Offer:
    stored = {CHOICES: [choice.model_dump(mode="json") for choice in choices]}
    proposal = Proposal(**ctx.owner, created_at=ctx.now, tool=CHOICES, arguments=stored)
    ctx.session.add(proposal)
    ctx.session.flush()
    entries = {entry.item.id: entry for entry in entries_for(ctx, _items_in(ctx, choices))}
    return Offer(proposal.id, choices, lead, entries, ctx.hours)


def find_offer(ctx: PersonContext, offer_id: int) -> Proposal | None:
    proposal = ctx.session.get(Proposal, offer_id)
    if proposal and (proposal.team_id, proposal.owner_id) != ctx.key:
        raise Refusal("That was proposed to someone else.")
    return proposal


def choices_of(proposal: Proposal | None) -> tuple[Choice, ...]:
    """Empty once the offer is answered."""
    return tuple(map(Choice.model_validate, proposal.arguments.get(CHOICES, ()))) if proposal else ()


def open_choices(ctx: PersonContext, offer_id: int) -> tuple[tuple[Choice, ...], dict[int, FrozenItem]]:
    """With the items that they name, by id."""
    choices = choices_of(find_offer(ctx, offer_id))
    return choices, {item.id: item.frozen() for item in _items_in(ctx, choices)}


def _items_in(ctx: PersonContext, choices: tuple[Choice, ...]) -> list[Item]:
    ids = [step.item.id for choice in choices for step in choice.steps if isinstance(step, OnItem)]
    return [item for item in map(ctx.item, ids) if item]
