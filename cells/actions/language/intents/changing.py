"""Finishing, dropping, moving, rewording and taking back."""

from contextlib import suppress
from datetime import timedelta

from cells.actions.declaration import ActionCall
from cells.actions.inputs import OneItem
from cells.actions.items import changing
from cells.actions.items.filing import NewPromise, file_promise
from cells.actions.language.batches import one_batch
from cells.actions.language.intents.filing import as_a_task
from cells.actions.language.people import as_mention
from cells.actions.language.plans import Plan, Propose, offer
from cells.actions.language.targets import (
    MANY,
    MOST_OFFERED,
    NOTHING_FITS,
    TASKS,
    Meant,
    find_meant,
    first_items,
    for_items,
    goal_of,
    likeliest_for,
    shown_items,
)
from cells.actions.language.wishes import Wish, intent
from cells.actions.replies import Choice, Remark
from cells.actions.running import ask_when
from cells.actions.shared import requests
from cells.actions.shared.delegating import NewComment, call_off, write
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import open_goals
from cells.hyperactive.items.lookup import Pin, Ref
from cells.hyperactive.items.rescheduling import new_time
from cells.hyperactive.language.picking import pick_item
from cells.hyperactive.language.queries import Query, Subject
from cells.hyperactive.language.references import numbers_in
from cells.hyperactive.language.stated import horizon_in
from cells.hyperactive.language.words import as_person, as_title, opens_with_verb, replaced
from cells.hyperactive.lists.selection import AnyRow, matching_rows
from cells.hyperactive.vocabulary import ChangeKind, Horizon, Kind, Status, Timing
from cells.hyperactive.when import UnreadableWhen, When
from cells.hyperactive.when.spans import read_length, read_span
from cells.kit.errors import Refusal
from storage.tables.hyperactive import FrozenItem, Item

_NOTING = (
    "note",
    "notes",
    "jot",
    "comment",
    "add",
    "append",
    "attach",
    "log",
    "record",
    "update",
    "progress",
)
_SNOOZABLE = tuple(kind for kind in Kind if kind not in (Kind.QUESTION, Kind.REVIEW))


def _is_in_words(wish: Wish) -> bool:
    return any(not numbers_in(span.text) for span in wish.spans("item"))


@intent("done", "drop")
async def closing(wish: Wish) -> Plan:
    action = changing.done if wish.action == "done" else changing.drop
    wish.take("reason")
    picks_by_day = not wish.has("item") and (wish.action == "drop" or wish.has("all", "state"))
    meant = await find_meant(wish, days=wish.days() if picks_by_day else None)
    if wish.action == "done" or all(_is_due_then(wish, item) for item in meant.items):
        wish.take("time", "repeat")
    if not meant and _is_in_words(wish) and opens_with_verb(wish.text) and wish.when_or_problem()[0]:
        return as_a_task(wish, " ".join(meant.problems))
    if wish.action == "drop" and (batch := one_batch(meant)):
        return [call_off.on(OneItem(item=Pin(batch.id)))]
    # "We shipped it on Postgres" shares words with a decision, and does not end it.
    is_a_decision = _is_in_words(wish) and any(item.kind == Kind.DECISION for item in meant.items)
    is_a_question = wish.action == "done" and wish.text.endswith("?") and not wish.says("can", "could")
    wish.is_doubted |= meant.is_sweeping or is_a_decision or is_a_question
    wish.is_doubted |= wish.has("all") and not wish.has("state") and len(meant.items) > 2

    def steps(item: FrozenItem) -> Choice:
        pin = Pin(item.id)  # With no revision, since the first step changes it.
        if _awaits_acceptance(item) and wish.action == "done":
            return requests.accept.on(requests.Acceptance(item=pin)), action.on(OneItem(item=pin))
        if _awaits_acceptance(item) and wish.has("reason"):
            return write.on(NewComment(item=pin, text=wish.text)), action.on(OneItem(item=pin))
        return (action.on(OneItem(item=Pin.of(item))),)

    return meant.plan_in_steps(steps)


def _awaits_acceptance(item: FrozenItem) -> bool:
    return item.kind == Kind.CARD and item.is_request and item.status == Status.OPEN


def _is_due_then(wish: Wish, item: FrozenItem) -> bool:
    """Of a repeat, "cancel it tomorrow" may mean that one day."""
    if wish.has("repeat") or not wish.has("time"):
        return bool(item.repeat)
    taken = set(wish.taken)
    try:
        days = wish.days()
    except UnreadableWhen:
        return False
    finally:
        wish.taken = taken
    return bool(
        days and item.due_at and not item.repeat and item.due_at.astimezone(wish.reader.zone).date() in days
    )


@intent("reschedule", "snooze")
async def moving(wish: Wish) -> Plan:
    wish.take("reason")
    is_a_snooze, when, by, problem = wish.action == "snooze", None, None, None
    warning = None if is_a_snooze else wish.warning()
    try:
        when, by = _new_time_or_shift(wish)
    except UnreadableWhen as error:
        problem = str(error)
    is_many = wish.has("all", "state") or wish.says(*MANY)
    days = wish.days("old_time") if is_many and not wish.has("item") else None
    meant = await find_meant(wish, _SNOOZABLE if is_a_snooze and wish.has("all") else (), days=days)
    if meant.is_sweeping:
        meant.items = [item for item in meant.items if _comes_before(wish, item, when, is_a_snooze)]
    if not wish.has("item") and len(meant.items) == 1:
        _check_old_time(wish, meant.items[0])
    wish.take("old_time")
    # "The cutoff is now noon" is about what was decided, and not about when to revisit that.
    wish.is_doubted |= _is_in_words(wish) and any(item.kind == Kind.DECISION for item in meant.items)
    if not meant and when and _is_in_words(wish) and not is_a_snooze:
        title = as_title(" and ".join(wish.take("item")))
        wish.is_doubted = True
        return offer([file_promise.on(NewPromise(text=title, due=when))], " ".join(meant.problems))

    def call(item: FrozenItem) -> ActionCall:
        if is_a_snooze:
            return changing.snooze.on(changing.Snooze(item=Pin(item.id), when=when))
        if when and _awaits_acceptance(item):
            return requests.accept.on(requests.Acceptance(item=Pin(item.id), due=when))
        moved = changing.Reschedule(item=Pin(item.id), when=when, by=by, warning=warning)
        return changing.reschedule.on(moved)

    is_complete = not problem and (when or by or warning is not None or is_a_snooze)
    if is_complete or not meant.items:
        return meant.plan(call) or [Remark(NOTHING_FITS)]
    return [ask_when([*map(call, meant.items)], problem, meant.items)]


def _new_time_or_shift(wish: Wish) -> tuple[When | None, timedelta | None]:
    said, is_a_snooze = " ".join(wish.take("time")), wish.action == "snooze"
    if is_a_snooze and said.lower().removeprefix("for ") in ("today", "the day", "the rest of the day"):
        return wish.reader.read("tomorrow"), None
    if said.lower() == "next" and (old := wish.spans("old_time")):  # "Not this week, move it to next".
        return read_span(wish.reader, f"next {old[0].text.split()[-1]}"), None
    length = read_length(said) if said and not wish.has("repeat") else None
    if length is None:
        return wish.when(), None
    if is_a_snooze:
        return When(wish.reader.now + abs(length), has_time=True, has_day=False, fixed=True), None
    return None, -abs(length) if wish.says("up", "forward", "pull", "earlier") else length


def _comes_before(wish: Wish, item: FrozenItem, when: When | None, is_a_snooze: bool) -> bool:
    """ "Everything" brings nothing forward."""
    if not is_a_snooze:
        return item.kind in TASKS and bool(item.due_at and (when is None or item.due_at < when.at))
    midnight = wish.reader.now.astimezone(wish.reader.zone).replace(hour=0, minute=0) + timedelta(days=1)
    before = when.at if when else midnight
    return not item.paused and any(at and at < before for at in (item.due_at, item.next_at))


def _check_old_time(wish: Wish, item: FrozenItem) -> None:
    """In "5 not 4", if 4 is not the item's time, it may be an item's number."""
    said = wish.words("old_time")
    if said.isdigit():
        was = read_span(wish.reader, said)
        as_it_is = new_time(item.due_at, item.due_timing == Timing.NAMED_TIME, wish.reader, was)
        wish.is_doubted |= not (wish.situation.focus.is_a_change and as_it_is and as_it_is.at == item.due_at)


@intent("note")
async def noting(wish: Wish) -> Plan:
    """A failed try, or news of an item, makes sense only with all of its words."""
    is_dictated = wish.has("value") and wish.says(*_NOTING)
    if wish.says(*_NOTING) and not is_dictated:
        raise Refusal("What should the note say? Try “note on the lease: they want two years”.")
    text = as_title(wish.words("value") if is_dictated else wish.text)
    if not is_dictated:
        wish.take("value", "time", "reason", "unread", "state", "horizon")
    is_pointed_at = wish.has("item", "goal") or wish.says("it", "that", "this")
    meant = await find_meant(wish) if is_pointed_at or is_dictated else Meant()
    if not (meant or is_dictated):
        meant = await likeliest_for(wish, text) or meant
    if [item.status for item in meant.items] == [Status.DONE] and not is_dictated:  # "#1 is not done yet".
        return offer([changing.reopen.on(OneItem(item=Pin.of(meant.items[0])))])
    return meant.plan(lambda item: changing.note.on(changing.Note(item=Pin(item.id), text=text)))


@intent("edit")
async def editing(wish: Wish) -> Plan:
    wrong, words, horizon = wish.words("exception"), wish.words("value"), horizon_in(wish.words("horizon"))
    name = as_person(wish.words("person"))
    if not (words or name or horizon):
        raise Refusal("What should it say? Try “rename it to order a tablet”.")
    to = await as_mention(wish, name) if name else None
    meant = await find_meant(wish, by_person=False, has_exceptions=False)
    if not meant and _is_in_words(wish) and (opens_with_verb(wish.text) or wish.says("rename")):
        return as_a_task(wish, " ".join(meant.problems))
    # "Rename the repo to core" may be a task that only shares a word with an item.
    wish.is_doubted |= bool(_is_in_words(wish) or wrong or name or meant.items[1:])

    def call(item: FrozenItem) -> ActionCall:
        old = wrong or (item.to_whom if name else "")
        if not old and words.isdigit():  # "Make it 6", of "Run 10 interviews".
            old = next((word for word in item.text.split() if word.isdigit()), "")
        text = replaced(item.text, old, words or name) if old else None
        if wrong and not (text or name):
            raise Refusal(f"#{item.number} doesn't say “{wrong[:80]}”.")
        is_owed = item.kind in (Kind.PROMISE, Kind.WAIT) and (item.to_whom or not text)
        return changing.edit.on(
            changing.Edit(
                item=Pin(item.id),
                text=text or as_title(words) or None,
                to=to if is_owed else None,
                horizon=Horizon(horizon) if horizon else None,
            )
        )

    return meant.plan(call)


@intent("move")
async def regrouping(wish: Wish) -> Plan:
    """If the words fit no goal, the person picks one."""

    def call(item: FrozenItem, goal: Ref | None) -> ActionCall:
        return changing.move.on(changing.GoalChange(item=Pin(item.id), goal=goal))

    with suppress(Refusal):
        if wish.has("goal"):
            goal = await goal_of(wish)
            return await for_items(wish, lambda item: call(item, goal))
    meant, goals = await find_meant(wish), await wish.look(open_goals, MOST_OFFERED)
    if not (goals and meant.items):
        raise Refusal("Under which goal? Try “move it under the hiring goal”.")
    wish.is_doubted = True
    choices = tuple(tuple(call(item, goal.number) for item in meant.items) for goal in goals)
    return [Propose(choices, "Under which goal?")]


@intent("undo")
async def undoing(wish: Wish) -> Plan:
    """ "Never mind" takes back only a change that has just been shown."""
    situation, says_undo = wish.situation, wish.says("undo", "revert")
    wish.take("reason")
    if wish.has("item") and says_undo and not _is_in_words(wish):
        return await for_items(wish, lambda item: changing.undo.on(changing.LastChange(item=Pin(item.id))))
    if wish.has("item"):
        return await _reopening(wish, says_undo)
    is_in_an_older_thread = wish.said.thread_ts and situation.focus.place != wish.said.place
    if is_in_an_older_thread and len(shown := await shown_items(situation)) == 1:
        return [changing.undo.on(changing.LastChange(item=Pin(shown[0].id)))]
    wish.is_doubted |= not (situation.focus.is_a_change or says_undo)
    return [changing.undo.on(changing.LastChange())]


async def _reopening(wish: Wish, says_undo: bool) -> Plan:
    said, closed = wish.words("item"), await wish.look(_just_closed)
    if numbers := numbers_in(said):
        fitting = [row.id for row in closed if row.number in numbers]
    else:
        fitting = [*(await pick_item(said, {row.id: row.text for row in closed}, None)).keys]
    if fitting:
        return Meant(doubts=[await first_items(wish, fitting)], is_cut=len(fitting) > MOST_OFFERED).plan(
            lambda item: changing.reopen.on(OneItem(item=Pin.of(item)))
        )
    meant = await find_meant(wish)
    if meant.items and not (says_undo or wish.says("mean", "back", "mistake", "accident")):
        return [
            Remark(f"#{item.number} is still open.") for item in meant.items if item.status == Status.OPEN
        ]
    wish.is_doubted = True
    return meant.plan(lambda item: changing.undo.on(changing.LastChange(item=Pin(item.id))))


def _just_closed(ctx: PersonContext) -> list[AnyRow]:
    """Those whose last change was to finish or drop them."""
    closings = (ChangeKind.DONE, ChangeKind.DONE_LATE, ChangeKind.DROPPED)
    return [
        row
        for subject in (Subject.DONE, Subject.DROPPED)
        for row in matching_rows(ctx, Query(subject), Item.number, Item.last_action)
        if row.last_action in closings
    ]
