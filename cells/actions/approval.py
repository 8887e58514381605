"""Which changes a delegate may only propose. The rule reads the result, so it covers every action."""

from dataclasses import dataclass

from cells.hyperactive.entries import Receipt
from cells.hyperactive.stakes import Stakes
from cells.hyperactive.undo import Undone
from cells.hyperactive.vocabulary import ChangeKind, Kind


@dataclass
class NeedsTap(Exception):
    """The change was rolled back, because it takes the person's own tap."""

    would_be: Receipt


def require_tap_if_weighty(result: object) -> None:
    receipt = result.receipt if isinstance(result, Undone) else result
    if not isinstance(receipt, Receipt) or receipt.item.kind not in (Kind.CARD, Kind.QUESTION):
        return
    card = receipt.item
    if card.last_action == ChangeKind.SNOOZED:
        return
    is_left_open = card.last_action in (ChangeKind.FILED, ChangeKind.UNDONE)
    if card.teammate_id or not (is_left_open or card.stakes == Stakes.LOW):
        raise NeedsTap(receipt)
