"""The limits on a whole message or view."""

import json
from itertools import groupby
from typing import Any

from markdown_it import MarkdownIt

from bot.sandbox.blockkit.blocks import HOME_BLOCKS, MESSAGE_BLOCKS, MODAL_BLOCKS, controls_of, objects_in
from bot.sandbox.blockkit.elements import plain_text
from bot.sandbox.blockkit.rules import Invalid, boolean, by_type, check_at, shape, string
from bot.sandbox.files import Files
from bot.sandbox.wire import ApiError, Json

_MESSAGE_CHARACTERS = 13_200
_MARKDOWN_CHARACTERS = 12_000
_MESSAGE_BLOCKS = 50
_VIEW_BYTES = 250_000
_OWN_BLOCK = ("heading_open", "hr", "table_open")

_VIEW_FIELDS = {
    "private_metadata": string(3000, least=0),
    "callback_id": string(255, least=0),
    "external_id": string(255, least=0),
}


def _can_be_submitted(modal: Json) -> None:
    if "submit" not in modal and any(block["type"] == "input" for block in modal["blocks"]):
        raise Invalid("a modal with an input block must define submit")


_VIEWS = {
    "home": shape({"blocks": HOME_BLOCKS}, _VIEW_FIELDS),
    "modal": shape(
        {"title": plain_text(24), "blocks": MODAL_BLOCKS},
        {
            **_VIEW_FIELDS,
            "submit": plain_text(24),
            "close": plain_text(24),
            "clear_on_close": boolean,
            "notify_on_close": boolean,
        },
        _can_be_submitted,
    ),
}


def accept_blocks(blocks: Any, files: Files) -> list[Json]:
    """A message's blocks as Slack would store them, or the ApiError that it would give."""
    try:
        check_at("blocks", MESSAGE_BLOCKS, blocks)
        parts = list(objects_in(blocks))
        _check_together(blocks, parts, files)
    except Invalid as invalid:
        raise ApiError("invalid_blocks", str(invalid)) from invalid
    if sum(block["type"] == "table" for block in blocks) > 1:
        raise ApiError("invalid_blocks", "only_one_table_allowed")
    length = sum(len(part["text"]) for part in parts if isinstance(part.get("text"), str))
    if length > _MESSAGE_CHARACTERS:
        raise ApiError(
            "msg_blocks_too_long", f"{length} characters in blocks; the limit is {_MESSAGE_CHARACTERS}"
        )
    _check_markdown(blocks)
    return _with_ids(blocks)


def accept_view(view: Any, kind: str, files: Files) -> Json:
    """A view of type `kind` as Slack would store it, or the ApiError that it would give."""
    try:
        check_at("view", by_type({kind: _VIEWS[kind]}), view)
        _check_together(view["blocks"], list(objects_in(view["blocks"])), files)
    except Invalid as invalid:
        raise ApiError("invalid_arguments", str(invalid)) from invalid
    if len(json.dumps(view, ensure_ascii=False).encode()) > _VIEW_BYTES:
        raise ApiError("view_too_large", f"a view holds {_VIEW_BYTES} bytes")
    return {**view, "blocks": _with_ids(view["blocks"])}


def _check_together(blocks: list[Json], parts: list[Json], files: Files) -> None:
    ids = [block["block_id"] for block in blocks if "block_id" in block]
    if len(set(ids)) < len(ids):
        raise Invalid(f'`block_id` "{max(ids, key=ids.count)}" already exists')
    if sum(part.get("focus_on_load", False) for part in parts) > 1:
        raise Invalid("only one element may have focus_on_load")
    if not all(files.is_image(part["slack_file"]) for part in parts if "slack_file" in part):
        raise Invalid("invalid slack file: it must be an uploaded png, jpg or gif")


def _check_markdown(blocks: list[Json]) -> None:
    texts = [block["text"] for block in blocks if block["type"] == "markdown"]
    if sum(map(len, texts)) > _MARKDOWN_CHARACTERS:
        raise ApiError(
            "msg_blocks_too_long", f"markdown blocks hold {_MARKDOWN_CHARACTERS} characters in all"
        )
    count = len(blocks) - len(texts) + sum(map(_expanded_count, texts))
    if count > _MESSAGE_BLOCKS:
        raise ApiError(
            "invalid_blocks", f"markdown expands to {count} blocks; the limit is {_MESSAGE_BLOCKS}"
        )


def _expanded_count(markdown: str) -> int:
    """Slack makes a block of each heading, rule and table, and of each run of prose between them."""
    tokens = MarkdownIt().enable("table").disable("inline").parse(markdown)
    stands_alone = [token.type in _OWN_BLOCK for token in tokens if token.level == 0 and token.nesting >= 0]
    return sum(len(list(run)) if alone else 1 for alone, run in groupby(stands_alone))


def _with_ids(blocks: list[Json]) -> list[Json]:
    for index, block in enumerate(blocks):
        block.setdefault("block_id", f"+b{index}")
        for position, control in enumerate(controls_of(block)):
            control.setdefault("action_id", f"+a{position}")
    return blocks
