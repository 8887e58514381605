"""Words that name a request to several people fit one item for each of them."""

from cells.actions.language.targets import Meant
from storage.tables.hyperactive import FrozenItem


def one_batch(meant: Meant) -> FrozenItem | None:
    """One of the items, if they were not named one by one and are all the same request."""
    items = [*meant.items, *(item for doubt in meant.doubts for item in doubt)]
    is_one = len(items) > 1 and items[0].batch_id and len({item.batch_id for item in items}) == 1
    return items[0] if is_one and (meant.doubts or meant.is_sweeping) else None
