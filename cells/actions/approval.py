"""Which changes a delegate may only propose. The rule reads the result, so it covers every action."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

from cells.actions.inputs import OneItem
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.items.lookup import Pin, find
from cells.hyperactive.people.preferences import Preferences
from cells.hyperactive.stakes.settling import is_low_stakes
from cells.hyperactive.undo.taking_back import Undone
from cells.hyperactive.vocabulary import ChangeKind, Kind
from cells.kit.errors import Refusal
from storage.tables.storm import PanelData

_LEAVE_A_CARD_AS_IT_IS = (ChangeKind.SNOOZED, ChangeKind.NOTED, ChangeKind.STARRED, ChangeKind.UNSTARRED)


@dataclass
class NeedsTap(Exception):
    """The change was rolled back, because it takes the person's own tap."""

    card: Pin | None = None
    """A card whose own buttons are to be shown. With None, the call is to be proposed."""
    result: object = None
    """What the change would have given, if only a page or a file in the conversation stopped it."""


class ChangesNothing:
    """Marks a result that only asks the person something."""


def is_low_stakes_card(ctx: PersonContext, given: object) -> bool:
    """Of the item that an input names. Asked before the change, which may reword the card."""
    with suppress(Refusal):
        return isinstance(given, OneItem) and is_low_stakes(find(ctx, given.item))
    return False


def require_tap_after_reading(result: object, own_links: Collection[str]) -> None:
    """A page or file may be steering the delegate, so it may change nothing, and choose no link.

    `own_links` are those that a person wrote. A panel on them and on the person's files may start.
    """
    match result:
        case PanelData() if set(result.links) <= set(own_links):
            return
        case Preferences(change_id=None) | ChangesNothing() | int():  # The count of `due`.
            return
        case Undone():  # By the time of a tap, the last change may be another one.
            raise Refusal("After I've read a page or a file, it takes your own Undo, or /hyperactive undo.")
    raise NeedsTap(result=result)


def _require_tap_on_agents_card(result: object) -> None:
    """Whatever its stakes: else one model could approve what another has asked."""
    if isinstance(result, Undone) and result.receipt and result.receipt.item.asked_by:
        raise Refusal("That is an agent's card, so it takes your own Undo, or /hyperactive undo.")
    if isinstance(result, Receipt) and result.item.asked_by and result.item.last_action != ChangeKind.FILED:
        raise NeedsTap(Pin(result.item.id))


def require_tap_if_weighty(result: object, *, was_low_stakes: bool = False) -> None:
    """A delegate may tell a teammate nothing, and may close or alter a card only if its stakes are low."""
    _require_tap_on_agents_card(result)
    if isinstance(result, Undone) and result.receipt and result.receipt.teammate_hears:
        raise Refusal("A teammate would hear of that, so it takes your own Undo, or /hyperactive undo.")
    if isinstance(result, Receipt) and result.teammate_hears:
        raise NeedsTap(Pin(result.item.id) if result.item.last_action == ChangeKind.ANSWERED else None)
    if not isinstance(result, Receipt) or result.item.kind not in (Kind.CARD, Kind.QUESTION):
        return
    card = result.item
    if card.last_action == ChangeKind.FILED:
        if card.teammate_id:
            raise NeedsTap
    elif card.last_action not in _LEAVE_A_CARD_AS_IT_IS and not was_low_stakes:
        raise NeedsTap(Pin(card.id) if card.last_action == ChangeKind.ANSWERED else None)
