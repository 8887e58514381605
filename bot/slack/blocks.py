"""Block Kit builders. Each keeps within Slack's limits for its own part.

Arguments named `mrkdwn` must be escaped already; labels and titles are plain text.
"""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from bot.slack.text import clip, defuse, split_text

Block: TypeAlias = dict[str, Any]
Element: TypeAlias = dict[str, Any]
View: TypeAlias = dict[str, Any]

SECTION_LIMIT = 3000
MESSAGE_BLOCKS = 50
MENU_OPTIONS = 100
INPUT_ACTION = "value"


def _present(**fields: object) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def plain_text(label: str, limit: int) -> Element:
    return {"type": "plain_text", "text": clip(defuse(label), limit).strip() or "…"}


def mrkdwn_text(mrkdwn: str, limit: int = SECTION_LIMIT) -> Element:
    # Without `verbatim`, Slack turns a bare @channel into a ping.
    return {"type": "mrkdwn", "text": clip(mrkdwn, limit) or "…", "verbatim": True}


def section(mrkdwn: str, accessory: Element | None = None, block_id: str | None = None) -> Block:
    return _present(type="section", text=mrkdwn_text(mrkdwn), accessory=accessory, block_id=block_id)


def sections(mrkdwn: str) -> list[Block]:
    """As many sections as it takes to show all of the text."""
    return [section(piece) for piece in split_text(mrkdwn, SECTION_LIMIT) if piece.strip()]


def exact_text(text: str, *, as_code: bool = False) -> Block:
    """Takes unescaped text, and shows every character of it, which `mrkdwn` can't do for `*`, `_` or `~`."""
    kind = "rich_text_preformatted" if as_code else "rich_text_section"
    return {"type": "rich_text", "elements": [{"type": kind, "elements": [{"type": "text", "text": text}]}]}


def fields(*mrkdwn: str) -> Block:
    return {"type": "section", "fields": [mrkdwn_text(text, 2000) for text in mrkdwn]}


def context(*mrkdwn: str, block_id: str | None = None) -> Block:
    return _present(type="context", elements=[mrkdwn_text(text) for text in mrkdwn], block_id=block_id)


def header(title: str) -> Block:
    return {"type": "header", "text": plain_text(title, 150)}


def divider() -> Block:
    return {"type": "divider"}


def table(rows: Sequence[Sequence[str]]) -> Block:
    """Cells are plain text, and the first row is the heading."""
    return {
        "type": "table",
        "column_settings": [{"is_wrapped": True}],
        "rows": [[{"type": "raw_text", "text": cell or "–"} for cell in row] for row in rows],
    }


def actions(*elements: Element, block_id: str | None = None) -> Block:
    return _present(type="actions", elements=list(elements), block_id=block_id)


def button(
    label: str,
    action_id: str,
    value: str | None = None,
    style: Literal["primary", "danger"] | None = None,
    confirm: Element | None = None,
) -> Element:
    """An action id must be unique in its block: the router ignores a suffix such as `#2`."""
    text = plain_text(label, 75)
    return _present(type="button", text=text, action_id=action_id, value=value, style=style, confirm=confirm)


def confirmation(title: str, question: str, confirm_label: str) -> Element:
    return {
        "title": plain_text(title, 100),
        "text": plain_text(question, 300),
        "confirm": plain_text(confirm_label, 30),
        "deny": plain_text("Cancel", 30),
    }


def option(label: str, value: str) -> Element:
    return {"text": plain_text(label, 75), "value": value}


def select(
    placeholder: str, options: Sequence[Element], action_id: str = INPUT_ACTION, initial: str | None = None
) -> Element:
    shown = list(options[:MENU_OPTIONS])
    return _present(
        type="static_select",
        action_id=action_id,
        placeholder=plain_text(placeholder, 150),
        options=shown,
        initial_option=next((entry for entry in shown if entry["value"] == initial), None),
    )


def text_box(initial: str | None = None, placeholder: str | None = None, multiline: bool = False) -> Element:
    return _present(
        type="plain_text_input",
        action_id=INPUT_ACTION,
        initial_value=initial or None,
        placeholder=plain_text(placeholder, 150) if placeholder else None,
        multiline=multiline,
    )


def form_field(
    name: str, label: str, element: Element, optional: bool = False, hint: str | None = None
) -> Block:
    """An input whose value a `Form` gives under `name`."""
    return _present(
        type="input",
        block_id=name,
        label=plain_text(label, 2000),
        element=element,
        optional=optional,
        hint=plain_text(hint, 2000) if hint else None,
    )


def modal(
    title: str,
    blocks: Sequence[Block],
    callback_id: str | None = None,
    submit: str | None = None,
    metadata: str | None = None,
) -> View:
    return _present(
        type="modal",
        title=plain_text(title, 24),
        blocks=list(blocks),
        callback_id=callback_id,
        submit=plain_text(submit, 24) if submit else None,
        close=plain_text("Cancel" if submit else "Close", 24),
        private_metadata=metadata,
    )
