"""A message, ready to send."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.slack.blocks import MESSAGE_BLOCKS, Block, sections
from bot.slack.text import clip_bytes, escape

TEXT_LIMIT = 3900
"""`chat.update` refuses a `text` of over 4,000 bytes, though its docs say characters."""
PLAIN_POST_LIMIT = 39_000
BLOCKS_SIZE_LIMIT = 12_500
"""Slack refuses blocks of over about 13,200 characters in all."""
BLOCKS_REFUSED = frozenset(
    {"invalid_blocks", "invalid_blocks_format", "msg_blocks_too_long", "msg_too_long", "invalid_attachments"}
    | {"msg_blocks_too_many", "block_mismatch"}
)


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    """The notification, in escaped `mrkdwn`."""
    blocks: Sequence[Block] = field(default_factory=list)

    def arguments(self) -> dict[str, Any]:
        return {"text": clip_bytes(self.text, TEXT_LIMIT), "blocks": list(self.blocks)}

    def plain_arguments(self, limit: int) -> dict[str, Any]:
        """All of the words and no blocks, for when Slack has refused the blocks."""
        words = "\n".join(line for block in self.blocks for line in _words_of(block))
        return {"text": clip_bytes(words or self.text, limit), "blocks": []}


def notice(mrkdwn: str) -> Message:
    """A message of nothing but text."""
    return Message(mrkdwn, sections(mrkdwn))


def fits_one_message(blocks: Sequence[Block]) -> bool:
    size = len(json.dumps(blocks, ensure_ascii=False, separators=(",", ":")))
    return len(blocks) <= MESSAGE_BLOCKS and size <= BLOCKS_SIZE_LIMIT


def _words_of(block: Block) -> Iterator[str]:
    if block["type"] == "markdown":
        yield escape(block["text"])
        return
    if block["type"] == "rich_text":
        yield from (escape(run["text"]) for part in block["elements"] for run in part["elements"])
        return
    for part in (block.get("text"), *block.get("fields", ()), *block.get("elements", ())):
        if part and part["type"] == "mrkdwn":
            yield part["text"]
        elif part and part["type"] == "plain_text":
            yield escape(part["text"])
