"""Cuts a channel message into the clauses that are its writer's own words."""

import html
import re

_QUOTED = re.compile(r"```.*?(?:```|$)|(?m:^[ \t]*(?:>|&gt;)[^\n]*)|(?<!\S)~[^~\n]+~(?!\w)", re.DOTALL)
_EMOJI = re.compile(r"(?<![\w:]):(?=[\w+-]*[a-z+])[\w+-]+:(?::skin-tone-\d:)?|(?<!\S)[:;]-?[)(DPp](?!\w)")
_SENTENCE_END = re.compile(
    r"(?<=[.?!])(?<!\(\?)(?<!\b[ap]\.m\.)(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\b[DM]r\.)(?<!\bvs\.)[)\"]?\s+|\n|\.{3,}|…",
    re.IGNORECASE,
)
_CLAUSE_START = re.compile(
    r"(?:[,;]|\s[-–—]+|--|—)\s+(?!\d)|--|—|\s(?=(?:but|so|though|although|unless)\s)"
    r"|\s(?=and (?:then )?(?:i|we)(?:'ll| will| can)\b)",
    re.IGNORECASE,
)


def sentences_of(message: str) -> list[str]:
    """Without quotations, code blocks, struck-out words and emoji. Mentions keep Slack's markup."""
    own = _EMOJI.sub("\n", _QUOTED.sub("\n", message)).replace("’", "'")
    return [" ".join(words) for part in _SENTENCE_END.split(own) if (words := part.split())]


def clause_starts(sentence: str) -> list[int]:
    return [0, *(found.end() for found in _CLAUSE_START.finditer(sentence))]


def for_the_encoder(clause: str) -> str:
    """A mention's id, an address or a piece of code would be dozens of tokens that mean nothing."""
    plain = re.sub(r"^(?:<@[^<>]*>[\s:,]*)+(?=(?i:i|we|ok|sure|yes|thanks)\b)", "", clause)
    plain = re.sub(r"(?i)^(?:but|so|and)(?: then)? ", "", plain)
    plain = re.sub(r"<[@!][^<>]*>", "Sam", plain)
    plain = re.sub(r"<[^<>]*>|`[^`]*`", "it", plain)
    return html.unescape(plain).strip(' "(),;*_-–—')
