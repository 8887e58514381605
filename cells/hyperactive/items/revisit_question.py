"""A decision's reasons may name the fact that would change it. Its revisit then asks about that fact."""

from storage.tables.hyperactive import ItemData

LEAD = "What would change it: "


def deciding_fact(decision: ItemData) -> str:
    """Empty if none is named, or if it was named for a choice that has since been revised."""
    lines = [] if decision.earlier_choices else decision.why.splitlines()
    return next((line.removeprefix(LEAD) for line in lines if line.startswith(LEAD)), "")
