"""A model's Markdown, made harmless and cut into parts that Slack takes."""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt

from bot.slack.blocks import Block
from bot.slack.message import Message
from bot.slack.text import clip, defuse, escape, split_text

PART_LIMIT = 9000
"""Under the 12,000 of a `markdown` block, with room for what stands around it in a message."""
STRUCTURES_PER_PART = 15
"""Slack expands each heading, rule, table and code block, and the text after it, into a block of its own."""
NOTIFICATION_LIMIT = 300

_STRUCTURES = frozenset({"heading_open", "hr", "table_open", "fence"})
# A link's definition is read as the paragraph that it becomes once it is broken.
_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["inline", "reference"])
# Slack doesn't publish its dialect, and tables and HTML each change what counts as code.
_READERS = (MarkdownIt("commonmark", {"html": False}).enable("table"), MarkdownIt("commonmark"))
_CODE = frozenset({"fence", "code_block", "code_inline"})
_LINK_SYNTAX = re.compile(r"\](?=[(:])")
_CODE_SPAN_OR_LINK = re.compile(
    r"(?P<code>(?<![\\`])(?P<ticks>`+)[^`\n]+(?P=ticks)(?!`))"
    r"|!?\[(?P<label>[^\[\]\n]*)\]\((?P<url>[^\s()\[\]]+)\)"
    r"|\](?=\()"
)
_LINK_DEFINITION = re.compile(r"^([\s>*+.)\d-]*\[[^\]]+\]|[^\[]*\]):")


def harmless(markdown: str) -> str:
    """No ping, no image, and no link whose label hides its address. Links in code are left alone."""
    markdown = markdown.replace("\r\n", "\n").replace("\r", "\n")
    code_lines = {
        number
        for token in _PARSER.parse(markdown)
        if token.type in _CODE and token.map
        for number in range(*token.map)
    }
    lines = [line if n in code_lines else _unlabelled(line) for n, line in enumerate(markdown.split("\n"))]
    rewritten = defuse("\n".join(lines))
    return _without_link_syntax(rewritten) if _may_link(rewritten) else rewritten


def _may_link(markdown: str) -> bool:
    """Rewriting or cutting a text can change what in it is code, so the result is parsed again."""
    if not _LINK_SYNTAX.search(markdown):
        return False
    for reader in _READERS:
        blocks = reader.parse(markdown)
        tokens = [token for block in blocks for token in block.children or [block]]
        # Counted, as a parser drops a definition, and whatever is nested too deeply for it.
        in_code = sum(token.content.count("](") for token in tokens if token.type in _CODE)
        not_defining = sum(block.content.count("]:") for block in blocks)
        if (in_code, not_defining) != (markdown.count("]("), markdown.count("]:")):
            return True
    return False


def _without_link_syntax(markdown: str) -> str:
    """In code too, so it holds however the text is read or cut."""
    return _LINK_SYNTAX.sub("] ", markdown)


def _unlabelled(line: str) -> str:
    def show_address(match: re.Match[str]) -> str:
        if match["url"]:
            return (
                match["url"] if match["label"] in ("", match["url"]) else f"{match['label']} ({match['url']})"
            )
        return match["code"] or "] "

    if line.count("`") % 2:  # A code span may reach over lines, so nothing on this one is surely code.
        line = line.replace("](", "] (")
    return _LINK_DEFINITION.sub(r"\1 :", _CODE_SPAN_OR_LINK.sub(show_address, line))


def split_markdown(markdown: str, limit: int = PART_LIMIT) -> list[str]:
    """Parts that each stand alone: a cut code block is closed and reopened, a cut table repeats its head.

    The parts of a harmless text are harmless.
    """
    return [
        safe
        for part in _split(markdown, limit)
        for safe in (_split(_without_link_syntax(part), limit) if _may_link(part) else [part])
    ]


def _split(markdown: str, limit: int) -> list[str]:
    parts = [""]
    structures = 0
    for kind, piece in _pieces(markdown, limit):
        structures += kind in _STRUCTURES
        if len(parts[-1]) + len(piece) > limit or structures > STRUCTURES_PER_PART:
            parts.append("")
            structures = int(kind in _STRUCTURES)
        parts[-1] += piece
    return [part.strip("\n") for part in parts if part.strip()]


def _pieces(markdown: str, limit: int) -> Iterator[tuple[str, str]]:
    lines = [f"{line}\n" for line in markdown.split("\n")]
    kinds = {0: "text"}
    for token in _PARSER.parse(markdown):
        # A code block inside a list starts a piece too, so that no cut falls inside it unnoticed.
        if token.map and token.type == "fence":
            kinds[token.map[0]], kinds[token.map[1]] = "fence", "text"
        elif token.map and token.level == 0:
            kinds[token.map[0]] = token.type
    for start, end in pairwise([*sorted(kinds), len(lines)]):
        for piece in _cut(kinds[start], lines[start:end], limit):
            yield kinds[start], piece


def _cut(kind: str, lines: list[str], limit: int) -> list[str]:
    whole = "".join(lines)
    if len(whole) <= limit:
        return [whole]
    head, tail = "", ""
    if kind == "fence" and (fence := re.search(r"`{3,}|~{3,}", lines[0])):
        head, tail = lines[0], f"{' ' * fence.start()}{fence[0]}\n"
        closed = lines[-1].strip().startswith(fence[0])
        lines = lines[1 : -1 if closed else None]
    elif kind == "table_open":
        head, lines = "".join(lines[:2]), lines[2:]
    if len(head) > limit // 2:
        return split_text(whole, limit)
    bodies = split_text("".join(lines), limit - len(head) - len(tail) - 1)
    return [
        head + body.removesuffix("\n") + "\n" * bool(head or body.endswith("\n")) + tail for body in bodies
    ]


def markdown_block(harmless_part: str) -> Block:
    return {"type": "markdown", "text": harmless_part}


def markdown_messages(markdown: str, limit: int = PART_LIMIT) -> list[Message]:
    """All of a model's text, as one message a part."""
    parts = split_markdown(harmless(markdown), limit)
    return [Message(clip(escape(part), NOTIFICATION_LIMIT), [markdown_block(part)]) for part in parts]
