"""The one error that is meant for people."""

from collections.abc import Iterable
from difflib import get_close_matches


class Refusal(Exception):
    """A request that can't be met. The message is plain text that names the cause; nothing was stored."""


def refuse_if_longer(text: str, limit: int, what: str) -> None:
    if len(text) > limit:
        raise Refusal(f"{what} is {len(text):,} characters long; the limit is {limit:,}.")


def nearest(word: str, valid: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The valid word that `word` is most likely a slip for."""
    matches = get_close_matches(word.lower(), list(valid), n=1, cutoff=cutoff)
    return matches[0] if matches else None
