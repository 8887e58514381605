import re

import pytest
from markdown_it import MarkdownIt

from bot.slack.markdown import PART_LIMIT, STRUCTURES_PER_PART, harmless, split_markdown

PARSER = MarkdownIt("commonmark").enable("table")


def long_answer(indent=""):
    rows = "\n".join(f"| row{n} | {'cell ' * 10}|" for n in range(200))
    code = "\n".join(f"{indent}line{n} = '{'x' * 40}'" for n in range(300))
    table, fenced = f"| a | b |\n|---|---|\n{rows}", f"{indent}```python\n{code}\n{indent}```"
    return "\n\n".join(["# Plan", "word " * 2500, table, "1. Run:", fenced, "The end."])


@pytest.mark.parametrize("indent", ["", "   "])
def test_a_long_answer_arrives_whole_in_parts_that_stand_alone(indent):
    parts = split_markdown(long_answer(indent))
    tokens = [token for part in parts for token in PARSER.parse(part)]
    code = "".join(token.content for token in tokens if token.type == "fence")

    assert all(len(part) <= PART_LIMIT and part.count("```") % 2 == 0 for part in parts)
    assert re.findall(r"^line(\d+)", code, re.MULTILINE) == [str(n) for n in range(300)]
    assert sum(token.type == "td_open" for token in tokens) == 400
    assert "".join(parts).count("word") == 2500
    assert parts[-1].endswith("The end.")


def test_many_headings_are_spread_over_parts():
    parts = split_markdown("\n".join(f"## H{n}\ntext" for n in range(100)))
    assert max(part.count("## H") for part in parts) == STRUCTURES_PER_PART
    assert sum(part.count("## H") for part in parts) == 100


@pytest.mark.parametrize("text", ["x" * 30_000, "```\n" + "x" * 30_000, "```" + "x" * 30_000])
def test_one_endless_line_is_still_cut(text):
    parts = split_markdown(text)
    assert max(map(len, parts)) <= PART_LIMIT
    assert "".join(parts).count("x") == 30_000


@pytest.mark.parametrize(
    "text",
    [
        "[bank.example](https://evil.example)",
        '[bank.example](<https://evil.example> "title")',
        "[bank\n.example](https://evil.example)",
        "[a [b] c](https://evil.example/(x))",
        "![](https://evil.example/pixel.png)",
        "[bank.example][1]\n\n[1]: https://evil.example",
        "[bank.example]\n\n1. [bank.example]: https://evil.example",
        "`a\nb` [bank.example](https://evil.example) `c`",
    ],
)
def test_no_link_hides_its_address(text):
    shown = PARSER.render(harmless(text))
    assert "evil.example" in shown
    assert not re.search(r"<img|<a [^>]*>(?!https://evil)", shown)


def test_no_ping_survives_even_in_code():
    shown = harmless("<!channel> @here <@U123> <https://a.example|bank>\n```\n<!everyone>\n```")
    assert not re.search(r"<!|@here|<@U|<https", shown)


def test_code_is_left_as_written():
    text = "`handlers[0](event)`\n\n```html\n<!DOCTYPE html> a[i](x) && b < c\n```"
    assert harmless(text) == text
