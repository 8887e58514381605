"""Which of a person's items a clause means."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice

from cells.actions.declaration import ActionCall
from cells.actions.language.people import as_mention
from cells.actions.language.plans import Plan, Propose, Situation, offer
from cells.actions.language.wishes import Wish
from cells.actions.replies import Choice, Problem
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.lookup import NAMES_OF_LOOSE_ENDS, Pin, Ref, find
from cells.hyperactive.language.picking import pick_item
from cells.hyperactive.language.queries import Query, Subject
from cells.hyperactive.language.references import numbers_in, place_in
from cells.hyperactive.language.words import words_of
from cells.hyperactive.lists.focus import reminded_of
from cells.hyperactive.lists.selection import matching_rows, own_items
from cells.hyperactive.vocabulary import Kind, Status, noun_of
from cells.hyperactive.when import Period
from cells.kit.errors import Refusal
from storage.tables.hyperactive import FrozenItem, Item

MOST_AT_ONCE = 100
MOST_OFFERED = 5
MOST_OFFERED_FOR_WORDS = 4
TASKS = (Kind.PROMISE, Kind.FOLLOW_UP)
WHICH = "Which one do you mean? Tap it, or tell me its number."
MORE_FIT = "More fit than I can show."
NOTHING_FITS = "Nothing on your list needs that."
_FEW = frozenset({Kind.GOAL, Kind.CARD, Kind.REQUEST, Kind.QUESTION})
_THOSE_SHOWN = frozenset({"both", "them", "those", "these", "rest"})
_ALL_PEOPLE = frozenset({"everyone", "everybody"})
_LATE = frozenset({"overdue", "late", "past", "behind", "slipped", "slipping", "slip"})
MANY = ("stuff", "things", "tasks", "items", "reminders", "todos", "ones", "list")


@dataclass(slots=True)
class Meant:
    items: list[FrozenItem] = field(default_factory=list)
    """Those that are meant beyond doubt."""
    doubts: list[list[FrozenItem]] = field(default_factory=list)
    """For each other item that was meant, those that it could be."""
    problems: list[str] = field(default_factory=list)
    is_sweeping: bool = False
    """They were not named one by one, as in "everything"."""
    is_cut: bool = False
    """More items fit than `doubts` hold."""

    def __bool__(self) -> bool:
        return bool(self.items or self.doubts)

    def plan(self, call: Callable[[FrozenItem], ActionCall]) -> Plan:
        return self.plan_in_steps(lambda item: (call(item),))

    def plan_in_steps(self, steps: Callable[[FrozenItem], Choice]) -> Plan:
        """If an item takes several calls, they are all offered, so that none is made without the rest."""
        which = f"{MORE_FIT} {WHICH}" if self.is_cut else WHICH
        choices = [Propose(tuple(map(steps, doubt)), which if doubt[1:] else "") for doubt in self.doubts]
        calls = [call for item in self.items for call in steps(item)]
        sure = offer(calls) if len(calls) > len(self.items) else calls
        return [*sure, *choices, *map(Problem, self.problems)]


async def for_items(
    wish: Wish,
    call: Callable[[FrozenItem], ActionCall],
    kinds: Sequence[Kind] = (),
    *,
    by_person: bool = True,
) -> Plan:
    return (await find_meant(wish, kinds, by_person=by_person)).plan(call)


async def find_meant(
    wish: Wish,
    kinds: Sequence[Kind] = (),
    *,
    by_person: bool = True,
    days: Period | None = None,
    has_exceptions: bool = True,
) -> Meant:
    """Of those `kinds`, unless one is named by its number. `days` narrow "everything"."""
    phrases = wish.take("item")
    if not phrases and (labels := {"goal", "horizon"} - wish.taken) and wish.has(*labels):
        phrases, kinds = wish.take(*labels), (Kind.GOAL,)
    people = wish.take("person") if by_person else []
    person = await as_mention(wish, people[0]) if people else None
    is_many = wish.has("all", "state") or (days is not None and wish.says(*MANY))
    if phrases:
        nameable = await wish.look(_nameable, kinds, person)
        meant = await _by_phrases(wish, phrases, nameable, means_all=_says_all_of(wish))
        if not (meant or phrases[1:] or numbers_in(phrases[0])):
            meant = await _second_guess(wish, kinds, nameable) or meant
        if wish.has("all") and meant.doubts:  # "All the budget ones".
            wish.take("all")
            every = {item.id: item for items in (meant.items, *meant.doubts) for item in items}
            meant = Meant([*every.values()], [], meant.problems, True)
        # Words that fit nothing may be the rest of the name, so that another item is meant.
        wish.is_doubted |= bool(meant.items and meant.problems and not all(map(numbers_in, phrases)))
    elif is_many:
        meant = await _all_of_them(wish, kinds, person, days)
    elif person or days:
        fitting = await wish.look(_nameable, kinds, person, days)
        meant = await _in_context(wish, kinds, fitting, is_narrowed=True)
    else:
        meant = await _in_context(wish, kinds, await wish.look(_nameable, kinds))
    if has_exceptions and wish.has("exception") and meant.items:
        meant = await _less_exceptions(wish, meant)
    if len(meant.items) > MOST_AT_ONCE:
        cause = f"That is {len(meant.items):,} items, and I change at most {MOST_AT_ONCE} at once."
        return Meant(problems=[cause])
    wish.item_ids += [item.id for item in meant.items]
    return meant


def _says_all_of(wish: Wish) -> bool:
    """As in "all the budget ones". In "the budget, for everyone" it is all of the people."""
    spans = wish.spans("all", "item")
    return wish.has("all") and spans[0].label == "all" and spans[0].text.lower() not in _ALL_PEOPLE


async def goal_of(wish: Wish) -> Ref | None:
    """The goal that an item is to go under. Of several that fit, the likeliest is only offered."""
    said = wish.words("goal")
    if not said or said.lower() in NAMES_OF_LOOSE_ENDS:
        return None
    goals = await wish.look(_nameable, (Kind.GOAL,))
    is_a_pointer = words_of(said)[0] in ("that", "it", "this", "same")
    meant = await (
        _in_context(wish, (Kind.GOAL,), goals) if is_a_pointer else _by_phrases(wish, [said], goals)
    )
    if not meant:
        raise Refusal(f"You have no open goal that fits “{said[:80]}”.")
    wish.is_doubted |= not meant.items
    goal = (meant.items or meant.doubts[0])[0]
    return goal.number if goal.kind == Kind.GOAL else Pin(goal.id)


async def likeliest_for(wish: Wish, news: str) -> Meant:
    """The items that some news may be about: by its words, or else the one shown and the goals."""
    nameable = await wish.look(_nameable, ())
    by_words = await _by_phrases(wish, [news.replace("#", "")], nameable)
    shown = [item for item in await shown_items(wish.situation) if item.id in nameable][:1]
    goals = [
        item
        for item in await first_items(wish, await wish.look(_nameable, (Kind.GOAL,)))
        if item not in shown
    ]
    likeliest = [*by_words.items, *(item for doubt in by_words.doubts for item in doubt)] or [*goals, *shown]
    return Meant(doubts=[likeliest[:MOST_OFFERED]] if likeliest else [])


async def items_titled(wish: Wish, words: str, kinds: Sequence[Kind]) -> list[FrozenItem]:
    """The one that the words name beyond doubt, if there is one."""
    return (await _by_phrases(wish, [words], await wish.look(_nameable, kinds), needs_a_word=True)).items[:1]


async def shown_items(situation: Situation) -> list[FrozenItem]:
    """In a thread, those that it is about. Elsewhere, those last shown."""
    said, ids = situation.said, situation.focus.item_ids
    if said.thread_ts and not (ids and situation.focus.place == said.place):
        ids = await situation.look(reminded_of, said.thread_ts)
        if said.is_private and not ids:
            with suppress(Refusal):  # Then it is about no item, and the person is asked.
                ids = (await said.read_above()).item_ids
    return await situation.look(_with_ids, ids) if ids else []


async def _by_phrases(
    wish: Wish,
    phrases: Sequence[str],
    nameable: Mapping[int, str],
    *,
    means_all: bool = False,
    needs_a_word: bool = False,
) -> Meant:
    """With `means_all`, a doubt holds every item that fits, and not only as many as can be offered."""
    shown = await shown_items(wish.situation)
    shown_ids = {item.id for item in shown}
    were_shown = {item_id: title for item_id, title in nameable.items() if item_id in shown_ids}
    titles = {**were_shown, **nameable}
    meant, in_a_thread = Meant(), bool(wish.said.thread_ts)
    for phrase in phrases:
        if numbers := numbers_in(phrase):
            wish.is_doubted |= any(
                word.lstrip("#").startswith("-") for word in wish.text.split() if word.endswith(phrase)
            )
            await wish.look(_add_by_numbers, meant, numbers[: MOST_AT_ONCE + 1])
        elif (place := place_in(phrase)) is not None:
            if -len(shown) <= place < len(shown):
                meant.items.append(shown[place])
            elif titles:
                meant.doubts.append(await first_items(wish, titles))
        else:
            picked = await pick_item(phrase, titles, wish.core.embedded, needs_a_word=needs_a_word)
            if means_all and picked.fitting[1:]:
                meant.doubts.append(await wish.look(_with_ids, picked.fitting))
                continue
            could_be = await first_items(wish, picked.keys[:MOST_OFFERED_FOR_WORDS])
            in_thread = [item for item in could_be if in_a_thread and item.id in shown_ids]
            if picked.sure or len(in_thread) == 1:
                meant.items += in_thread or could_be
            elif could_be:
                meant.doubts.append(could_be)
                meant.is_cut |= len(picked.keys) > len(could_be)
            else:
                meant.problems.append(f"I can't find “{phrase[:80]}” among your open items.")
    meant.items = list({item.id: item for item in meant.items}.values())
    # "The budget and forecast" may be the title of one item.
    if not means_all:
        meant.doubts = [doubt for doubt in meant.doubts if not any(item in meant.items for item in doubt)]
    if not meant and in_a_thread and were_shown and not any(map(numbers_in, phrases)):
        return Meant(doubts=[await first_items(wish, were_shown)])
    return meant


async def _second_guess(wish: Wish, kinds: Sequence[Kind], nameable: Mapping[int, str]) -> Meant:
    """For words that fit nothing. The span may have ended early, and of some kinds a person has few."""
    rest = [wish.message[span.start : wish.tagged.end].partition(",")[0] for span in wish.spans("item")]
    picked = await pick_item(rest[0], nameable, None) if rest else None
    likeliest = (picked and picked.keys) or (nameable if kinds and _FEW.issuperset(kinds) else ())
    return Meant(doubts=[await first_items(wish, likeliest)] if likeliest else [])


async def _all_of_them(wish: Wish, kinds: Sequence[Kind], person: str | None, days: Period | None) -> Meant:
    is_late = not _LATE.isdisjoint(words_of(" ".join(span.text for span in wish.spans("state"))))
    if is_late:
        wish.take("state")
    said = words_of(" ".join(wish.take("all")))
    if not (is_late or days) and (_THOSE_SHOWN.intersection(said) or wish.says(*_THOSE_SHOWN)):
        earlier = set(wish.before.item_ids) if wish.before else set()
        shown = await shown_items(wish.situation)
        if those := [item for item in shown if item.status == Status.OPEN and item.id not in earlier]:
            return Meant(those, is_sweeping="rest" in said)
    subject = Subject.OVERDUE if is_late else Subject.OPEN
    items = await wish.look(
        _with_ids, tuple(await wish.look(_nameable, kinds or TASKS, person, days, subject))
    )
    if wish.before:
        items = [item for item in items if item.id not in wish.before.item_ids]
    nothing = "Nothing is overdue." if is_late else NOTHING_FITS
    return Meant(items, problems=[] if items else [nothing], is_sweeping=not (is_late or days))


async def _in_context(
    wish: Wish, kinds: Sequence[Kind], fitting: Mapping[int, str], *, is_narrowed: bool = False
) -> Meant:
    """ "It" is the item of the clause before, or the one last shown."""
    if wish.before and wish.before.item_ids and not is_narrowed:
        return Meant(await wish.look(_with_ids, tuple(wish.before.item_ids)))
    if wish.before and wish.before.has("item", "title") and not is_narrowed:
        wish.is_doubted = True
    shown = await shown_items(wish.situation)
    wish.is_doubted |= _may_name_another(wish, fitting, shown)
    still_open = [
        item
        for item in shown
        if item.id in fitting or (item.status == Status.OPEN and not (kinds or is_narrowed))
    ]
    if len(still_open) == 1 or (still_open and wish.says(*_THOSE_SHOWN)):
        return Meant(still_open)
    if len(shown) == 1 and not (kinds or is_narrowed):
        return Meant(shown)  # The change says that it is closed.
    if likeliest := still_open or await first_items(wish, fitting):
        return Meant(doubts=[likeliest[:MOST_OFFERED]], is_cut=len(still_open or fitting) > MOST_OFFERED)
    if is_narrowed:
        return Meant(problems=["Nothing that is open fits that."])
    return Meant(problems=[f"You have no open {noun_of(kinds[0])}." if kinds else "Nothing is open."])


def _may_name_another(wish: Wish, nameable: Mapping[int, str], shown: Sequence[FrozenItem]) -> bool:
    """Whether it ends, outside every span, in a number or in a word of an item that was not shown."""
    words = words_of(wish.without(*(span.label for span in wish.tagged.spans)))
    if not words[1:] or words[-1] in ("that", "this", "them", "with", "until"):
        return False
    shown_ids, last = {item.id for item in shown}, words[-1]
    others = (title for item_id, title in nameable.items() if item_id not in shown_ids)
    return last.isdigit() or (len(last) > 3 and any(last in title.lower() for title in others))


async def _less_exceptions(wish: Wish, meant: Meant) -> Meant:
    """If an exception can't be placed, nothing is changed."""
    spared = await _by_phrases(wish, wish.take("exception"), await wish.look(_nameable, ()), means_all=True)
    if spared.problems:
        return Meant(problems=[*spared.problems, "So I changed nothing."])
    wish.is_doubted |= bool(spared.doubts)
    spared_ids = {item.id for items in (spared.items, *spared.doubts) for item in items}
    meant.items = [item for item in meant.items if item.id not in spared_ids]
    meant.problems += [] if meant.items else [NOTHING_FITS]
    return meant


async def first_items(wish: Wish, ids: Iterable[int]) -> list[FrozenItem]:
    """As many of these items as can be offered."""
    first = tuple(islice(ids, MOST_OFFERED))
    return await wish.look(_with_ids, first) if first else []


def _period_of(ctx: PersonContext, horizon: str, created_at: datetime) -> str:
    """A goal is also "today's", or that of its week or month."""
    month = f"{created_at.astimezone(ctx.person.zone):%B}"
    return {"day": "today", "month": f"month {month}"}.get(horizon, horizon)


def _nameable(
    ctx: PersonContext,
    kinds: Sequence[Kind],
    person: str | None = None,
    days: Period | None = None,
    subject: Subject = Subject.OPEN,
) -> dict[int, str]:
    """What each is known as, by id. A follow-up that bears its goal's title is reached through the goal."""
    goal_rows = matching_rows(ctx, Query(Subject.GOALS), Item.horizon, Item.created_at)
    goals = {goal.id: goal.text for goal in goal_rows}
    periods = {goal.id: _period_of(ctx, goal.horizon, goal.created_at) for goal in goal_rows if goal.horizon}
    rows = matching_rows(ctx, Query(subject, days, person), Item.kind, Item.goal_id)
    return {
        item_id: f"{text} {periods.get(item_id, to_whom)}".rstrip()
        for item_id, text, to_whom, _, kind, goal_id in rows
        if (not kinds or kind in kinds) and goals.get(goal_id) != text
    }


def _with_ids(ctx: PersonContext, ids: tuple[int, ...]) -> list[FrozenItem]:
    return [item.frozen() for item in own_items(ctx, ids) if item.kind != Kind.REVIEW]


def _add_by_numbers(ctx: PersonContext, meant: Meant, numbers: tuple[int, ...]) -> None:
    for number in numbers:
        try:
            meant.items.append(find(ctx, number).frozen())
        except Refusal as refusal:
            meant.problems.append(str(refusal))
