"""Models' and people's words, as short escaped `mrkdwn`."""

from collections.abc import Sequence

from bot.slack.text import clip, escape, escape_keeping_mentions, link
from storage.tables.storm import PanelData

LONGEST_LINK = 300


def line(text: str, limit: int) -> str:
    """On one line, so that it can't pose as a line of ours. Markdown's bold would show as stars."""
    return clip(escape(" ".join(text.replace("**", "").split())), limit)


def question_line(panel: PanelData, limit: int) -> str:
    return clip(escape_keeping_mentions(" ".join(panel.question.split())), limit)


def source_name(title: str, origin: str) -> str:
    """A page's title is its author's to choose, so a link is labelled with its own address."""
    if not origin.startswith(("http://", "https://")) or len(origin) > LONGEST_LINK:
        return line(title, 60)
    return link(origin, clip(origin.partition("://")[2].removeprefix("www."), 50))


def first_few(lines: Sequence[str], count: int, rest: str = "more in the full report") -> list[str]:
    return [*lines[:count], *([f"_…and {len(lines) - count} {rest}_"] if len(lines) > count else [])]
