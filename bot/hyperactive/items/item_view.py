"""One item as blocks, among others: in a DM, a list or App Home.

`surface` leads every block id, so that a tap can tell what it has to draw again.
"""

from collections.abc import Callable
from dataclasses import dataclass

from bot.hyperactive.items.controls import (
    further_buttons,
    main_buttons,
    more_button,
    next_steps,
    row_controls,
    undo_button,
)
from bot.hyperactive.items.wording import (
    ICONS,
    due_of,
    facts_of,
    goal_of,
    joined,
    long_answer_of,
    outcome_of,
    titled,
    words,
)
from bot.hyperactive.shared.shared_wording import news_of, who_is_done
from bot.slack.blocks import Block, actions, context, section
from bot.slack.message import fits_one_message
from cells.hyperactive.decision_log.reasons import Reasons
from cells.hyperactive.items.entries import Entry
from cells.hyperactive.items.revisit_question import deciding_fact
from cells.hyperactive.vocabulary import ChangeKind, Kind, Rule

LEADS: dict[Rule | None, str] = {
    Rule.HEADS_UP: "Coming up",
    Rule.STALE: "This has stood still for a while",
    Rule.SNOOZE_OVER: "Back from snooze",
    Rule.ASK_AGAIN: "Asking again",
    Rule.STILL_WAITING: "Still waiting for you",
    Rule.CHASE: "Time to chase",
    Rule.REPLY: "Their answer was taken back",
    Rule.ASK_TO_STOP: "The last three went unanswered. Shall I stop?",
}


@dataclass(frozen=True, slots=True)
class SizeBudget:
    """How much of each item a message has room for."""

    text: int = 300
    buttons: bool = True


USUAL_ROOM = SizeBudget()
SHRINKING_ROOM = (SizeBudget(1500), USUAL_ROOM, SizeBudget(100), SizeBudget(100, buttons=False))


def fitted(draw: Callable[[SizeBudget], list[Block]]) -> list[Block]:
    """The fullest drawing that Slack takes as one message."""
    for room in SHRINKING_ROOM:
        blocks = draw(room)
        if fits_one_message(blocks):
            break
    return blocks


def item_blocks(
    entry: Entry,
    surface: str,
    *,
    rule: Rule | None = None,
    expanded: bool = False,
    room: SizeBudget = USUAL_ROOM,
) -> list[Block]:
    """An open item with its buttons, or a closed one with its outcome."""
    item = entry.item
    if not entry.is_open:
        return outcome_blocks(entry, surface, room)
    if not (room.buttons or expanded):
        return [item_row(entry, surface)]
    place = f"{surface}/{item.id}"
    reason = Reasons.read(item.why).why
    why = f"Why: {words(reason, min(room.text, 300))}" if reason else None
    facts = joined(_lead(entry, rule), facts_of(entry), why)
    buttons = [*main_buttons(entry, rule), *further_buttons(item)] if expanded else row_controls(entry, rule)
    fact = deciding_fact(item) if rule and item.kind == Kind.DECISION else ""
    question = f"\n*Has this happened?* {words(fact, min(room.text, 300))}" if fact else ""
    return [
        section(f"{ICONS[item.kind]} {_title(entry, room)}{question}", block_id=place),
        *([context(facts)] if facts else []),
        actions(*buttons, block_id=f"{place}/buttons"),
    ]


def _lead(entry: Entry, rule: Rule | None) -> str | None:
    """Why the item came up. A DM is drawn again days later, when that may no longer be true."""
    due_at = entry.item.due_at
    is_outdated: dict[Rule | None, bool] = {
        Rule.HEADS_UP: entry.is_late,
        Rule.LATE: not entry.is_late,
        Rule.CHASE: due_at is None or due_at > entry.now,
    }
    return None if is_outdated.get(rule) else news_of(entry, rule) or LEADS.get(rule)


def item_row(entry: Entry, surface: str) -> Block:
    """An open item in a single block, whose one button leads to the others."""
    item = entry.item
    text = f"{ICONS[item.kind]} {_title(entry, SizeBudget(100))}\n{facts_of(entry, short=True)}"
    return section(text, more_button(item), f"{surface}/{item.id}")


def outcome_blocks(entry: Entry, surface: str, room: SizeBudget = USUAL_ROOM) -> list[Block]:
    """An item that has been dealt with: what was done, and Undo."""
    item, place = entry.item, f"{surface}/{entry.item.id}"
    upcoming = (
        due_of(entry) if entry.is_open and item.repeat and item.last_action != ChangeKind.SNOOZED else None
    )
    promised = due_of(entry) if item.last_action == ChangeKind.ACCEPTED else None
    facts = joined(
        outcome_of(entry), who_is_done(entry), promised, upcoming and f"Next: {upcoming}", goal_of(entry)
    )
    blocks = [section(_title(entry, room), undo_button(item), place), context(facts)]
    if answer := long_answer_of(item, room.text):
        is_cut = len(item.answer or "") > room.text
        blocks.append(section(answer, more_button(item) if is_cut else None, f"{place}/answer"))
    if room.buttons and (steps := next_steps(entry)):
        blocks.append(actions(*steps, block_id=f"{place}/buttons"))
    return blocks


def _title(entry: Entry, room: SizeBudget) -> str:
    if entry.item.kind == Kind.REVIEW:
        return "*Your weekly review* is ready: promises kept, and goals moved."
    is_bare_check_in = entry.item.kind == Kind.FOLLOW_UP and entry.item.text == entry.goal_title
    return titled(entry.item, room.text) + (": how is it going?" if is_bare_check_in else "")
