"""What a person sees when a request fails: the cause, and what they typed."""

from bot.slack.blocks import SECTION_LIMIT, context, modal, section, sections
from bot.slack.message import Message
from bot.slack.requests import FieldRefusal, Payload
from bot.slack.text import ZERO_WIDTH_SPACE, clip, escape, escape_keeping_mentions, split_text
from cells.kit.errors import Refusal

OUR_FAULT = (
    "Something went wrong on my side. Please try again; if it keeps happening, tell whoever runs Cellbot."
)
PIECES_PER_MESSAGE = 3
MOST_MESSAGES = 5
"""A `response_url` can be used five times."""


def refusal_headline(cause: str) -> str:
    return clip(f":warning: {escape_keeping_mentions(cause)}", SECTION_LIMIT)


def refusal_messages(cause: str, typed: str) -> list[Message]:
    headline = refusal_headline(cause)
    unfenced = escape(typed).replace("```", ZERO_WIDTH_SPACE.join("```"))
    pieces = [section(f"```{piece}```") for piece in split_text(unfenced, SECTION_LIMIT - 6)]
    groups = [
        pieces[start : start + PIECES_PER_MESSAGE] for start in range(0, len(pieces), PIECES_PER_MESSAGE)
    ]
    first = [section(headline), *([context("You typed:"), *groups[0]] if groups else [])]
    return [Message(headline, first), *(Message("You typed…", group) for group in groups[1:MOST_MESSAGES])]


def form_refusal(view: Payload, refusal: Refusal) -> dict[str, object]:
    """The acknowledgement that keeps a form open, with all that was typed into it."""
    inputs = [block["block_id"] for block in view.get("blocks", []) if block["type"] == "input"]
    inputs = inputs or list(view.get("state", {}).get("values", {}))
    if not inputs:
        return {"response_action": "update", "view": modal("Not done", sections(escape(str(refusal))))}
    field = refusal.field if isinstance(refusal, FieldRefusal) and refusal.field in inputs else inputs[0]
    return {"response_action": "errors", "errors": {field: clip(str(refusal), 1000)}}
