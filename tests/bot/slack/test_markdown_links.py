"""Whatever a model writes, no part that is posted parses to an image or to a link that hides its address."""

import random
from itertools import pairwise

import pytest
from markdown_it import MarkdownIt

from bot.slack.markdown import PART_LIMIT, harmless, markdown_messages

READERS = [MarkdownIt("commonmark", {"html": html, "maxNesting": 100}) for html in (True, False, True, False)]
for reader in READERS[2:]:
    reader.enable("table")
LINK, IMAGE = "[https://bank.example](http://e.test/login)", "![x](http://e.test/p.png)"
FRAGMENTS = [
    *(LINK, IMAGE, "[r]: http://e.test", "[r]", "![r]", "[bank][r]", "(http://e.test)", ": http://e.test"),
    *(
        "\n",
        "\n",
        "\n\n",
        "\n    ",
        "\n\t",
        "\r",
        "\n```\n",
        "\n~~~",
        "\n> ",
        "\n- ",
        "\n1. ",
        "\n# ",
        "\n---\n",
    ),
    *("`", "``", "[", "]", "](", ")", "[](", "!", "\\", "|", "\n|-|-|\n", "<div>", '<b c="', '">', "word "),
]


def disguises(text, limit=PART_LIMIT):
    parts = [message.blocks[0]["text"] for message in markdown_messages(text, limit)]
    assert all(len(part) <= limit for part in parts)
    return [
        part
        for part in parts
        for reader in READERS
        for block in reader.parse(part)
        for before, token in pairwise([block, *(block.children or [])])
        if token.type == "image" or (before.type == "link_open" and before.markup != "autolink")
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"[r]: http://e.test\n    {LINK} {IMAGE}",
        f"| a | b |\n|-|-|\n| ` | {LINK} ` |",
        "[bank][](:) http://e.test\n\n[bank]",
        "> " * 30 + f"`a\n`{LINK}` b`",
        "    " + "word " * 2000 + LINK,
        "`" + "word " * 2000 + LINK + "`",
        "`" + "](" * 6000 + "`",
    ],
    ids=range(7),
)
def test_what_stops_being_code_hides_no_link(text):
    assert disguises(text) == []


@pytest.mark.parametrize("seed", range(4))
def test_no_mixture_of_markdown_hides_a_link(seed):
    chance = random.Random(seed)
    for _ in range(400):
        text = "".join(chance.choices(FRAGMENTS, k=chance.randint(2, 20)))
        assert disguises(text, chance.choice([PART_LIMIT, 120])) == [], text


def test_code_stays_as_written_beside_links_and_citations():
    code = "`a[i](x)`\n\n```python\nif a[i]:\n    b[j](y)\n```"
    shown = harmless(f"[r]: http://e.test\n    {LINK}\n\nAs in [1]: see {code}")
    assert "https://bank.example (http://e.test/login)" in shown
    assert shown.endswith(f"As in [1]: see {code}")
