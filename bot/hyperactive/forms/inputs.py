"""Inputs that several forms share, each with the way to read it back."""

import re
from collections.abc import Mapping, Sequence
from itertools import count, takewhile
from zoneinfo import ZoneInfo

from bot.slack.blocks import INPUT_ACTION, Block, Element, form_field, option, plain_text, select, text_box
from bot.slack.requests import Request, value_of

BOX_LENGTH = 2_800
"""An input holds 3,000 characters. The rest is room to edit in."""
ONE_LINE = 70

_UP_TO_MID_WORD = re.compile(rf".{{0,{BOX_LENGTH - 1}}}\S(?=\S)", re.DOTALL)


def long_text_fields(
    name: str,
    label: str,
    text: str = "",
    *,
    example: str | None = None,
    optional: bool = False,
    tall: bool = False,
) -> list[Block]:
    """One input or, for a text that Slack won't put in one, as many as it takes."""
    first, *others = _boxfuls(text)
    tall = tall or len(text) > ONE_LINE or "\n" in text
    hint = "Leave <@…> as it is: it shows as that person's name." if "<@" in text else None
    return [
        form_field(name, label, text_box(first, example, tall), optional, hint),
        *(
            form_field(f"{name}/{place}", f"{label}, part {place}", text_box(part, multiline=True), True)
            for place, part in enumerate(others, 2)
        ),
    ]


def long_text(form: Request, name: str) -> str:
    others = takewhile(bool, (form.input(f"{name}/{place}") for place in count(2)))
    return "".join(value_of(box) or "" for box in (form.input(name), *others)).replace("\0", "").strip()


def _boxfuls(text: str) -> list[str]:
    """Cuts inside a word, so that the parts join up again even if a client trims them."""
    parts = []
    while len(text) > BOX_LENGTH:
        cut = found.end() if (found := _UP_TO_MID_WORD.match(text)) else BOX_LENGTH
        parts.append(text[:cut])
        text = text[cut:]
    return [*parts, text]


def menu(labels: Mapping[str, str], chosen: str | None, action_id: str = INPUT_ACTION) -> Element:
    """`labels` are by value."""
    return select("Choose", [option(label, value) for value, label in labels.items()], action_id, chosen)


def checkboxes(labels: Mapping[str, str], ticked: Sequence[str] = ()) -> Element:
    options = [option(label, value) for value, label in labels.items()]
    initial = [each for each in options if each["value"] in ticked]
    return _element("checkboxes", options=options, initial_options=initial)


def multi_menu(placeholder: str, labels: Mapping[str, str]) -> Element:
    return menu(labels, None) | {"type": "multi_static_select", "placeholder": plain_text(placeholder, 150)}


def date_picker(day: str = "") -> Element:
    return _element("datepicker", initial_date=day, placeholder=plain_text("Pick a day", 150))


def time_picker(clock: str, zone: ZoneInfo) -> Element:
    return _element(
        "timepicker", initial_time=clock, timezone=zone.key, placeholder=plain_text("Pick a time", 150)
    )


def person_picker(user_id: str, placeholder: str) -> Element:
    return _element("users_select", initial_user=user_id, placeholder=plain_text(placeholder, 150))


def _element(kind: str, **fields: object) -> Element:
    return {"type": kind, "action_id": INPUT_ACTION} | {
        name: value for name, value in fields.items() if value
    }
