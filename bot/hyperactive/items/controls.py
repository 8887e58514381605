"""The buttons and menus of an item."""

import re
from collections.abc import Sequence
from datetime import timedelta

from bot.hyperactive import action_ids as ids
from bot.hyperactive.decisions import ids as decision_ids
from bot.hyperactive.forms import ids as form_ids
from bot.hyperactive.shared import ids as shared_ids
from bot.slack.blocks import Element, button, option, select
from bot.slack.menus import MOST_IN_A_MENU, menu_of
from bot.slack.text import clip
from cells.hyperactive.items.entries import Entry, GoalTitle
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.items.shared_terms import teammate_to_tell
from cells.hyperactive.stakes.settling import may_offer_to_settle
from cells.hyperactive.vocabulary import ChangeKind, Kind, Rule
from storage.tables.hyperactive import ItemData
from storage.tables.item_kinds import CardData, CommonData, DecisionData, PromiseData

SNOOZES = {"1 hour": "in 1 hour", "3 hours": "in 3 hours", "Tomorrow": "tomorrow", "Next week": "next week"}
NEW_DATES = {"Move to tomorrow": "tomorrow", "Move to next week": "next week"}
MENU_LABEL_LENGTH = 40
FITS_A_BUTTON = 30
READS_THE_SAME_IN_A_LIST = re.compile(r"(?:[^\W_]|[.,?!'’()/-]| (?! )){1,80}")
"""A list cuts a long text, joins its lines, and lets Slack take `*`, `_` and the like for formatting."""
MORE_GOALS = "more"
"""The choice that opens the form in which any goal can be found."""
HAVE_NO_UNDO = (None, ChangeKind.TOLD, ChangeKind.HANDED_OVER, ChangeKind.BY_TEAMMATE, ChangeKind.REWORDED)
REDO_STAYS = timedelta(minutes=10)
ANSWERS_TO_A_CARD = (ids.ANSWER, ids.ACCEPT, ids.SUGGEST)


def row_controls(entry: Entry, rule: Rule | None = None) -> list[Element]:
    """One button for the likeliest action, or a card's options, and a menu that ends with More."""
    item = entry.item
    likeliest, *others = main_buttons(entry, rule)
    options = [each for each in others if each["action_id"].partition("#")[0] in ANSWERS_TO_A_CARD]
    listed = [each for each in others if each not in options]
    if item.kind != Kind.REVIEW:
        listed = [
            *[*listed, *_request_buttons(item)[:1], *star_buttons(item)][: MOST_IN_A_MENU - 1],
            more_button(item),
        ]
    return [likeliest, *options, menu_of(listed)]


def main_buttons(entry: Entry, rule: Rule | None = None) -> list[Element]:
    """What most people want to say to an open item, the likeliest first, and Redo just after an undo."""
    item = entry.item
    is_just_undone = item.last_action == ChangeKind.UNDONE and entry.now - item.changed_at < REDO_STAYS
    likeliest, *others = _responses(entry, rule)
    if item.kind == Kind.CARD:  # Its options stay together.
        return [likeliest, *others, *[_redo_button(item)] * is_just_undone]
    return [likeliest, *[_redo_button(item)] * is_just_undone, *others]


def _responses(entry: Entry, rule: Rule | None) -> list[Element]:
    item, pin = entry.item, str(Pin.of(entry.item))
    done, snooze = button("Done", ids.DONE, pin, "primary"), button("Snooze", ids.SNOOZE, pin)
    if rule == Rule.ASK_TO_STOP:
        return [button("Keep them coming", ids.CARRY_ON, pin), button("Stop", ids.DROP, pin)]
    if item.paused:
        return [button("Resume", ids.RESUME_GOAL, pin)] if item.kind == Kind.GOAL else [done]
    match item.kind:
        case Kind.GOAL:
            return [*_check_in(item), snooze]
        case Kind.FOLLOW_UP if entry.goal:
            return [*_check_in(item), button("Done", ids.DONE, pin), snooze]
        case Kind.DECISION:
            revisit = [button("Keep", ids.KEEP, pin, "primary")] if item.due_at else []
            return [*revisit, button("Revise", ids.REVISE, pin), *([snooze] if item.due_at else [])]
        case Kind.CARD if item.asked_by and not _may_be_approved_in_a_list(item):
            return [button("Read and answer", ids.READ_CARD, pin, "primary"), snooze]
        case Kind.CARD:
            decline = [button("Decline", ids.DROP, pin)] if item.teammate_id or item.asked_by else []
            return [*answer_buttons(item), *decline, snooze]
        case Kind.QUESTION:
            return [button("Take it back", ids.DROP, pin), _nudge_button(item)]
        case Kind.REQUEST:
            closing = [button("Mark done", ids.DONE, pin), button("No longer needed", ids.DROP, pin)]
            everybody = [button("Who is done?", shared_ids.EVERYBODY, str(item.id))] if entry.batch else []
            nudge = _nudge_button(item)
            return [*everybody, nudge, *closing] if entry.is_late else [*everybody, *closing, nudge]
        case Kind.REVIEW:
            return [button("See my week", ids.REVIEW, pin, "primary"), button("Stop these", ids.DROP, pin)]
    return [done, snooze, *(_new_dates(item) if entry.is_late else ())]


def _may_be_approved_in_a_list(card: CardData) -> bool:
    fits_its_buttons = all(len(option) <= FITS_A_BUTTON for option in card.options)
    return fits_its_buttons and not card.detail and bool(READS_THE_SAME_IN_A_LIST.fullmatch(card.text))


def _new_dates(item: CommonData) -> list[Element]:
    return [
        button(label, f"{ids.RESCHEDULE}#{index}", f"{Pin.of(item)} {when}")
        for index, (label, when) in enumerate(NEW_DATES.items())
    ]


def further_buttons(item: ItemData) -> list[Element]:
    """What stands behind More."""
    return [*_request_buttons(item), *star_buttons(item), *_rarer_buttons(item)]


def _request_buttons(item: ItemData) -> list[Element]:
    if not (item.is_request and item.shared_id):
        return []
    return [write_button(item), button("Hand over…", shared_ids.HAND_OVER, str(item.id))]


def write_button(item: CommonData) -> Element:
    return button("Write to them", shared_ids.WRITE, str(item.id))


def _nudge_button(item: CommonData) -> Element:
    return button("Nudge", shared_ids.NUDGE, str(item.id))


def star_buttons(item: ItemData) -> list[Element]:
    if item.asked_by or item.kind == Kind.REVIEW:
        return []
    pin = str(Pin.of(item))
    return [button("Unstar", ids.UNSTAR, pin) if item.starred else button("Star", ids.STAR, pin)]


def _rarer_buttons(item: ItemData) -> list[Element]:
    pin = str(Pin.of(item))
    drop = button("Stop repeating" if item.repeat else "Drop", ids.DROP + "#more", pin, "danger")
    move = button("Move…", form_ids.MOVE_TO, pin)
    match item.kind:
        case Kind.GOAL:
            pause = [] if item.paused else [button("Pause", ids.PAUSE_GOAL, pin)]
            return [button("Done", ids.DONE, pin), *pause, edit_button(item), move, drop]
        case Kind.CARD if item.asked_by:
            return [move]
        case Kind.CARD if item.teammate_id:
            return [move, button("Mute this person", ids.MUTE, pin, "danger")]
        case Kind.QUESTION:
            return [edit_button(item), move]
        case Kind.REQUEST:
            return [edit_button(item), move, button("Mute this person", ids.MUTE, pin, "danger")]
        case Kind.DECISION:
            sharing = share_button(item) or button("Take out of the log", decision_ids.UNSHARE, pin)
            return [edit_button(item), sharing, move, drop]
        case Kind.REVIEW:
            return []
    return [*tell_buttons(item), edit_button(item), move, drop]


def tell_buttons(item: PromiseData) -> list[Element]:
    return [button("Tell them", ids.TELL, str(Pin.of(item)))] if teammate_to_tell(item) else []


def answer_buttons(card: CardData) -> list[Element]:
    pin = str(Pin.of(card))
    if card.is_request:
        return [button("Accept", ids.ACCEPT, pin, "primary"), button("Suggest a date", ids.SUGGEST, pin)]
    options = [
        button(
            label,
            f"{ids.ANSWER}#{index}",
            f"{Pin.of(card)} {index}",
            "primary" if label == card.recommended else None,
        )
        for index, label in enumerate(card.options)
    ]
    return [
        *options,
        button("Reply…" if options else "Reply", ids.REPLY, pin, None if options else "primary"),
        *([button("Mark low stakes", ids.MARK_LOW_STAKES, pin)] if may_offer_to_settle(card) else []),
    ]


def edit_button(item: CommonData) -> Element:
    return button("Edit", ids.EDIT, str(Pin.of(item)))


def share_button(item: DecisionData) -> Element | None:
    is_private_decision = item.kind == Kind.DECISION and not item.shared_in
    return button("Share", decision_ids.SHARE, str(Pin.of(item))) if is_private_decision else None


def more_button(item: CommonData) -> Element:
    return button("More…", ids.OPEN, str(Pin(item.id)))


def undo_button(item: ItemData) -> Element | None:
    """After an undo, it is Redo."""
    if item.is_final:
        return None
    if item.last_action == ChangeKind.UNDONE:
        return _redo_button(item)
    is_undoable = item.last_action not in HAVE_NO_UNDO
    return button("Undo", ids.UNDO, str(Pin.of(item))) if is_undoable else None


def next_steps(entry: Entry) -> list[Element]:
    """What follows a Snooze or a Stuck, each of which has already acted on one tap."""
    item, pin = entry.item, str(Pin.of(entry.item))
    if entry.is_open and item.last_action == ChangeKind.SNOOZED:
        options = [option(label, f"{pin} {when}") for label, when in SNOOZES.items()]
        menu = select("Snooze for…", options, ids.SNOOZE + "#menu")
        return [menu, button("Pick a time…", form_ids.SNOOZE_UNTIL, pin)]
    if entry.is_open and item.last_action == ChangeKind.STUCK:
        return [button("What's in the way?", form_ids.STUCK_ON, pin)]
    return []


def move_menu(item: CommonData, goals: Sequence[GoalTitle], most: int) -> Element:
    options = [
        option(
            f"#{goal.number} {' '.join(goal.text.split())[:MENU_LABEL_LENGTH]}", f"{Pin.of(item)} {goal.id}"
        )
        for goal in goals[:most]
    ]
    if len(goals) > most:
        options.append(option("More goals…", f"{Pin.of(item)} {MORE_GOALS}"))
    return select("Move to a goal…", options, ids.MOVE)


def likely_goal_button(item: CommonData, goal: GoalTitle) -> Element:
    title = clip(" ".join(goal.text.split()), MENU_LABEL_LENGTH)
    return button(f"Move to goal “{title}”", ids.MOVE + "#likely", f"{Pin.of(item)} {goal.id}")


def _redo_button(item: CommonData) -> Element:
    return button("Redo", ids.REDO, str(Pin.of(item)))


def _check_in(item: CommonData) -> list[Element]:
    pin = str(Pin.of(item))
    return [
        button("On track", ids.ON_TRACK, pin, "primary"),
        button("Stuck", ids.STUCK, pin),
        button("Add a note", ids.NOTE, pin),
    ]
