"""Which cards may be settled, and which may be offered for that."""

from cells.hyperactive.stakes.harmless import is_harmless
from cells.hyperactive.stakes.levels import Stakes
from storage.tables.item_kinds import CardData


def may_settle(card: CardData) -> bool:
    """Only if its owner said that the stakes are low. The check on its words is a second guard."""
    return card.stated_stakes == Stakes.LOW and _is_fit_to_settle(card)


def may_offer_to_settle(card: CardData) -> bool:
    """Somebody else, such as a model, called it low-stakes, and it lacks only its owner's word."""
    return card.stated_stakes != Stakes.LOW and _is_fit_to_settle(card)


def _is_fit_to_settle(card: CardData) -> bool:
    return bool(card.recommended) and not card.never_settle and is_low_stakes(card)


def is_low_stakes(card: CardData) -> bool:
    """One's own card, marked low, whose words bear that out. Judged afresh, whenever it was stored."""
    return (
        card.stakes == Stakes.LOW
        and not card.teammate_id
        and is_harmless(card.text, card.options, has_subject=bool(card.effect))
    )
