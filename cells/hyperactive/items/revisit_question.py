"""A decision's reasons may name the fact that would change it. Its revisit then asks about that fact."""

from cells.hyperactive.decision_log.reasons import Reasons
from storage.tables.item_kinds import DecisionData


def deciding_fact(decision: DecisionData) -> str:
    """Empty if none is named, or if it was named for a choice that has since been revised."""
    return "" if decision.earlier_choices else Reasons.read(decision.why).would_change
