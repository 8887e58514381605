import re
import tomllib

import pytest

from bot.manifest import load_manifest
from bot.settings import Settings
from tests.docs.reference import DOCS, PAGES, command_tables, up_to_date

MANUAL = [DOCS.parent / "README.md", *sorted(DOCS.rglob("*.md"))]


@pytest.mark.parametrize("page", PAGES)
def test_the_reference_is_true_to_the_code(page):
    assert (DOCS / page).read_text(encoding="utf-8") == up_to_date(page), "run python -m tests.docs.reference"


async def test_the_manifest_declares_exactly_the_commands_that_the_bot_answers():
    declared = {entry["command"] for entry in load_manifest()["features"]["slash_commands"]}
    assert declared == set(await command_tables())


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_links_lead_somewhere_and_example_settings_are_valid(page):
    text = page.read_text(encoding="utf-8")
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text, flags=re.DOTALL)
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []
    for example in re.findall(r"```toml\n(.*?)```", text, re.DOTALL):
        Settings.model_validate(tomllib.loads(example))
