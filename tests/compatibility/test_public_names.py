"""Every public name that a release of `cells` or `storage` had can still be imported."""

import importlib
import subprocess
import sys
import warnings
from pathlib import Path

import pytest

RELEASED = [
    (module, name)
    for listing in Path(__file__).parent.glob("public_names_*.txt")
    for module, *names in map(str.split, listing.read_text().splitlines())
    for name in names
]


def can_be_imported(module, name):
    try:
        return hasattr(importlib.import_module(module), name)
    except ImportError:
        return False


def test_every_released_name_can_be_imported():
    assert len(RELEASED) > 800
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)
        assert [each for each in RELEASED if not can_be_imported(*each)] == []


def test_an_old_name_is_the_new_thing_and_says_where_that_is():
    from cells.hyperactive.context import PersonContext
    from cells.hyperactive.vocabulary import ChangeKind

    with pytest.warns(DeprecationWarning, match="cells.hyperactive.context.PersonContext") as caught:
        from cells.hyperactive.desk import Desk
    with pytest.warns(DeprecationWarning, match="ChangeKind"):
        from cells.hyperactive.vocabulary import Action

    assert (Desk, Action) == (PersonContext, ChangeKind)
    assert caught[0].filename == __file__


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ImportError):
        from cells.hyperactive.desk import Drawer  # noqa: F401


def test_the_bot_uses_no_old_name():
    check = [sys.executable, "-W", "error:`:DeprecationWarning", "-c", "import bot.app, bot.cli.main"]
    subprocess.run(check, check=True, cwd=Path(__file__).parents[2])
