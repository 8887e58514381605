"""What a model reads of these actions' results."""

from collections.abc import Sequence
from zoneinfo import ZoneInfo

from cells.actions.tool_results import Data
from cells.hyperactive.channels.changing import Arranged
from cells.hyperactive.channels.occurrences import repeat_of
from cells.hyperactive.channels.polls import Count
from cells.hyperactive.channels.reports import ChannelBlockers, PastAnswers, Turnout
from cells.hyperactive.channels.schedules import Listed, ScheduleKind
from storage.tables.channels import ScheduleData


def _filled(facts: Data) -> Data:
    return {name: value for name, value in facts.items() if value}


def schedule(result: ScheduleData) -> Data:
    repeat, local = repeat_of(result), result.due_at.astimezone(ZoneInfo(result.tz))
    is_one_moment = result.kind == ScheduleKind.REMINDER or not repeat
    facts = {
        "number": result.id,
        "kind": result.kind,
        "channel": f"<#{result.channel}>",
        "next": is_one_moment and f"{local:%a %Y-%m-%d %H:%M} {result.tz}",
        "repeats": repeat and repeat.describe(),
        "is_paused": result.is_paused,
        "text": result.text,
        "questions": result.questions,
    }
    return _filled(facts)


def arranged(result: Arranged) -> Data:
    days = {zone: f"{coming.day:%a %Y-%m-%d}" for zone, coming in result.coming.items() if coming}
    return schedule(result.schedule) | {"next_by_zone": days}


def poll(count: Count) -> Data:
    facts = {
        "number": count.poll_id,
        "question": count.question,
        "options": count.votes is None and count.options,
        "votes": count.votes or "hidden until it closes",
        "is_closed": count.is_closed,
        "closes": count.closes_at and f"{count.closes_at:%a %Y-%m-%d %H:%M %Z}",
    }
    return _filled(facts)


def _listed(listed: Listed) -> Data:
    facts = {
        "next": listed.coming and f"{listed.coming.day:%a %Y-%m-%d}",
        "only_for": [f"<@{each}>" for each in sorted(listed.participants.named or ())],
        "without": [f"<@{each}>" for each in sorted(listed.participants.removed)],
    }
    return _filled(facts) | schedule(listed.schedule) | {"you_have_left": listed.has_left}


def listing(schedules: Sequence[Listed], polls: Sequence[Count]) -> Data:
    return {"schedules": [*map(_listed, schedules)], "open_polls": [*map(poll, polls)]}


def report(parts: Sequence[ChannelBlockers | Turnout | PastAnswers], channels_left_out: int) -> Data:
    return {"found": [*map(_report_part, parts)], **_filled({"channels_not_shown": channels_left_out})}


def _report_part(part: ChannelBlockers | Turnout | PastAnswers) -> Data:
    match part:
        case ChannelBlockers():
            blockers = [
                {"who": each.member.name, "blocker": each.text, "since": str(each.since)}
                for each in part.blockers
            ]
            return {"channel": f"<#{part.channel}>", "open_blockers": blockers}
        case Turnout():
            return {
                "channel": f"<#{part.channel}>",
                "day": str(part.day or "Nobody has been asked"),
                "answered": part.answered,
                "yet_to_answer": [member.name for member in part.waiting_for],
                "not_asked_yet": part.not_asked_yet,
            }
    answers = [
        {
            "channel": f"<#{each.channel}>",
            "day": str(each.day),
            **_filled(dict(zip(each.questions, each.shared.answers, strict=False))),
            **_filled({name: getattr(each.shared, name) for name in ("finished", "working_on", "blocker")}),
        }
        for each in part.answers
    ]
    return {"answers": answers, "there_are_more": part.has_more}
