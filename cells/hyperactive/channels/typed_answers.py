"""An answer that is typed as one message: which round it is for, and which words answer which question."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from sqlmodel import col, select
from sqlmodel.sql.expression import Select

from cells.hyperactive.channels.answers import Asked
from cells.hyperactive.channels.blockers import blocker_question, says_none
from cells.hyperactive.channels.digest import Shared
from cells.hyperactive.channels.members import participants
from cells.hyperactive.channels.occurrences import is_called_off
from cells.hyperactive.channels.rounds import OPEN_FOR, day_of
from cells.hyperactive.context import PersonContext
from storage.tables.channels import Response, Round, Schedule

_BLOCKED = (
    r"(?:i(?:['’]?m| am) )?(?:(?:still|currently|not|no longer) )?(?:blocked|stuck)\b"
    r"|(?:no|zero) (?:\w+ )?(?:blockers?|impediments?)\b|nothing(?: is|['’]s)? (?:blocking|in (?:my|the) way)"
    r"|(?:(?:my|one|only|main) )*(?:blockers?|impediments?)(?:\s*[:?–—-]| is| are)|b:"
)
_DAY = r"(?:yesterday|yday|today|tomorrow|(?:this|last|next) week)\b"
_LABEL = r"[^\W\d]+(?: [^\W\d]+)?:(?=\s|$)"
_LEAD = re.compile(r"\s*(?:my )?(?:stand-?up|check-?in|update)(?: update| answer)?\s*[:–—-]\s+", re.I)
_CLAUSE_BREAK = re.compile(
    rf"(?:[,;]|(?<=[.!?])| /| [–—-])\s+(?:(?:and|but) )?(?={_BLOCKED}|{_DAY}|{_LABEL})", re.I
)
_NUMBER = re.compile(r"(?<!\S)([1-6])[.)]\s+")
_BULLET = re.compile(r"^[•*-]\s+")
_STARTS_BLOCKED = re.compile(_BLOCKED, re.I)
_BLOCKER_LABEL = re.compile(r"(?:blockers?|blocked|impediments?|b)\s*[:?–—-]\s*", re.I)
_OPENING = re.compile(rf"(?P<label>{_LABEL})|{_DAY}", re.I)
_USUAL_OPENING = re.compile(r"[\s*_•-]*(?:yesterday|yday|y|(?:my )?stand-?up(?: update)?)[*_]*:", re.I)
_ALSO_CALLED = {
    **dict.fromkeys(("y", "yday", "yesterday", "did", "done"), "yesterday|did|done|since|finish|last"),
    **dict.fromkeys(("t", "today", "doing", "next", "plan"), "today|will|next|plan|working|doing"),
}


def is_laid_out_as_answer(text: str) -> bool:
    return _USUAL_OPENING.match(text) is not None


def read_answer(text: str, asked: Asked) -> Shared:
    """What the text does not speak of stays as it was: an earlier answer, its ticks, an open blocker."""
    about_blockers = blocker_question(asked.questions)
    parts = _by_question(text[lead.end() :] if (lead := _LEAD.match(text)) else text, asked.questions)
    before = asked.to_edit
    earlier = dict(zip(asked.questions, before.answers, strict=False))
    answers = [
        "" if each == about_blockers else parts.get(each, earlier.get(each, "")) for each in asked.questions
    ]
    blocker = parts.get(about_blockers, before.blocker)
    if asked.blocker and re.fullmatch(r"(?:i['’]?m )?(?:still (?:blocked|stuck)|same)\W*", blocker, re.I):
        blocker = asked.blocker.text
    helper = before.blocked_by if blocker == before.blocker and not says_none(blocker) else None
    return replace(before, answers=tuple(answers), blocker=blocker, blocked_by=helper)


def _by_question(text: str, questions: Sequence[str]) -> dict[str, str]:
    """By its numbers, or else by its labels, or else a line to a question. The rest answers the first."""
    about_blockers = blocker_question(questions)
    order = [*questions, *([] if about_blockers in questions else [about_blockers])]
    before, *numbered = _NUMBER.split(text)
    numbers = [int(each) for each in numbered[::2]]
    is_numbered = (
        not before.strip() and numbers == sorted(set(numbers)) and max(numbers, default=9) <= len(order)
    )
    ordinary = [each for each in order if each != about_blockers] or [about_blockers]
    if is_numbered and ordinary[1:]:
        return {order[at - 1]: words.strip() for at, words in zip(numbers, numbered[1::2], strict=True)}
    lines = [_BULLET.sub("", line.strip()) for line in text.splitlines() if line.strip()]
    if len(lines) == len(order) > 1 and says_none(lines[-1]) and order[-1] == about_blockers:
        lines[-1] = lines[-1] if _STARTS_BLOCKED.match(lines[-1]) else f"Blockers: {lines[-1]}"
    clauses = [clause for line in lines for clause in _clauses(line, ordinary, about_blockers)]
    unlabelled = [words for question, words in clauses if question is None]
    others = {question for question, _ in clauses} - {None, about_blockers}
    is_in_order = not others and ordinary[1:] and len(unlabelled) in (len(ordinary), len(questions))
    in_turn = iter((order if len(unlabelled) > len(ordinary) else ordinary) if is_in_order else ())
    parts: dict[str, list[str]] = {}
    current = ordinary[0]
    for question, words in clauses:
        has_denied = current == about_blockers and (said := parts.get(current)) and says_none(said[-1])
        current = question or next(in_turn, ordinary[0] if has_denied else current)
        parts.setdefault(current, []).extend(filter(None, [words]))
    return {question: "\n".join(words) for question, words in parts.items()}


def _clauses(line: str, ordinary: Sequence[str], about_blockers: str) -> list[tuple[str | None, str]]:
    """A line is cut only where its words turn to another question."""
    starts = [(0, 0), *(found.span() for found in _CLAUSE_BREAK.finditer(line))]
    found = [(cut, *_opening(line, start, ordinary, about_blockers)) for cut, start in starts]
    kept = [each for each in found if each[1] or not each[0]]
    ends = [*(cut for cut, _, _ in kept[1:]), len(line)]
    return [(question, line[start:end].strip()) for (_, question, start), end in zip(kept, ends, strict=True)]


def _opening(line: str, start: int, ordinary: Sequence[str], about_blockers: str) -> tuple[str | None, int]:
    """The question that the words at `start` turn to, if any, and where its answer begins."""
    if label := _BLOCKER_LABEL.match(line, start):
        return about_blockers, label.end()
    if _STARTS_BLOCKED.match(line, start):
        return about_blockers, start
    if ordinary[1:] and (opening := _OPENING.match(line, start)):
        word = opening[0].rstrip(":").casefold()
        for wanted in (rf"{re.escape(word)}\b", _ALSO_CALLED.get(word)):
            if question := next(
                (each for each in ordinary if wanted and re.search(rf"\b(?:{wanted})", each, re.I)), None
            ):
                return question, opening.end() if opening["label"] else start
    return None, start


def _own_parts(ctx: PersonContext) -> Select[Response, Round]:
    query = select(Response, Round).join(Round, col(Round.id) == Response.round_id)
    query = query.where(Response.team_id == ctx.person.team_id, Response.owner_id == ctx.person.user_id)
    return query.order_by(col(Round.due_at).desc())


def round_answered_in(ctx: PersonContext, thread_ts: str | None) -> int | None:
    """The round whose question began that thread of the person's DM or, at its top, the one that waits."""
    if thread_ts is None:
        waiting = list(rounds_awaiting(ctx))
        return waiting[0] if len(waiting) == 1 else None
    lately = _own_parts(ctx).where(Round.due_at > ctx.now - 2 * OPEN_FOR)
    return next((round_.id for part, round_ in ctx.session.exec(lately) if thread_ts in part.messages), None)


def rounds_awaiting(ctx: PersonContext) -> dict[int, datetime]:
    """Those that have asked the person today, and have no answer. Each has when it last asked."""
    query = _own_parts(ctx).where(col(Response.asked_at) >= ctx.hours.on(ctx.hours.day_of(ctx.now)))
    query = query.where(col(Response.answered_at).is_(None), ~col(Response.is_skipped))
    return {round_.id: part.asked_at for part, round_ in ctx.session.exec(query) if part.asked_at}


def rounds_to_answer(ctx: PersonContext) -> dict[int, int]:
    """By schedule: the round that asked the person today, or else today's, or else the last that asked."""
    today, ranked = ctx.hours.day_of(ctx.now), []
    for response, round_ in ctx.session.exec(_own_parts(ctx).where(Round.due_at > ctx.now - OPEN_FOR)).all():
        if (schedule := ctx.session.get(Schedule, round_.schedule_id)) is None:
            continue
        is_on = not is_called_off(schedule, round_.due_at)
        rank = (
            response.asked_at is not None and ctx.hours.day_of(response.asked_at) == today,
            is_on and day_of(round_) == today and ctx.person.user_id in participants(ctx.session, schedule),
            bool(response.asks or response.answered_at),
        )
        ranked += [(rank, round_.due_at, schedule.id, round_.id)] if any(rank) else []
    return {schedule_id: round_id for *_, schedule_id, round_id in sorted(ranked)}
