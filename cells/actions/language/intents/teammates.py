"""What teammates owe each other."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from cells.actions.declaration import ActionCall
from cells.actions.inputs import OneItem
from cells.actions.language.intents.filing import as_a_task
from cells.actions.language.intents.finding import listing, query_in
from cells.actions.language.people import Named, as_mention, for_one_of, for_teammate, teammates_of
from cells.actions.language.plans import Look, Plan, Propose
from cells.actions.language.targets import for_items, goal_of
from cells.actions.language.wishes import Wish, intent
from cells.actions.names import find_teammate, unknown_person
from cells.actions.people import preferences
from cells.actions.proposals.store import stored_form
from cells.actions.replies import Ask, Awaited, Problem
from cells.actions.shared import requests
from cells.actions.shared.delegating import RequestToSeveral, request_several
from cells.actions.shared.one_to_ones import Teammate, list_between
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.language.queries import Query
from cells.hyperactive.language.words import as_person, opens_with_verb
from cells.hyperactive.lists.between import between
from cells.hyperactive.lists.selection import Selection, matching_rows, select_items
from cells.hyperactive.vocabulary import Kind
from cells.kit.errors import Refusal

NO_REPEATS = "What two people share has one date, so it can't repeat. I can remind you to ask."


def strangers_among(people: list[Named]) -> str:
    """Why the clause is only offered as the writer's own task. Empty if all are in Slack."""
    names = " or ".join(f"“{named.said[:40]}”" for named in people if not named.members)
    return names and f"I know nobody called {names} in Slack, so this would stay on your own list."


@intent("request")
async def requesting(wish: Wish) -> Plan:
    people = await teammates_of(wish)
    if not wish.has("title"):
        return []
    if not people:
        raise Refusal(
            "Whom should I ask? Say it again with a teammate's name, or a channel such as #general."
        )
    groups = {named.said: await _group_named(wish, named.said) for named in people if not named.members}
    if not (any(named.members for named in people) or any(groups.values())):
        return as_a_task(wish, strangers_among(people))
    if wish.has("repeat"):
        raise Refusal(NO_REPEATS)
    why = wish.words("reason")
    text, goal = f"{wish.title}, because {why}" if why else wish.title, await goal_of(wish)
    due, problem = wish.when_or_problem()

    def call(who: str) -> ActionCall:
        return requests.file_request.on(requests.NewRequest(who=who, text=text, due=due, goal=goal))

    known = [named for named in people if named.members or groups[named.said]]
    unknown: Plan = [Problem(unknown_person(named.said)) for named in people if named not in known]
    if known[0].members and not known[1:]:
        return [*_timed_or_asked(for_one_of(known[0], call), problem), *unknown]
    asked: list[str] = []
    for named in known:
        asked += groups.get(named.said) or [await find_teammate(wish.core, wish.actor, named.said)]
    several = RequestToSeveral(people=tuple(asked), text=text, due=due, goal=goal)
    return [*_timed_or_asked([request_several.on(several)], problem), *unknown]


def _timed_or_asked(plan: Plan, problem: str) -> Plan:
    """If its time can't be read, the request waits for one, so that it need not be typed again."""
    match plan:
        case [ActionCall() as call] if problem:
            return [Ask(f"{problem} By when do you need it?", Awaited(time_of=(stored_form(call),)))]
    return [Problem(problem)] if problem else plan


async def _group_named(wish: Wish, said: str) -> tuple[str, ...]:
    """Without an @ it may be anybody outside Slack, so then a failure to look is no news."""
    if wish.actor.is_outsider:
        return ()
    members_of, name = wish.core.hyperactive.membership.members_of_group, said.lower().removeprefix("the ")
    if said.startswith("@"):
        return await members_of(said) or ()
    with suppress(Refusal):
        for spelling in dict.fromkeys((name, name.removesuffix(" team"))):
            if members := await members_of(spelling):
                return members
    return ()


@intent("wait")
async def waiting(wish: Wish) -> Plan:
    names, what = " and ".join(wish.take("person")), wish.words("title")
    if not (names or what):
        return []
    on = await as_mention(wish, names) if names else ""
    link = "to" if opens_with_verb(what) else "for"
    text = (
        f"Waiting on {names} {link} {what}"
        if names and what
        else f"Waiting {'on' if names else 'for'} {names or what}"
    )
    chase, problem = wish.when_or_problem()
    wait = requests.file_wait.on(requests.NewWait(text=text, on=on, chase=chase, time_problem=problem))
    if (
        what
        and on.startswith("<@")
        and not (problem or (chase and chase.repeat))
        and wish.says("owes", "promised", "agreed", "needs", "has")
    ):
        request = requests.file_request.on(requests.NewRequest(who=on, text=wish.title, due=chase))
        return [Propose(((request,), (wait,)), "Should they hear of it?")]
    return [wait]


@intent("between")
async def listing_between(wish: Wish) -> Plan:
    people = await teammates_of(wish)
    if not people:
        return await listing(wish)
    query = query_in(wish)
    wish.take("kind")
    plan: Plan = []
    for named in people:
        if query != Query() or not named.members:
            narrowed = replace(query, person=await as_mention(wish, as_person(named.said)))
            plan.append(Look(_selecting(narrowed)))
            continue
        plan += for_one_of(named, lambda who: list_between.on(Teammate(who=who)))
        plan += [Look(_also_naming(member.id)) for member in named.members if len(named.members) == 1]
    return plan


def _selecting(query: Query) -> Callable[[PersonContext], Selection]:
    return lambda ctx: select_items(ctx, query)


def _also_naming(teammate: str) -> Callable[[PersonContext], Selection | None]:
    """The items that only have their name in the words."""

    def others(ctx: PersonContext) -> Selection | None:
        query, shared = Query(person=f"<@{teammate}>"), between(ctx, teammate)
        listed = {
            entry.item.id
            for page in (shared.they_owe, shared.you_owe, shared.points)
            for entry in page.entries
        }
        ids = [row.id for row in matching_rows(ctx, query) if row.id not in listed]
        return select_items(ctx, query, ids) if ids else None

    return others


@intent("tell")
async def telling(wish: Wish) -> Plan:
    people = await teammates_of(wish)
    if people and not any(named.members for named in people):
        return as_a_task(wish, strangers_among(people))
    return await for_items(wish, lambda item: requests.tell.on(OneItem(item=Pin.of(item))), (Kind.PROMISE,))


@intent("mute", "unmute")
async def muting(wish: Wish) -> Plan:
    is_muting = wish.action == "mute"
    if wish.has("person") and is_muting:
        return [Problem("To mute somebody, choose Mute on a card or request of theirs.")]
    if wish.has("person"):
        return await for_teammate(wish, lambda who: preferences.unmute.on(preferences.Unmute(who=who)))

    def call(goal: int) -> ActionCall:
        if is_muting:
            return preferences.pause.on(preferences.Pause(goal=goal))
        return preferences.resume.on(preferences.Resume(goal=goal))

    return await for_items(wish, lambda goal: call(goal.number), (Kind.GOAL,))
