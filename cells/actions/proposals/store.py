"""Storing a proposal, and reading it back."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from cells.actions.catalogue import catalogue
from cells.actions.declaration import ActionCall
from cells.actions.replies import Choice, Proposed
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import Entry, entries_for
from cells.hyperactive.items.lookup import Pin, find
from cells.hyperactive.vocabulary import Kind
from cells.kit.errors import Refusal
from storage.tables.conversation import Proposal

LIFE = timedelta(days=7)


def propose(ctx: PersonContext, choices: Sequence[Choice], lead: str = "") -> Proposed:
    pinned = tuple(tuple(_pinned(ctx, call) for call in choice) for choice in choices)
    stored = [[*map(stored_form, choice)] for choice in pinned]
    proposal = Proposal(**ctx.owner, created_at=ctx.now, expires_at=ctx.now + LIFE, choices=stored)
    ctx.session.add(proposal)
    ctx.session.flush()
    return _described(ctx, proposal.id, pinned, lead)


def find_proposal(ctx: PersonContext, proposal_id: int) -> Proposal | None:
    proposal = ctx.session.get(Proposal, proposal_id)
    if proposal and (proposal.team_id, proposal.owner_id) != ctx.key:
        raise Refusal("That was proposed to someone else.")
    return proposal


def open_proposal(ctx: PersonContext, proposal_id: int) -> Proposed | None:
    """None once it is answered."""
    proposal = find_proposal(ctx, proposal_id)
    return (
        _described(ctx, proposal_id, choices_of(ctx, proposal), "") if proposal and proposal.choices else None
    )


def choices_of(ctx: PersonContext, proposal: Proposal) -> tuple[Choice, ...]:
    return tuple(
        tuple(read_call(ctx, call, proposal.created_at) for call in each) for each in proposal.choices
    )


def stored_form(call: ActionCall) -> dict[str, Any]:
    return {"action": call.action.name, "input": call.given.model_dump(mode="json", exclude_defaults=True)}


def read_call(ctx: PersonContext, stored: Mapping[str, Any], said_at: datetime) -> ActionCall:
    """A time that was stored as words is read as of when they were said."""
    action = catalogue()[stored["action"]]
    return action.on(
        action.input.model_validate(stored["input"], context=replace(ctx.when_reader, now=said_at))
    )


def pin_of(call: ActionCall) -> Pin | None:
    item = getattr(call.given, "item", None)
    return item if isinstance(item, Pin) else None


def _pinned(ctx: PersonContext, call: ActionCall) -> ActionCall:
    """By the time of the tap, words might fit another item, or this one may say something else."""
    item = getattr(call.given, "item", None)
    return call if item is None or pin_of(call) else call.changed(item=Pin.of(find(ctx, item)))


def _described(ctx: PersonContext, proposal_id: int, choices: tuple[Choice, ...], lead: str) -> Proposed:
    pins = filter(None, (pin_of(call) for choice in choices for call in choice))
    items = [item for pin in pins if (item := ctx.item(pin.id))]
    entries = {entry.item.id: entry for entry in entries_for(ctx, items)}
    choices = tuple(tuple(_with_what_it_names(ctx, call, entries) for call in each) for each in choices)
    return Proposed(proposal_id, choices, lead, entries, ctx.hours)


def _with_what_it_names(ctx: PersonContext, call: ActionCall, entries: Mapping[int, Entry]) -> ActionCall:
    if (pin := pin_of(call)) and pin.id in entries:
        call = replace(call, item=entries[pin.id].item)
    if isinstance(goal := getattr(call.given, "goal", None), int | Pin):
        with suppress(Refusal):  # The tap says what is wrong with it.
            call = replace(call, goal=find(ctx, goal, Kind.GOAL).frozen())
    return call
