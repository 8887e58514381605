"""Notices a dated promise or a plain decision in a channel message.

`candidates` picks the clauses that name a time or speak of deciding, the encoder says what each is, `days`
reads the time, and `titles` words the item.
"""

from cells.hyperactive.noticing.candidates import may_hold_a_candidate
from cells.hyperactive.noticing.finding import first_item, notice, statements_in

__all__ = ["first_item", "may_hold_a_candidate", "notice", "statements_in"]
