"""The pulse's DM, and the reply to `why`."""

from collections.abc import Sequence

from bot.hyperactive import action_ids as ids
from bot.hyperactive.items.item_view import SizeBudget, fitted, item_blocks, outcome_blocks
from bot.hyperactive.items.wording import ICONS, joined, moment, more_waiting, outcome_of, words
from bot.hyperactive.reminders.overdue_view import overdue_blocks, overdue_headline
from bot.hyperactive.shared.shared_wording import news_of
from bot.slack.blocks import Block, button, context, divider, section
from bot.slack.message import Message, notice
from bot.slack.text import counted
from cells.hyperactive.lists.glance import Glance
from cells.hyperactive.reminders.pulse_dm import Explanation, Line, PulseDM
from cells.hyperactive.vocabulary import Kind, OnDemand, Rule, name_of
from storage.tables.item_kinds import GoalData

PULSE_SURFACE = "ha.pulse"
WHY_FOLDED = "Each comes back at widening gaps. They had come up before, so they shared one line."
REASONS = {
    Rule.CHECK_IN: "You asked for a check-in, and its time had come.",
    Rule.HEADS_UP: "A promise for a set time is announced an hour before, or as early as you asked.",
    Rule.DUE: "The promise had come due.",
    Rule.OVERDUE: "The promise was overdue. It comes back at widening gaps.",
    Rule.REVISIT: "You asked to revisit this decision.",
    Rule.STALE: "The goal had stood still. It gets no other nudge until it has moved.",
    Rule.SNOOZE_OVER: "Your snooze had ended.",
    Rule.ASK: "The card was waiting for its first asking.",
    Rule.ASK_AGAIN: "The card was still unanswered, so I asked a second time.",
    Rule.STILL_WAITING: "The card is not mine to settle, so it comes back after 1, 3 and 7 work days.",
    Rule.SETTLED: "A low-stakes card went unanswered twice, so I took its recommendation.",
    Rule.REPLY: "Your teammate had replied.",
    Rule.ACCEPTED: "Your teammate had accepted your request.",
    Rule.SUGGESTED: "Your teammate had suggested a date for your request.",
    Rule.PROMISED: "A teammate had told you of their promise.",
    Rule.RESCHEDULED: "Your teammate had changed its date.",
    Rule.REWORDED: "Your teammate had changed its words.",
    Rule.REOPENED: "Your teammate had reopened it.",
    Rule.HANDED_OVER: "Your teammate had handed your request to somebody else.",
    Rule.NUDGED: "The teammate who waits for it had sent a nudge.",
    Rule.LATE: "It was late. I tell you that once for each date.",
    Rule.CHASE: "You asked to chase this, and its time had come.",
    Rule.REVIEW: "The review is offered once a week.",
    Rule.ASK_TO_STOP: "It had gone unanswered three times, so I asked whether to stop.",
}


def pulse_message(dm: PulseDM, expanded: int | None = None) -> Message:
    """`expanded` is the id of the item whose More was tapped."""
    if not dm.came_up:
        return notice("There is nothing here any more.")

    def draw(room: SizeBudget) -> list[Block]:
        blocks = [section(_headline(dm))] if len(dm.lines) > 1 or dm.is_return else []
        for line in dm.lines:
            blocks += [divider()] if blocks and room.buttons else []
            blocks += _line_blocks(line, room, line.entry.item.id == expanded)
        if dm.overdue:
            blocks += [divider()] if blocks else []
            blocks += overdue_blocks(dm.overdue, PULSE_SURFACE)
        if dm.glance:
            blocks.insert(0, context(_glance(dm.glance)))
        if dm.more:
            show_more = button("Show more", ids.SHOW_MORE)
            blocks += [divider(), section(more_waiting(dm.more), show_more, f"{PULSE_SURFACE}/more")]
        return blocks

    overdue = [overdue_headline(dm.overdue)] if dm.overdue else []
    return Message("\n".join([*map(_notification, dm.lines), *overdue]), fitted(draw))


def why_message(explanation: Explanation | None) -> Message:
    if explanation is None or not explanation.dm.came_up:
        return notice("I haven't nudged you yet. When I do, this will tell you why.")
    dm = explanation.dm
    when = moment(dm.at, dm.came_up[0].entry.hours)
    headline = f"*Why I last spoke*, {when}" + (". You asked me to." if dm.on_demand else "")

    def draw(room: SizeBudget) -> list[Block]:
        blocks = [section(headline)]
        for line in dm.lines:
            item = line.entry.item
            named = f"*{name_of(item.kind, item.number)}* {words(item.text, min(room.text, 300))}"
            title = f"*{item.text}*" if item.kind == Kind.REVIEW else named
            blocks.append(section(f"{ICONS[item.kind]} {title}\n{REASONS[line.rule]}"))
            if chain := _chain(explanation.goals[item.id], room):
                blocks.append(context(chain))
        if dm.overdue:
            blocks.append(section(f"⏰ *{overdue_headline(dm.overdue)}*\n{WHY_FOLDED}"))
        return blocks

    return Message(headline, fitted(draw))


def _glance(glance: Glance) -> str:
    return joined(
        f"*Today* {glance.today:,}",
        f"*Later this week* {glance.this_week:,}",
        f"*Waiting on others* {glance.waiting:,}",
    )


def _is_dealt_with(line: Line) -> bool:
    return not line.entry.is_open or (line.has_changed and outcome_of(line.entry) is not None)


def _line_blocks(line: Line, room: SizeBudget, expanded: bool) -> list[Block]:
    if _is_dealt_with(line):
        return outcome_blocks(line.entry, PULSE_SURFACE, room)
    return item_blocks(line.entry, PULSE_SURFACE, rule=line.rule, expanded=expanded, room=room)


def _headline(dm: PulseDM) -> str:
    left = sum(not _is_dealt_with(line) for line in dm.lines)
    overdue = dm.overdue.count if dm.overdue else 0
    if not (left or overdue):
        return "*Nothing here needs you now.*"
    if dm.is_return:
        return f"*Welcome back.* {counted(left + overdue + dm.more, 'thing')} waited for you."
    noun = "more thing" if dm.on_demand == OnDemand.MORE else "thing"
    return f"*{counted(left + overdue, noun)} for you*"


def _notification(line: Line) -> str:
    entry = line.entry
    if entry.item.kind == Kind.REVIEW:
        return "Your weekly review is ready."
    outcome = outcome_of(entry) if _is_dealt_with(line) else news_of(entry, line.rule)
    item = entry.item
    goal = words(entry.goal.text, 60) if entry.goal and entry.goal.text != item.text else None
    return joined(f"{name_of(item.kind, item.number)} {words(item.text, 120)}", outcome, goal)


def _chain(goals: Sequence[GoalData], room: SizeBudget) -> str | None:
    if not goals:
        return None
    limit = min(room.text // 3, 100)
    steps = [
        f"{words(goal.text, limit)} (#{goal.number}{', ' + words(goal.why, limit) if goal.why else ''})"
        for goal in goals
    ]
    return "Goal: " + "  →  ".join(steps)
