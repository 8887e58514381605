"""The text, blocks and metadata that a call gives a message."""

import json
import re
from dataclasses import replace

from bot.sandbox.api.arguments import ApiArguments
from bot.sandbox.blockkit.surfaces import accept_blocks
from bot.sandbox.files import Files
from bot.sandbox.messages import SandboxMessage
from bot.sandbox.wire import ApiError, Json

_TEXT_KEPT = 40_000
_EVENT_TYPE = re.compile(r"[A-Za-z0-9_]{1,255}")


def with_content(message: SandboxMessage, args: ApiArguments, files: Files) -> SandboxMessage:
    """The message with the call's text and blocks in place of its own."""
    text, blocks = args.text("text"), args.parsed("blocks")
    if args.has("attachments") and args.parsed("attachments"):
        raise ApiError("invalid_attachments", "the sandbox does not take legacy attachments")
    if markdown := args.text("markdown_text"):
        if text or blocks:
            raise ApiError("markdown_text_conflict", "markdown_text stands in place of text and blocks")
        text, blocks = markdown, [{"type": "markdown", "text": markdown}]
    if not text and not blocks:
        raise ApiError("no_text", "a message needs text or blocks")
    return replace(
        message, text=text[:_TEXT_KEPT], blocks_json=json.dumps(accept_blocks(blocks or [], files))
    )


def with_metadata(message: SandboxMessage, args: ApiArguments) -> tuple[SandboxMessage, Json]:
    """The message with the call's metadata, and the warning for the reply if that had to be dropped."""
    metadata = args.parsed("metadata")
    if metadata is None:
        return message, {}
    if not isinstance(metadata, dict):
        raise ApiError("invalid_metadata_format", "metadata must be an object")
    if _EVENT_TYPE.fullmatch(str(metadata.get("event_type", ""))) and _is_flat(metadata.get("event_payload")):
        return replace(message, metadata=metadata), {}
    warning = "invalid_metadata_schema"
    return message, {"warning": warning, "response_metadata": {"warnings": [warning]}}


def _is_flat(payload: object) -> bool:
    """Slack takes objects in a payload, but none inside those."""
    if not isinstance(payload, dict):
        return False
    inner = [value for each in payload.values() if isinstance(each, dict) for value in each.values()]
    return not any(isinstance(value, dict) for value in inner)
