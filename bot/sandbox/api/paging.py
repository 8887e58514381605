"""Long lists, a page at a time."""

from collections.abc import Sequence

from bot.sandbox.api.arguments import ApiArguments
from bot.sandbox.wire import Json

_LONGEST_LIST = 200
"""Slack may give fewer than the limit that was asked for."""


def page_of(key: str, listed: Sequence[object], args: ApiArguments) -> Json:
    start = int(args.number("cursor", 0))
    end = start + min(int(args.number("limit", 0)) or 100, _LONGEST_LIST)
    return {key: listed[start:end], "response_metadata": {"next_cursor": str(end) if listed[end:] else ""}}
