"""Questions about a person's own items."""

from dataclasses import replace
from datetime import timedelta

from cells.actions.inputs import Nothing, OneItem
from cells.actions.language.batches import one_batch
from cells.actions.language.people import as_mention
from cells.actions.language.plans import Do, Look, Plan
from cells.actions.language.targets import find_meant
from cells.actions.language.wishes import Wish, intent
from cells.actions.lists import finding, looking
from cells.actions.people.preferences import OwnHours, set_hours
from cells.actions.replies import Outcome, Problem
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.language.queries import Query, Subject
from cells.hyperactive.language.references import numbers_in
from cells.hyperactive.language.words import as_person, words_of
from cells.hyperactive.lists.overview import overview
from cells.hyperactive.lists.selection import select_items, select_under
from cells.hyperactive.people.preferences import preferences
from cells.hyperactive.vocabulary import Kind
from cells.hyperactive.when import Period

# By how a word of the span starts. The first that fits wins.
_SUBJECTS = {
    Subject.OVERDUE: ("overdue", "late", "behind", "slip", "past", "miss"),
    Subject.DONE: ("done", "finish", "complet", "clos", "knock", "ship", "accomplish"),
    Subject.DROPPED: ("dropped", "cancel", "delet"),
    Subject.SNOOZED: ("snooz",),
    Subject.STARRED: ("star",),
    Subject.REPEATING: ("recur", "repeat"),
    Subject.WAITING: ("wait", "block", "delegat", "assign", "hand", "asked", "sent", "send", "made", "make"),
    Subject.PROMISES: ("promis", "owe", "commit"),
    Subject.GOALS: ("goal",),
    Subject.DECISIONS: ("decision",),
    Subject.CARDS: ("card", "question", "answer", "decide"),
    Subject.REQUESTS: ("request", "ask"),
    Subject.CHECK_INS: ("follow", "check"),
}
_ANY = frozenset({"open", "still", "pending", "unanswered", "outstanding", "reminder", "reminders", "tasks"})

_OWN = ("i", "me", "my", "list", "due", "open", "left", "next", "tasks", "todos", "reminders", "agenda")


def _subject_in(said: str) -> Subject | None:
    words = words_of(said)
    if "me" in words or "us" in words:
        return Subject.WAITING if words[0].startswith("owe") else Subject.ASKED
    if words == ["do"]:
        return Subject.DONE
    named = (
        subject for subject, starts in _SUBJECTS.items() if any(word.startswith(starts) for word in words)
    )
    return next(named, Subject.OPEN if _ANY.issuperset(words) else None)


def query_in(wish: Wish, subject: Subject = Subject.OPEN) -> Query:
    """A query has one subject, so of a state and a kind, the kind is left out."""
    for label in ("state", "kind"):
        named = _subject_in(" ".join(span.text for span in wish.spans(label)))
        if named is Subject.OPEN or (named and subject is Subject.OPEN):
            subject = subject if named is Subject.OPEN else named
            wish.take(label)
    wish.take("all")
    days = wish.days()
    if days and subject in (Subject.DONE, Subject.DECISIONS) and days.first == days.last > wish.reader.today:
        past = days.first - timedelta(weeks=1)  # "What did I finish on Monday?" looks back.
        days = Period(past, past)
    return Query(subject, None if subject is Subject.GOALS else days)


@intent("list")
async def listing(wish: Wish) -> Plan:
    everything = looking.list_items.on(looking.Listing())
    if {"off", "pto"} & set(words_of(" ".join(span.text for span in wish.spans("kind")))):
        wish.take("kind")
        return [Look(preferences, set_hours.on(OwnHours()))]
    if wish.has("goal") and (goals := await find_meant(wish, (Kind.GOAL,))).items:
        wish.take("state")
        return [Look(lambda ctx: select_under(ctx, Pin(goals.items[0].id)), everything)]
    if wish.has("item", "goal"):
        return await searching(wish)
    query = query_in(wish)
    if people := wish.take("person"):
        query = replace(query, person=await as_mention(wish, as_person(people[0])))
    if query == Query():
        wish.suits_a_model = not wish.says(*_OWN)  # "What's new?" may be about anything.
        return [Look(lambda ctx: overview(ctx, looking.OVERVIEW_ROWS), everything)]
    return [Look(lambda ctx: select_items(ctx, query), everything)]


@intent("search")
async def searching(wish: Wish) -> Plan:
    words = " ".join(wish.take("item", "goal", "person", "title")).strip('"“”')[: finding.LONGEST_QUERY]
    if not words:
        return await listing(wish)
    query = replace(query_in(wish), words=words)
    ranked = await finding.ranked_for(wish.core, wish.actor, query)
    # In a channel, it may be about the thread.
    wish.suits_a_model = not (ranked and wish.said.is_private)
    return [
        Look(lambda ctx: select_items(ctx, query, ranked), finding.search.on(finding.Search(words=words)))
    ]


@intent("show")
async def showing(wish: Wish) -> Plan:
    wish.take("time", "kind")
    is_in_words = any(not numbers_in(span.text) for span in wish.spans("item", "goal"))
    meant = await find_meant(wish)
    wish.suits_a_model = is_in_words and not wish.said.is_private
    items = (
        [batch]
        if (batch := one_batch(meant))
        else meant.items or [item for doubt in meant.doubts for item in doubt]
    )
    if not items:
        return await searching(wish) if is_in_words else [*map(Problem, meant.problems)]
    call = looking.show.on(OneItem(item=Pin(items[0].id)))
    if items[1:]:
        return [Look(lambda ctx: select_items(ctx, Query(), [item.id for item in items]), call)]
    if items[0].kind != Kind.GOAL:
        return [call, *map(Problem, meant.problems)]
    return [call, Look(lambda ctx: under if (under := select_under(ctx, Pin(items[0].id))).total else None)]


@intent("due")
async def sending_what_is_due(wish: Wish) -> Plan:
    wish.take("time")
    call = looking.send_due.on(Nothing())
    return [Do((call,)) if wish.is_sure else call]


@intent("review")
async def reviewing(wish: Wish) -> Plan:
    """It is always of the past week."""
    if "week" in words_of(" ".join(span.text for span in wish.spans("time"))):
        wish.take("time")
    call, work = looking.review_week.on(Nothing()), looking.review_week.work
    return [Look(lambda ctx: work and Outcome(call, work(ctx, call.given)), call)]


@intent("why")
async def explaining(wish: Wish) -> Plan:
    wish.take("item", "time")
    return [looking.why.on(Nothing())]
