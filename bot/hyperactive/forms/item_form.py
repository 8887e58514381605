"""The form that files an item of any kind, or edits one."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from zoneinfo import ZoneInfo

from pydantic import JsonValue, TypeAdapter

from bot.hyperactive.decisions.preview_view import who_sees_changes
from bot.hyperactive.forms import ids
from bot.hyperactive.forms.goal_fields import GoalChoice, goal_fields
from bot.hyperactive.forms.inputs import long_text, long_text_fields, menu, person_picker
from bot.hyperactive.forms.state import FormState, marks_of
from bot.hyperactive.forms.when_fields import Picked, when_fields
from bot.hyperactive.items.wording import ICONS, STAKES_WORDS
from bot.slack.blocks import Block, View, context, form_field, modal, section, text_box
from bot.slack.grammar import comma_list
from bot.slack.requests import Request
from bot.slack.text import escape, link, mentioned_user
from cells.actions.core import Core
from cells.actions.lists.looking import OpenItem, find_item
from cells.hyperactive.items.entries import GoalTitle
from cells.hyperactive.items.lookup import Ref
from cells.hyperactive.stakes.levels import Stakes
from cells.hyperactive.vocabulary import Horizon, Kind
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.tables.hyperactive import ItemData


@dataclass(frozen=True, slots=True)
class Wording:
    name: str
    about: str
    text: str
    example: str
    when: str = ""


WORDINGS = {
    Kind.PROMISE: Wording("Promise", "Something you owe", "What will you do?", "Send Sam the deck", "Due"),
    Kind.GOAL: Wording(
        "Goal", "Something to work towards", "What's the goal?", "Ship the beta", "Check in on"
    ),
    Kind.FOLLOW_UP: Wording(
        "Check-in",
        "A moment to see how it's going",
        "What shall I ask about?",
        "How is the beta going?",
        "On",
    ),
    Kind.DECISION: Wording(
        "Decision", "A choice, and why you made it", "What did you decide?", "We use SQLite", "Revisit on"
    ),
    Kind.CARD: Wording("Card", "A question for you or a teammate", "What's the question?", "Ship on Friday?"),
    Kind.REQUEST: Wording(
        "Request", "Something a teammate is to do", "What should they do?", "Update the runbook", "Due"
    ),
    Kind.WAIT: Wording(
        "Wait",
        "Something you wait for, in private",
        "What are you waiting for?",
        "Legal's comments",
        "Chase on",
    ),
    Kind.POINT: Wording("Point", "Something to raise in a 1:1", "What do you want to raise?", "On-call"),
}
PARTS = {
    Kind.PROMISE: ("text", "when", "to"),
    Kind.GOAL: ("text", "horizon", "why", "when"),
    Kind.FOLLOW_UP: ("text", "when"),
    Kind.DECISION: ("text", "why", "when"),
    Kind.CARD: ("text", "teammate", "options", "recommend", "stakes"),
    Kind.REQUEST: ("text", "teammate", "when"),
    Kind.WAIT: ("text", "when"),
    Kind.POINT: ("text",),
}
"""The parts of `Filled` that each kind's form shows, above the goal."""
ONLY_WHEN_NEW = {(Kind.GOAL, "when"), (Kind.CARD, "teammate"), (Kind.REQUEST, "teammate")}
LONGEST_SET_ASIDE = 400
HORIZONS = {horizon.value: f"A {horizon}" for horizon in Horizon}
STAKES = {stakes.value: STAKES_WORDS.get(stakes, "Not stated") for stakes in Stakes}


@dataclass(frozen=True, slots=True)
class Filled:
    """What the form holds. Each name is also the block id of the input that holds it."""

    text: str = ""
    why: str = ""
    to: str = ""
    horizon: Horizon = Horizon.WEEK
    when: Picked = field(default_factory=Picked)
    goal: GoalChoice = field(default_factory=GoalChoice)
    options: tuple[str, ...] = ()
    recommend: str = ""
    stakes: Stakes = Stakes.UNSTATED
    teammate: str = ""

    @classmethod
    def of_item(cls, item: ItemData, zone: ZoneInfo) -> "Filled":
        return cls(
            text=item.text,
            why=item.why,
            to=item.to_whom if item.kind != Kind.WAIT and not item.teammate_id else "",
            horizon=Horizon(item.horizon or Horizon.WEEK),
            when=Picked.of_item(item, zone),
            goal=GoalChoice.of_item(item),
            options=tuple(item.options),
            recommend=item.recommended or "",
            stakes=Stakes(item.stated_stakes or Stakes.UNSTATED),
        )

    @classmethod
    def of_form(cls, form: Request) -> "Filled":
        to_person, options = form.field("to_person"), form.field("options") or ""
        listed = options.splitlines() if "\n" in options else comma_list(options)
        return cls(
            text=long_text(form, "text"),
            why=long_text(form, "why"),
            to=f"<@{to_person}>" if to_person else form.field("to") or "",
            horizon=Horizon(form.field("horizon") or Horizon.WEEK),
            when=Picked.of_form(form),
            goal=GoalChoice.of_form(form),
            options=tuple(line.strip() for line in listed if line.strip()),
            recommend=form.field("recommend") or "",
            stakes=Stakes(form.field("stakes") or Stakes.UNSTATED),
            teammate=form.field("teammate") or "",
        )

    def parts(self) -> dict[str, object]:
        return {part.name: getattr(self, part.name) for part in fields(self)}

    def but(self, parts: Mapping[str, JsonValue]) -> "Filled":
        return _FILLED.validate_python(_FILLED.dump_python(self, mode="json") | dict(parts))


_FILLED = TypeAdapter(Filled)


async def new_form(
    core: Core, actor: Actor, form_state: FormState, filled: Filled, warning: str | None = None
) -> View:
    choices = await filled.goal.among_others(core, actor)
    return draw_new_form(form_state, filled, choices.goals, choices.zone, warning)


def draw_new_form(
    form_state: FormState,
    filled: Filled,
    goals: Sequence[GoalTitle],
    zone: ZoneInfo,
    warning: str | None = None,
) -> View:
    kinds = {
        kind.value: f"{ICONS[kind]} {wording.name}"
        for kind, wording in WORDINGS.items()
        if kind != Kind.POINT
    }
    wording, source = WORDINGS[form_state.kind], form_state.source
    about = wording.about + (f", from {link(source.link, 'this message')}" if source else "")
    filled_in = _FILLED.dump_python(filled, mode="json", exclude_defaults=True, exclude={"goal"})
    unused = {name: part for name, part in filled_in.items() if name not in PARTS[form_state.kind]}
    # What is too long to go unseen with the form stays in sight instead.
    too_long = [name for name, part in unused.items() if len(json.dumps(part)) > LONGEST_SET_ASIDE]
    form_state = form_state.but(
        set_aside={name: part for name, part in unused.items() if name not in too_long}
    )
    not_saved = context(f"A {wording.name.lower()} doesn't keep what follows. It is here if you switch back.")
    blocks = [
        section(about, menu(kinds, form_state.kind, ids.SWITCH_KIND), "kind"),
        *([context(f":warning: {escape(warning)}")] if warning else []),
        *_fields(form_state.kind, PARTS[form_state.kind], filled, zone),
        *goal_fields(form_state.kind, goals, filled.goal),
        *([not_saved, *_fields(form_state.kind, too_long, filled, zone)] if too_long else []),
    ]
    title = "Track this" if source else f"New {wording.name.lower()}"
    return modal(title, blocks, ids.NEW_FORM, "Save", form_state.model_dump_json())


async def edit_form(core: Core, actor: Actor, form_state: FormState, ref: Ref) -> View:
    item = (await find_item(core, actor, OpenItem(item=ref, kinds=(*WORDINGS, Kind.QUESTION)))).item
    if item.kind == Kind.CARD and item.teammate_id:
        raise Refusal(f"#{item.number} is a teammate's card, so only they can edit it.")
    choices = await GoalChoice.of_item(item).among_others(core, actor, item.id)
    return draw_edit_form(form_state, item, choices.goals, choices.zone)


def draw_edit_form(form_state: FormState, item: ItemData, goals: Sequence[GoalTitle], zone: ZoneInfo) -> View:
    kind = Kind.CARD if item.kind == Kind.QUESTION else Kind(item.kind)
    filled = Filled.of_item(item, zone)
    form_state = form_state.but(kind=kind, item_id=item.id, marks=marks_of(filled.parts()))
    parts = [name for name in PARTS[kind] if (kind, name) not in ONLY_WHEN_NEW]
    if item.kind == Kind.QUESTION:
        parts.remove("stakes")  # A teammate's card is never settled.
    if item.kind == Kind.PROMISE and item.teammate_id:
        parts.remove("to")
    blocks = [
        *who_sees_changes(item),
        *_fields(kind, parts, filled, zone),
        *goal_fields(kind, goals, filled.goal),
    ]
    title = f"Edit {WORDINGS[kind].name.lower()} #{item.number}"
    return modal(title, blocks, ids.EDIT_FORM, "Save", form_state.model_dump_json())


def _fields(kind: Kind, parts: Sequence[str], filled: Filled, zone: ZoneInfo) -> list[Block]:
    wording = WORDINGS[kind]
    options, recommend, stakes = _card_fields(filled)
    inputs = {
        "text": long_text_fields("text", wording.text, filled.text, example=wording.example),
        "why": long_text_fields("why", "Why", filled.why, optional=True),
        "when": when_fields(wording.when, filled.when, zone, repeats=kind != Kind.REQUEST),
        "to": [_recipient(filled.to)],
        "horizon": [form_field("horizon", "Period", menu(HORIZONS, filled.horizon))],
        "teammate": [
            form_field("teammate", "Ask", person_picker(filled.teammate, "A teammate"))
            if kind == Kind.REQUEST
            else form_field("teammate", "Ask a teammate", person_picker(filled.teammate, "Just me"), True)
        ],
        "options": [options],
        "recommend": [recommend],
        "stakes": [stakes],
    }
    return [block for name in parts for block in inputs[name]]


def _recipient(to: str) -> Block:
    if person := mentioned_user(to):
        return form_field("to_person", "Promised to", person_picker(person, "Nobody in particular"), True)
    return form_field("to", "Promised to", text_box(to[:1_000], "A name or a team"), optional=True)


def _card_fields(filled: Filled) -> list[Block]:
    options = text_box("\n".join(filled.options), "Yes\nNo", multiline=True)
    settling = (
        "If you don't answer your own low-stakes card, and I can tell that it is harmless, "
        "I go with its recommendation after asking twice."
    )
    return [
        form_field(
            "options",
            "Options",
            options,
            True,
            "One a line. Leave it empty for Yes and No, or for an answer in words.",
        ),
        form_field("recommend", "Recommended option", text_box(filled.recommend), optional=True),
        form_field("stakes", "Stakes", menu(STAKES, filled.stakes), hint=settling),
    ]
