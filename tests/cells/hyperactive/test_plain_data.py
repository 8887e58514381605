"""Results hold frozen copies of items, and a pulse's payload keeps the shape that was released."""

import pytest

from cells.hyperactive.items import editing, filing
from cells.hyperactive.reminders.pulse_dm import DrawnPulse
from storage.tables.hyperactive import FrozenItem
from storage.tables.outbox import Letter


def test_a_receipt_keeps_the_item_as_it_stood(office):
    def file_and_edit(ctx):
        filing.file_goal(ctx, "ship the beta", "week")
        return filing.file_promise(ctx, "send the deck"), editing.edit(ctx, 2, text="send the slides", goal=1)

    filed, edited = office.do(file_and_edit)
    assert (filed.item.text, edited.item.text) == ("send the deck", "send the slides")
    assert {type(each) for each in (filed.item, edited.entry.goal)} == {FrozenItem}
    assert filed.other_goals == [(edited.entry.goal.id, 1, "ship the beta")]
    with pytest.raises(AttributeError):
        filed.item.text = "changed behind the log's back"


def test_a_payload_written_by_the_release_is_read():
    payload = {
        "lines": [{"id": 7, "revision": 2, "rule": "due"}],
        "drawn_at": "2027-01-11T09:00:00+00:00",
        "timings": ["bot"],
        "more": 3,
        "request": None,
        "is_shared": True,
    }
    written = DrawnPulse.of(Letter(payload=payload)).model_dump(mode="json")
    assert written == payload | {"drawn_at": "2027-01-11T09:00:00Z", "glance": None}
