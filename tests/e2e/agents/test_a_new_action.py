"""The manual's example action, once it stands in the source, is at every entrance."""

import re

import pytest

from bot.agents.catalog import definitions
from cells.actions.catalogue import catalogue
from cells.actions.items import changing
from cells.actions.tools import tools
from tests.docs.reference import DOCS

EXAMPLE = re.search(r"```python\n(.*?)```", (DOCS / "developing" / "extending.md").read_text("utf-8"), re.S)[
    1
]


@pytest.fixture
def shelve():
    caches = (catalogue, tools, definitions)
    exec(EXAMPLE, vars(changing))
    for cache in caches:
        cache.cache_clear()
    yield
    del changing.shelve
    for cache in caches:
        cache.cache_clear()


async def test_the_command_the_model_and_an_agent_all_have_it(shelve, agent, ada):
    await ada.command("/hyperactive promise send the deck tomorrow")
    await ada.command("/hyperactive promise book the room tomorrow")
    assert "Mon 18 Jan" in (await ada.command("/hyperactive shelve 1")).text
    assert "Put an item off for a week" in (await ada.command("/hyperactive help shelve")).text
    assert (await agent.call("ha_shelve", item="room"))["snoozed_until"].startswith("Mon 2027-01-18")
    assert tools()["ha_shelve"].parameters["required"] == ["item"]
