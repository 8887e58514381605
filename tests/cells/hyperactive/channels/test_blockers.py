import pytest

from cells.hyperactive.channels.digest import Shared


@pytest.mark.parametrize(
    "reply",
    [
        *(
            "",
            "-",
            "N/A",
            "None today",
            "Nothing at the moment.",
            "no blockers for now :tada:",
            "Nope, all good!",
        ),
        *("No blockers, thanks to Ben!", "Not blocked anymore thanks to Ada", "Nothing major", "I'm good 👍"),
    ],
)
def test_saying_that_there_is_none_is_no_blocker(reply):
    assert not Shared(blocker=reply).is_blocked


@pytest.mark.parametrize(
    "reply",
    [
        *(
            "No access to staging",
            "Nothing works",
            "None of the tests pass",
            "No time",
            "Not good",
            "Blocked",
        ),
        *(
            "No, but I'm waiting for Ben",
            "None yet. Will need the keys by Friday",
            "I'm stuck",
            "Yes",
            "レビュー待ち",
        ),
    ],
)
def test_anything_else_is_one(reply):
    assert Shared(blocker=reply).is_blocked


def test_picking_somebody_makes_it_one():
    assert Shared(blocker="No blockers, a review would help", blocked_by="U0BEN").is_blocked
