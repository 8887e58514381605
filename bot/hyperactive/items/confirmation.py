"""The one confirmation for a command, a form, a tap or a tool: what is stored, and when it comes up."""

from bot.hyperactive import action_ids as ids
from bot.hyperactive.cards.agent_card_view import agent_card_message
from bot.hyperactive.items.controls import (
    answer_buttons,
    edit_button,
    further_buttons,
    likely_goal_button,
    main_buttons,
    more_button,
    move_menu,
    next_steps,
    share_button,
    tell_buttons,
    undo_button,
    write_button,
)
from bot.hyperactive.items.item_view import SizeBudget, fitted
from bot.hyperactive.items.wording import (
    ICONS,
    arrival_of,
    due_for_teammate,
    earlier_due_of,
    facts_of,
    joined,
    long_answer_of,
    moment,
    outcome_of,
    panel_line,
    words,
)
from bot.hyperactive.lists.selection_view import run_message
from bot.hyperactive.people.time_off_view import change_to_time_off, time_off_of
from bot.hyperactive.shared.shared_wording import comment_lines
from bot.slack.blocks import SECTION_LIMIT, Block, Element, actions, button, context, section, sections
from bot.slack.message import Message
from bot.slack.text import clip, escape, escape_keeping_mentions, split_text
from cells.hyperactive.decision_log.reasons import Reasons
from cells.hyperactive.items.entries import GOALS_IN_A_MENU, Receipt
from cells.hyperactive.people.preferences import Preferences
from cells.hyperactive.timing.hours import NEVER
from cells.hyperactive.undo.taking_back import Undone
from cells.hyperactive.vocabulary import LOOSE_ENDS, MAX_TEXT, ChangeKind, Kind, Status, name_of
from cells.hyperactive.when.weekly_hours import EVERY_DAY

ITEM_SURFACE = ids.ITEM_SURFACE
VERBS: dict[str | None, str] = {
    ChangeKind.FILED: "filed",
    ChangeKind.EDITED: "edited",
    ChangeKind.MOVED: "moved",
    ChangeKind.STARRED: "starred",
    ChangeKind.UNSTARRED: "unstarred",
    ChangeKind.HANDED_OVER: "handed over",
    ChangeKind.SHARED: "shared",
    ChangeKind.UNSHARED: "taken out of the log",
    ChangeKind.RESUMED: "resumed",
    ChangeKind.UNDONE: "is back as it was",
}
EARLIER_CHOICES_SHOWN = 3
IS_BACK = "▶️ I'm back."


def confirmation(receipt: Receipt, *, expanded: bool = False) -> Message:
    """It stands alone, ephemeral or as a DM, and its buttons draw it again. `expanded` shows them all."""
    entry, item = receipt.entry, receipt.item
    if item.asked_by:
        return agent_card_message(receipt)
    name = "Weekly review" if item.kind == Kind.REVIEW else name_of(item.kind, item.number)
    outcome = outcome_of(entry)
    verb = "" if expanded else VERBS.get(item.last_action, "")
    icon = "⭐" if item.starred else ICONS[item.kind]
    headline = joined(f"*{name}*", outcome) if outcome else f"{icon} *{name}* {verb}".strip()

    def draw(room: SizeBudget) -> list[Block]:
        # The roomiest drawing holds all of the text: this is where a long item can be read.
        text = escape_keeping_mentions(item.text)
        blocks = sections(f"{headline}\n{clip(text, 2 * MAX_TEXT if room.text > 1000 else 8 * room.text)}")
        reasons = Reasons.read(item.why if item.kind == Kind.DECISION else "")
        blocks += sections(why) if (why := _reasons(reasons, room)) else []
        # The headline has a snooze that was just made, and the panel's line has its link.
        facts = facts_of(entry, snooze=item.last_action != ChangeKind.SNOOZED, source=not reasons.panel)
        if not entry.goal and item.kind not in (Kind.GOAL, Kind.REVIEW):
            facts = joined(facts, f"Goal: {LOOSE_ENDS}")
        panel = panel_line(reasons, item.link, room.text)
        lines = [panel, facts, due_for_teammate(receipt), *_background(receipt, room)]
        # The old date comes last, or "I'll remind you then" would seem to mean it.
        lines += [arrival_of(receipt), earlier_due_of(receipt)]
        blocks += sections(typed) if (typed := long_answer_of(item, min(8 * room.text, MAX_TEXT))) else []
        blocks += [context(piece) for piece in split_text("\n".join(filter(None, lines)), SECTION_LIMIT)]
        if expanded and receipt.comments:
            blocks += sections("\n".join(comment_lines(receipt, room.text // 3)))
        if controls := _controls(receipt, expanded, goals=min(room.text // 10, GOALS_IN_A_MENU)):
            blocks.append(actions(*controls, block_id=f"{ITEM_SURFACE}/{item.id}"))
        return blocks

    return Message(f"{headline}: {words(item.text, 200)}", fitted(draw))


def undo_confirmation(undone: Undone) -> Message:
    entries = [each.receipt.entry for each in (undone, *undone.others) if each.receipt]
    if undone.others and entries:
        return run_message(entries, undone.run)
    if undone.receipt:
        return confirmation(undone.receipt)
    what = {
        ChangeKind.PAUSED: "the pause",
        ChangeKind.RESUMED: "resuming",
        ChangeKind.UNMUTED: "unmuting",
        ChangeKind.MET: "the note that you had met",
    }
    text = f"↩️ I took back {what.get(undone.action, 'the change to your settings')}."
    redo = button("Redo", ids.REDO_PREFERENCE, str(undone.change_id)) if undone.change_id else None
    return Message(text, [section(text, redo)])


def preferences_confirmation(preferences: Preferences, headline: str = "") -> Message:
    absence = None if preferences.are_settings_saved else pause_of(preferences)
    text = headline or absence or "✅ Saved."
    text = "\n".join(filter(None, (text, change_to_time_off(preferences))))
    undo = button("Undo", ids.UNDO_PREFERENCE, str(preferences.change_id)) if preferences.change_id else None
    return Message(text, [section(text, undo), context(hours_of(preferences))])


def saved_message(saved: Receipt | Preferences, headline: str = "") -> Message:
    return confirmation(saved) if isinstance(saved, Receipt) else preferences_confirmation(saved, headline)


def pause_of(preferences: Preferences) -> str | None:
    until = preferences.paused_until
    if until is None:
        return time_off_of(preferences)
    end = "you resume" if until >= NEVER else moment(until, preferences.hours)
    paused = f"⏸️ Paused until {end}. Whatever comes due will wait."
    return "\n".join(filter(None, (paused, time_off_of(preferences))))


def hours_of(preferences: Preferences) -> str:
    work = f"{preferences.work_hours}, {preferences.work_days or 'every day'}"
    days = "" if preferences.hours.open_days == EVERY_DAY else f", {preferences.work_days}"
    return escape(
        joined(
            f"Work hours {work}" if preferences.work_hours.strip() else f"No work hours{days}",
            preferences.hours_by_day,
            "One DM a day" if preferences.one_dm_a_day else None,
            "One DM a day, until you next respond to an item" if preferences.is_unanswering else None,
            f"Quiet {preferences.quiet_hours}" if preferences.quiet_hours.strip() else "No quiet hours",
            f"Holidays of {preferences.hours.holidays}" if preferences.hours.holidays else None,
            preferences.hours.zone.key,
        )
    )


def _reasons(reasons: Reasons, room: SizeBudget) -> str:
    parts = (
        ("Why", reasons.why, room.text),
        ("Dissent", reasons.dissent, room.text // 2),
        ("What would change it", reasons.would_change, room.text // 2),
    )
    return "\n".join(f"• {label}: {words(text, limit)}" for label, text, limit in parts if text)


def _background(receipt: Receipt, room: SizeBudget) -> list[str | None]:
    item = receipt.item
    logs = ", ".join(f"<#{channel}>" for channel in item.shared_in if item.status != Status.WITHDRAWN)
    earlier = [words(choice, room.text // 3) for choice in item.earlier_choices[-EARLIER_CHOICES_SHOWN:]]
    if older := len(item.earlier_choices) - len(earlier):
        earlier.insert(0, f"{older:,} more, in `/hyperactive export`")
    return [
        f"Why: {words(item.why, room.text)}" if item.why and item.kind != Kind.DECISION else None,
        f"In the log of {logs}, which hears if you change or drop it" if logs else None,
        f"Earlier: {'  →  '.join(earlier)}" if earlier else None,
        f"Last note: {words(item.note, room.text)}" if item.note else None,
    ]


def _controls(receipt: Receipt, expanded: bool, goals: int) -> list[Element]:
    entry, item = receipt.entry, receipt.item
    undo = undo_button(item)
    controls: list[Element | None] = [undo]
    if entry.is_open and item.kind != Kind.REVIEW:
        move = move_menu(item, receipt.other_goals, goals) if receipt.other_goals else None
        if expanded:
            controls = [*main_buttons(entry), *further_buttons(item)]
        elif steps := next_steps(entry):
            controls = [undo, *steps]
        elif item.kind == Kind.CARD:
            controls = [*answer_buttons(item), undo, more_button(item), move]
        else:
            controls = [
                *tell_buttons(item),
                undo,
                edit_button(item),
                share_button(item),
                more_button(item),
                move,
            ]
    elif entry.shared and item.is_request and item.status != Status.WITHDRAWN and expanded:
        controls = [undo, write_button(item)]
    offer = likely_goal_button(item, receipt.likely_goal) if receipt.likely_goal else None
    return [control for control in (offer, *controls) if control]
