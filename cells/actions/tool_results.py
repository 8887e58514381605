"""An action's result as the JSON values that a model reads. No card's wording has a part in it."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any, TypeAlias

from pydantic_core import to_jsonable_python

from cells.adaptive.scorer import Score
from cells.hyperactive.decisions.found import FoundDecisions
from cells.hyperactive.decisions.markdown import day_of
from cells.hyperactive.items.entries import Entry, Receipt
from cells.hyperactive.lists.between import Between
from cells.hyperactive.lists.overview import Overview, Page
from cells.hyperactive.lists.review import Review
from cells.hyperactive.lists.selection import Selection
from cells.hyperactive.people.preferences import Preferences
from cells.hyperactive.reminders.pulse_dm import Explanation
from cells.hyperactive.timing.hours import NEVER, Hours
from cells.hyperactive.undo.taking_back import Undone
from cells.hyperactive.vocabulary import Timing, name_of
from cells.hyperactive.when import Repeat
from cells.storm.panels.record import PanelRecord
from cells.storm.results.result import result_object
from cells.switchyard.advice import Advice
from cells.switchyard.library import Catalog
from storage.tables.decisions import SharedDecisionData
from storage.tables.storm import FrozenPanel, PanelData

Data: TypeAlias = dict[str, Any]

AWAITS_A_TAP = "Not done yet: this takes the writer's own tap, and they have been shown the buttons."
PANEL_STARTED = "The panel has a message of its own, where its verdict will come. Don't predict it."
TEXT_IN_A_LIST = 120
NAMED_IN_A_LIST = 5
SKILLS_LISTED = 50


def data_of(result: object) -> Data | str:
    """A result of a type that is not named here is given as it is, as JSON."""
    by_type = READINGS.get(type(result))
    if by_type or isinstance(result, str):
        return by_type(result) if by_type else str(result)
    plain = to_jsonable_python(result, exclude_none=True)
    return plain if isinstance(plain, dict) else {"result": plain}


def receipt(result: Receipt) -> Data:
    item, hours = result.item, result.entry.hours
    whole = {
        "text": item.text,
        "status": item.status,
        "last_change": item.last_action,
        "why": item.why,
        "last_note": item.note,
        "earlier_choices": _counted(item.earlier_choices[::-1]),
        "options": item.options,
        "recommended": item.recommended,
        "stakes": item.known_stakes,
        "link": item.link,
        "latest_comments": [f"<@{each.owner_id}>: {each.text}" for each in result.comments],
        "next_reminder": _time(result.arrives_at, hours),
        "heads_up": _time(result.heads_up_at, hours),
        "next_check_in": result.follow_up and entry(result.follow_up.entry),
    }
    return entry(result.entry) | _filled(whole)


def entry(listed: Entry) -> Data:
    item, hours, goal = listed.item, listed.hours, listed.goal
    is_snoozed = item.snoozed_until and item.snoozed_until > listed.now
    facts = {
        "item": name_of(item.kind, item.number),
        "text": _short(item.text),
        "status": None if listed.is_open else item.status,
        "due": _time(item.due_at, hours, has_time=item.due_timing == Timing.NAMED_TIME),
        "is_overdue": listed.is_late,
        "repeats": item.repeat and Repeat.from_text(item.repeat).describe(),
        "skips": item.repeat and Repeat.from_text(item.repeat).describe_skipped(hours.day_of(listed.now)),
        "warning": item.warning_minutes and f"{item.warning_minutes} minutes before",
        "snoozed_until": is_snoozed and _time(item.snoozed_until, hours),
        "is_paused": item.paused,
        "is_starred": item.starred,
        "horizon": item.horizon,
        "to": item.to_whom,
        "teammate": item.teammate_id and f"<@{item.teammate_id}>",
        "everybody_asked": {f"<@{each.teammate}>": each.status for each in listed.batch},
        "handed_to": listed.shared and listed.shared.handed_to and f"<@{listed.shared.handed_to}>",
        "asked_by_agent": item.asked_by,
        # An agent gets its answer from `wait_for`, which tells a tap from typed words.
        "answer": None if item.asked_by else item.answer,
        "goal": goal and f"#{goal.number} {_short(goal.text)}",
    }
    return _filled(facts)


def listing(result: Overview | Page) -> Data:
    if isinstance(result, Page):
        return {"total": result.total, "items": [*map(entry, result.entries)], "not_shown": result.more}
    pages = {f"{kind}s": listing(page) for kind, page in result.pages.items() if page.total}
    total = sum(page.total for page in result.pages.values())
    return {"open_items": total, **pages, "settings": settings(result.preferences)}


def selection(result: Selection) -> Data:
    items = [entry(each) | _filled({"why": _short(each.item.why)}) for each in result.entries]
    return {"total": result.total, "items": items, "not_shown": result.total - len(items)}


def decisions(result: FoundDecisions) -> Data:
    def told(each: Entry | SharedDecisionData) -> Data:
        if isinstance(each, Entry):
            return entry(each) | _filled({"why": _short(each.item.why)})
        texts = {name: _short(getattr(each, name)) for name in ("choice", "why", "dissent")}
        facts = {
            "in": f"<#{each.channel}>",
            "by": f"<@{each.owner_id}>",
            "on": day_of(each.decided_at, each.tz),
        }
        return _filled(texts | facts | {"dropped": each.is_dropped})

    notes = {"there_are_more": result.has_more, "channels_left_out_because": result.check_failed}
    return {"decisions": [told(each) for each in result.decisions], **_filled(notes)}


def settings(result: Preferences) -> Data:
    return {
        "work_hours": result.work_hours.strip() or "No work hours",
        **_filled({"hours_by_day": result.hours_by_day, "one_dm_a_day": result.one_dm_a_day}),
        "work_days": result.work_days or "every day",
        "quiet_hours": result.quiet_hours.strip() or "No quiet hours",
        "time_zone": result.hours.zone.key,
        "weekly_review": result.weekly_review,
        "paused_until": _time(result.paused_until, result.hours),
        "days_off": [day.isoformat() for day in sorted(result.hours.days_off)],
        "muted": [f"<@{user_id}>" for user_id in result.muted],
    }


def undone(result: Undone) -> Data:
    others = _filled({"also": [entry(each.receipt.entry) for each in result.others if each.receipt]})
    return {"took_back": result.action, **(receipt(result.receipt) if result.receipt else {}), **others}


def explanation(result: Explanation | None) -> Data:
    if result is None or not result.dm.came_up:
        return {"last_reminder": None}
    lines = result.dm.lines
    folded = _filled({"overdue_in_one_line": result.dm.overdue and result.dm.overdue.count})
    return {
        "last_reminder": _time(result.dm.at, result.dm.came_up[0].entry.hours),
        "was_asked_for": bool(result.dm.on_demand),
        "items": [entry(line.entry) | {"reason": line.rule} for line in lines],
        **folded,
    }


def advice(result: Advice) -> str:
    return f"{result.line}\n{result.provenance}"


def week(result: Review) -> Data:
    lists = {
        "kept": result.kept,
        "late": result.late,
        "dropped": result.dropped,
        "still_overdue": result.overdue,
        "goals_moved": result.goals_moved,
        "goals_not_moved": result.goals_still,
    }
    return {
        name: _counted([f"#{item.number} {_short(item.text)}" for item in items])
        for name, items in lists.items()
    }


def between(result: Between) -> Data:
    return {
        "they_owe": listing(result.they_owe),
        "you_owe": listing(result.you_owe),
        "finished": listing(result.finished) | {"since": _time(result.since, result.hours)},
        "private_points_to_raise": listing(result.points),
    }


def panel(result: PanelData) -> Data:
    return {"panel": result.id, "question": _short(result.question), "status": result.state}


def skills(result: Catalog) -> Data:
    named = list(result.skills.values())[:SKILLS_LISTED]
    left_out = {"not_shown": len(result.skills) - len(named), "broken": len(result.broken)}
    return {"skills": {each.name: _short(each.description) for each in named}, **_filled(left_out)}


READINGS: dict[type, Callable[[Any], Data | str]] = {
    Receipt: receipt,
    Overview: listing,
    Page: listing,
    Selection: selection,
    FoundDecisions: decisions,
    Preferences: settings,
    Undone: undone,
    Review: week,
    Between: between,
    FrozenPanel: panel,
    PanelRecord: result_object,
    Advice: advice,
    Catalog: skills,
    Score: lambda score: asdict(score.pick),
}


def _filled(facts: Data) -> Data:
    """Every later request of the conversation carries a result, so what is empty is left out."""
    return {name: value for name, value in facts.items() if value}


def _counted(texts: Sequence[str]) -> list[str]:
    others = texts[NAMED_IN_A_LIST:]
    return [*map(_short, texts[:NAMED_IN_A_LIST]), *([f"and {len(others)} more"] if others else [])]


def _short(text: str) -> str:
    return text if len(text) <= TEXT_IN_A_LIST else f"{text[:TEXT_IN_A_LIST]}…"


def _time(at: datetime | None, hours: Hours, *, has_time: bool = True) -> str | None:
    """On the person's own clock. The weekday is given because models work it out badly."""
    if at is None:
        return None
    if at >= NEVER:
        return "the end of the pause, which has no date"
    return at.astimezone(hours.zone).strftime("%a %Y-%m-%d %H:%M" if has_time else "%a %Y-%m-%d")
