import pytest

from bot.storm.commands import read_request
from cells.storm.panels.request import PanelRequest, Seat


@pytest.mark.parametrize(
    "typed",
    [
        'Is Kim’s plan sound? --seat "ops: 16:00, it\'s late" --lineup a/x,b/y --deep',
        "“Is Kim’s plan sound?” —seat “ops: 16:00, it's late” —LINEUP a/x, b/y —deep",
        '--deep --lineup=a/x --lineup b/y --seat "ops:16:00, it\'s late" Is Kim’s plan sound?',
        "Is Kim’s plan sound? --lineup a/x , b/y --seat ops: 16:00, it's late --deep",
    ],
)
def test_a_request_reads_the_same_however_it_is_typed(typed):
    seats = (Seat("ops", "16:00, it's late"),)
    assert read_request(typed) == PanelRequest("Is Kim’s plan sound?", seats, ("a/x", "b/y"), deep=True)
