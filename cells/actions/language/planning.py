"""Turns what a message wishes into a plan. What is beyond doubt is done, and the rest is offered."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta

from cells.actions.decisions.logs import LONGEST_QUERY, DecisionQuery, find_decisions
from cells.actions.declaration import ActionCall
from cells.actions.inputs import OneItem
from cells.actions.items import changing
from cells.actions.items.filing import call_to_file
from cells.actions.language.plans import Do, Look, Plan, Propose, Situation
from cells.actions.language.targets import MOST_AT_ONCE, TASKS, Meant, find_finished, find_meant, shown_items
from cells.actions.lists.finding import ranked_for
from cells.actions.lists.looking import OVERVIEW_ROWS
from cells.actions.people.preferences import OwnHours, Pause, Resume, pause, resume, set_hours
from cells.actions.people.time_off import TimeOff, cancel_time_off, take_time_off
from cells.actions.replies import Ask, Awaited, Choice, Problem, Remark
from cells.actions.requests import NewRequest, NewWait, file_request, file_wait
from cells.actions.running import ask_when
from cells.hyperactive.items.entries import show
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.language import (
    Away,
    Back,
    Chat,
    Drop,
    Finish,
    Greeting,
    Help,
    HoursChange,
    Move,
    NewItems,
    Owed,
    Query,
    Scope,
    Subject,
    Target,
    Thanks,
    Understanding,
    Undo,
)
from cells.hyperactive.language.changes import ids_in, read_deadline_holder, read_unfinished
from cells.hyperactive.language.plain_words import StatedItem, StatedKind, as_title
from cells.hyperactive.language.results import Rename
from cells.hyperactive.language.tasks import LONGEST_SENTENCE, read_tasks
from cells.hyperactive.language.words import VERBS, tidy
from cells.hyperactive.lists.overview import overview
from cells.hyperactive.lists.selection import select_items
from cells.hyperactive.people.preferences import preferences
from cells.hyperactive.settings import USUAL_QUIET_HOURS
from cells.hyperactive.vocabulary import Kind, Status
from cells.hyperactive.when import Period, When
from cells.hyperactive.when.weekly_hours import DAY, read_window
from storage.tables.hyperactive import FrozenItem

WHICH = "Which one do you mean? Tap it, or tell me its number."
_SAYS_UNDO = re.compile(r"\b(?:undo|revert|reopen|un-?done)\b", re.I)


async def plan_for(situation: Situation, understanding: Understanding) -> Plan:
    wish, sure = understanding.wish, understanding.sure
    plan: Plan
    if isinstance(wish, Chat | Undo | Query | Move) and (plan := await _reopening(situation)):
        return plan
    match wish:
        case NewItems():
            plan = await _filing(situation, wish, sure)
        case Owed():
            plan = _awaiting(wish)
        case Query():
            plan = await _looking(situation, wish)
        case Finish() | Drop():
            plan = await _closing(situation, wish, sure)
        case Move():
            plan = await _moving(situation, wish, sure)
        case Rename():
            plan = await _renaming(situation, wish)
        case Undo():
            plan = await _undoing(situation, sure)
        case Away():
            plan = going_away(situation, wish, sure)
        case Back():
            back = _cancelling(wish.days) if wish.days else resume.on(Resume())
            plan = do_or_offer([back], sure)
        case HoursChange():
            plan = await _setting_hours(situation, wish, sure)
        case Chat():
            plan = await _unrecognised(situation)
        case Greeting() | Thanks() | Help():
            plan = [wish]
    return plan + await plan_for(situation, understanding.then) if understanding.then else plan


def _cancelling(days: frozenset[date]) -> ActionCall:
    every = Period(min(days), max(days))
    return cancel_time_off.on(TimeOff(days=replace(every, skipped=frozenset(every.days) - days)))


def do_or_offer(wanted: Sequence[ActionCall], sure: bool) -> Plan:
    if not wanted:
        return []
    return [Do(tuple(wanted)) if sure else Propose((tuple(wanted),))]


async def _filing(situation: Situation, wish: NewItems, sure: bool) -> Plan:
    first = wish.items[0]
    if len(wish.items) > MOST_AT_ONCE:
        return [Problem(f"That is {len(wish.items):,} items, and I file at most {MOST_AT_ONCE} at once.")]
    if len(wish.items) == 1 and not wish.explicit and (moving := await _new_deadline(situation, first)):
        return moving
    if stated := [call_to_file(item) for item in wish.items if item.text]:
        return do_or_offer(stated, sure and wish.explicit)
    if (above := await situation.said.read_above()).stated:
        has_own_time = first.when or first.when_problem
        timed = replace(above.stated, when=first.when, when_problem=first.when_problem)
        return do_or_offer([call_to_file(timed if has_own_time else above.stated, above.link)], sure)
    points = wish.about_that or situation.said.thread_ts
    if points and first.when and any(item.status == Status.OPEN for item in await shown_items(situation)):
        return await _moving(situation, Move(Target(scope=Scope.THAT), True, first.when), sure)
    if first.when and not wish.explicit:
        return [Chat()]
    return [Ask("What should I remind you about?", Awaited(title_of=first))]


async def _new_deadline(situation: Situation, stated: StatedItem) -> Plan:
    """ "The deck is due friday" is no new item if the deck is on the list."""
    target = read_deadline_holder(situation.said.text, stated.text)
    if not (stated.kind is StatedKind.PROMISE and stated.when and target and (target.words or target.ids)):
        return []
    if [item.kind in TASKS for item in (await find_meant(situation, target)).items] != [True]:
        return []
    return await _moving(situation, Move(target, when=stated.when), sure=False)


async def _reopening(situation: Situation) -> Plan:
    text = situation.said.text
    target = read_unfinished(tidy(text)) if len(text) <= LONGEST_SENTENCE else None
    finished = await find_finished(situation, target) if target else []
    return _changing(
        Meant(doubts=[finished]),
        lambda item: changing.reopen.on(OneItem(item=Pin.of(item))),
        sure=False,
    )


def _awaiting(owed: Owed) -> Plan:
    if owed.when_problem:
        return [Problem(owed.when_problem)]
    if owed.teammate:
        request = file_request.on(NewRequest(who=owed.teammate, text=owed.text, due=owed.when))
        return do_or_offer([request], sure=False)
    return do_or_offer([file_wait.on(NewWait(text=owed.text, chase=owed.when))], sure=owed.when is not None)


async def _looking(situation: Situation, query: Query) -> Plan:
    if query.when_problem:
        return [Problem(query.when_problem)]
    if query.ids:
        meant = await find_meant(situation, Target(ids=query.ids))
        ids = [item.id for item in meant.items]
        found = Look(lambda ctx: show(ctx, Pin(ids[0])) if len(ids) == 1 else select_items(ctx, query, ids))
        return [*([found] if ids else []), *map(Problem, meant.problems)]
    if query == Query():
        return [Look(lambda ctx: overview(ctx, OVERVIEW_ROWS))]
    is_about_the_team = query.words or re.search(r"(?i)\b(?:we|our|team)\b", situation.said.text)
    if query == Query(Subject.DECISIONS, words=query.words) and is_about_the_team:
        asked = DecisionQuery(words=(query.words or "")[:LONGEST_QUERY])
        decisions = await find_decisions(situation.core, situation.actor, asked)
        if decisions.has_shared or decisions.check_failed:
            return [Look(lambda _: decisions)]
    ranked = await ranked_for(situation.core, situation.actor, query)
    return [Look(lambda ctx: select_items(ctx, query, ranked))]


async def _closing(situation: Situation, wish: Finish | Drop, sure: bool) -> Plan:
    meant = await find_meant(situation, wish.target)
    as_task = await _as_dated_task(situation) if wish.target.words else None
    if not (meant.items or meant.doubts):
        if as_task:
            return [Propose((as_task,))]
        if not sure:
            return await _unrecognised(situation)
    is_all = wish.target.scope is Scope.EVERYTHING
    # "We shipped it on Postgres" shares words with a decision, and does not end it.
    is_a_decision = bool(wish.target.words) and any(item.kind == Kind.DECISION for item in meant.items)
    return _changing(
        meant,
        lambda item: (changing.done if isinstance(wish, Finish) else changing.drop).on(
            OneItem(item=Pin.of(item))
        ),
        sure and not (is_all or is_a_decision or (as_task and isinstance(wish, Finish))),
    )


async def _as_dated_task(situation: Situation) -> Choice | None:
    """ "Close the deal by friday" and "cancel the gym tomorrow" are things to do."""
    reader = situation.reader
    items = (await situation.parse(read_tasks, situation.said.text, reader)).items
    first = items[0]
    is_ahead = first.when and first.when.at.astimezone(reader.zone).date() > reader.today
    if not (is_ahead and first.text.lower().partition(" ")[0] in VERBS):
        return None
    return tuple(map(call_to_file, items))


async def _moving(situation: Situation, move: Move, sure: bool) -> Plan:
    has_time = bool(move.when or move.by)
    is_usual_snooze = move.snooze and not (has_time or move.when_problem)
    before = move.when.at if move.when else _midnight(situation) if is_usual_snooze else None
    meant = await find_meant(situation, move.target, before)
    if move.target.scope is Scope.EVERYTHING and not move.snooze:
        meant.items = [item for item in meant.items if item.kind in TASKS and item.due_at]
        if before:
            meant.items = [item for item in meant.items if item.due_at and item.due_at < before]
    elif move.target.scope is Scope.EVERYTHING:
        meant.items = [item for item in meant.items if item.kind != Kind.QUESTION]

    def call(item: FrozenItem) -> ActionCall:
        if move.snooze:
            return changing.snooze.on(changing.Snooze(item=Pin(item.id), when=move.when))
        return changing.reschedule.on(changing.Reschedule(item=Pin(item.id), when=move.when, by=move.by))

    if not (meant.items or meant.doubts):
        if move.when and move.target.words:
            new = StatedItem(StatedKind.PROMISE, as_title(" and ".join(move.target.words)), move.when)
            return [Propose(((call_to_file(new),),), " ".join(meant.problems))]
        if not sure:
            return await _unrecognised(situation)
    if has_time or is_usual_snooze or not meant.items:
        return _changing(meant, call, sure) or [Remark("Nothing on your list needs that.")]
    return [ask_when([*map(call, meant.items)], move.when_problem, meant.items)]


async def _renaming(situation: Situation, wish: Rename) -> Plan:
    meant = await find_meant(situation, wish.target)
    if wish.target.words and not (meant.items or meant.doubts):
        task = StatedItem(StatedKind.PROMISE, as_title(situation.said.text))
        return [Propose(((call_to_file(task),),), " ".join(meant.problems))]
    # "Rename the repo to core" may be a task that only shares a word with an item.
    sure = len(meant.items) == 1 and not wish.target.words
    return _changing(
        meant, lambda item: changing.edit.on(changing.Edit(item=Pin(item.id), text=wish.title)), sure
    )


def _changing(meant: Meant, call: Callable[[FrozenItem], ActionCall], sure: bool) -> Plan:
    plan = do_or_offer([*map(call, meant.items)], sure)
    for doubt in filter(None, meant.doubts):
        plan.append(Propose(tuple((call(item),) for item in doubt), WHICH if doubt[1:] else ""))
    return [*plan, *map(Problem, meant.problems)]


async def _undoing(situation: Situation, sure: bool) -> Plan:
    """ "Never mind" takes back only a change that has just been shown."""
    said = situation.said
    if numbers := ids_in(_SAYS_UNDO.sub("", said.text).strip()):
        meant = await find_meant(situation, Target(ids=numbers))
        return _changing(meant, lambda item: changing.undo.on(changing.LastChange(item=Pin(item.id))), sure)
    if (
        said.thread_ts
        and situation.focus.place != said.place
        and len(shown := await shown_items(situation)) == 1
    ):
        return do_or_offer([changing.undo.on(changing.LastChange(item=Pin(shown[0].id)))], sure)
    return do_or_offer(
        [changing.undo.on(changing.LastChange())],
        sure and (situation.focus.is_a_change or bool(_SAYS_UNDO.search(said.text))),
    )


def going_away(situation: Situation, away: Away, sure: bool) -> Plan:
    reader = situation.reader
    if away.when_problem or (away.ends is None and not re.match(r"(?i)\W*pause\b", situation.said.text)):
        question = away.when_problem or "Until when? Say “today”, “through friday” or “jan 20 to jan 22”."
        return [Ask(question, Awaited(days_away=True))]
    if away.ends is None:
        return do_or_offer([pause.on(Pause())], sure)
    starts, ends = away.starts.astimezone(reader.zone), away.ends.astimezone(reader.zone)
    has_begun = starts <= reader.now
    if has_begun and ends.time() != time():
        return do_or_offer([pause.on(Pause(until=When(away.ends, True, True, fixed=False)))], sure)
    days = take_time_off.on(
        TimeOff(days=Period(starts.date(), (ends - timedelta.resolution).date(), away.skipped))
    )
    if not away.is_half_day and ends.time() == time() and (has_begun or starts.time() == time()):
        return do_or_offer([days], sure)
    return do_or_offer([take_time_off.on(TimeOff(days=(away.starts, away.ends)))], sure)


async def _setting_hours(situation: Situation, wish: HoursChange, sure: bool) -> Plan:
    if wish == HoursChange():
        return [Look(preferences)]
    held = await situation.core.hyperactive.look(situation.actor, preferences)
    work_hours = wish.work_hours or _with_ends(held.work_hours or "00:00-23:59", wish.starts, wish.ends)
    quiet_hours = wish.quiet_hours or _with_ends(
        held.quiet_hours or USUAL_QUIET_HOURS, wish.quiet_starts, wish.quiet_ends
    )
    call = OwnHours(
        work_hours=work_hours,
        work_days=wish.work_days or "",
        quiet_hours="off" if wish.quiet_hours == "" else quiet_hours,
    )
    return do_or_offer([set_hours.on(call)], sure)


def _with_ends(hours: str, starts: str | None, ends: str | None) -> str:
    """Empty if neither end is to change."""
    window = read_window(hours) if starts or ends else None
    if window is None:
        return ""
    opens, closes = (f"{offset.seconds // 3600:02}:{offset.seconds // 60 % 60:02}" for offset in window)
    return f"{starts or opens}-{ends or closes}"


async def _unrecognised(situation: Situation) -> Plan:
    """A forward that comes alone may be meant for the list. In an item's thread, any words may be a note."""
    said = situation.said
    if not said.text:
        above = await said.read_above()
        return do_or_offer([call_to_file(above.stated, above.link)], False) if above.stated else [Chat()]
    shown = await shown_items(situation) if said.thread_ts and said.is_private else []
    if len(shown) == 1 and shown[0].kind in (*TASKS, Kind.GOAL) and not said.text.endswith("?"):
        return do_or_offer(
            [changing.note.on(changing.Note(item=Pin(shown[0].id), text=said.text))], sure=False
        )
    return [Chat()]


def _midnight(situation: Situation) -> datetime:
    return datetime.combine(situation.reader.today + DAY, time(), situation.reader.zone)
