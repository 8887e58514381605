"""When the message that filed an item is edited, the same change to the item is offered."""

from dataclasses import dataclass, replace
from datetime import datetime

from cells.actions.action import changes
from cells.actions.core import Core
from cells.actions.declaration import ActionCall
from cells.actions.items.changing import Edit, edit
from cells.actions.items.filing import NewItem
from cells.actions.proposals.store import find_proposal, propose
from cells.actions.replies import Changed, Problem, Proposed, Reply
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.editing import KEEP
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.language.reading import read_clauses
from cells.hyperactive.language.stated import StatedItem, StatedKind, item_of
from cells.hyperactive.vocabulary import ChangeKind, Status
from cells.hyperactive.when import WhenReader
from cells.kit.actor import Actor
from storage.once import find_ticket, keep_ticket
from storage.tables.hyperactive import FrozenItem

EDITED = "You edited the message that filed this."


@dataclass(frozen=True, slots=True)
class EditedMessage:
    key: str
    before: str
    after: str


def note_filing(ctx: PersonContext, key: str, reply: Reply, said_at: datetime) -> None:
    """Remembers what the message filed, or offered to file."""
    results = (result for part in reply if isinstance(part, Changed) for result in part.results)
    items = [
        each.item.id
        for each in results
        if isinstance(each, Receipt) and each.item.last_action == ChangeKind.FILED
    ]
    offers = [
        part.id
        for part in reply
        if isinstance(part, Proposed) and isinstance(part.choices[0][0].given, NewItem)
    ]
    if items or offers:
        keep_ticket(
            ctx.session,
            ctx.person,
            f"filed/{key}",
            {"items": items, "offers": offers, "at": said_at.isoformat()},
        )


async def offer_change(core: Core, actor: Actor, message: EditedMessage) -> Proposed | Problem | None:
    """With None, nothing was stored or recorded. Only what differs between the two texts is offered."""
    filed = await core.hyperactive.look(actor, _filed_by, message.key)
    if filed is None:
        return None
    items, said_at = filed

    def read(reader: WhenReader) -> list[list[StatedItem]]:
        return [_stated(text, replace(reader, now=said_at)) for text in (message.before, message.after)]

    before, after = await core.hyperactive.parse(actor, read)
    if before == after:
        return None

    def offer(ctx: PersonContext, _: None) -> Proposed | Problem:
        numbers = ", ".join(f"#{item.number}" for item in items)
        if not len(items) == len(before) == len(after):
            return Problem(f"I can't tell what your edit means for {numbers}, so I changed nothing.")
        if problem := next((each.when_problem for each in after if each.when_problem), None):
            return Problem(f"{problem} So your edit changed nothing in {numbers}.")
        calls = [call for each in zip(items, before, after, strict=True) if (call := _editing(*each))]
        if not calls:
            return Problem(f"Your edit changed nothing in {numbers}.")
        return propose(ctx, [tuple(calls)], EDITED)

    return await changes(offer)(core, actor, None)


def _filed_by(ctx: PersonContext, key: str) -> tuple[list[FrozenItem], datetime] | None:
    """None unless one of them is still open."""
    if (ticket := find_ticket(ctx.session, ctx.person, f"filed/{key}")) is None:
        return None
    offers = (find_proposal(ctx, offer) for offer in ticket.content["offers"])
    taken = [
        item_id for offer in offers if offer and not offer.choices for item_id in offer.outcome["changed"]
    ]
    items = [item.frozen() for item in map(ctx.item, [*ticket.content["items"], *taken]) if item]
    is_any_open = any(item.status == Status.OPEN for item in items)
    return (items, datetime.fromisoformat(ticket.content["at"])) if is_any_open else None


def _stated(text: str, reader: WhenReader) -> list[StatedItem]:
    return [item_of(clause) for clause in read_clauses(text, reader).clauses if clause.has("title")]


def _editing(item: FrozenItem, before: StatedItem, after: StatedItem) -> ActionCall | None:
    text = after.text if after.text != before.text else None
    when = after.when if after.when != before.when and after.kind is not StatedKind.GOAL else KEEP
    why = after.why if after.why != before.why else None
    if item.status != Status.OPEN or (text, when, why) == (None, KEEP, None):
        return None
    return edit.on(Edit(item=Pin(item.id), text=text, when=when, why=why))
