"""New promises, goals and check-ins."""

from dataclasses import replace

from cells.actions.catalogue import catalogue
from cells.actions.declaration import ActionCall
from cells.actions.items import changing
from cells.actions.items.filing import NewFollowUp, call_to_file, file_follow_up
from cells.actions.language.filling import filled
from cells.actions.language.people import as_mention
from cells.actions.language.plans import Plan, Propose, offer
from cells.actions.language.targets import TASKS, find_meant, goal_of, items_titled, shown_items
from cells.actions.language.wishes import Wish, intent
from cells.actions.replies import Ask, Awaited
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.language.stated import StatedItem, StatedKind, stated_by
from cells.hyperactive.language.words import as_title, opens_with_verb
from cells.hyperactive.vocabulary import Kind, Status
from cells.hyperactive.when import UnreadableWhen
from cells.kit.errors import Refusal

_POINTERS = ("this", "that", "it")
_NAMES_OF_A_GOAL = ("goal", "goals", "objective", "okr", "target", "subgoal", "kr", "milestone")


def only_stated(wish: Wish) -> None:
    """What somebody only says is offered, since they did not ask to have it filed."""
    wish.is_doubted = True


@intent("promise", "promise_stated")
async def promising(wish: Wish) -> Plan:
    stated = stated_by(wish)
    is_asked = wish.action == "promise" or (wish.before is not None and wish.before.action == "promise")
    if is_asked:
        wish.action = "promise"
    else:
        only_stated(wish)
    if not stated.text or stated.text.lower() in _POINTERS:
        return await _untitled(wish, replace(stated, text=""))
    call = await _with_the_rest(wish, stated)
    if not is_asked and stated.when and not opens_with_verb(stated.text) and not wish.has("person"):
        # "The deck is due friday" is no new item if the deck is on the list.
        for item in await items_titled(wish, stated.text, TASKS):
            return [changing.reschedule.on(changing.Reschedule(item=Pin(item.id), when=stated.when))]
    return [call]


async def _with_the_rest(wish: Wish, stated: StatedItem) -> ActionCall:
    to = await as_mention(wish, stated.to) if stated.to else None
    text = f"{stated.text}, because {stated.why}" if stated.why else stated.text
    call = call_to_file(replace(stated, text=text, to=to)).changed(goal=await goal_of(wish))
    try:
        return call.changed(warning=wish.warning())
    except UnreadableWhen:
        wish.taken.discard("warning")  # So the promise is offered, and these words are named as left out.
        return call


async def _untitled(wish: Wish, stated: StatedItem) -> Plan:
    if (above := await wish.said.read_above()).stated:
        has_own_time = stated.when or stated.when_problem
        timed = replace(above.stated, when=stated.when, when_problem=stated.when_problem)
        wish.is_doubted = False
        return [call_to_file(timed if has_own_time else above.stated, above.link)]
    points = wish.says(*_POINTERS) or wish.has("title") or wish.said.thread_ts
    if (
        points
        and stated.when
        and any(item.status == Status.OPEN for item in await shown_items(wish.situation))
    ):
        meant = await find_meant(wish)
        return meant.plan(
            lambda item: changing.snooze.on(changing.Snooze(item=Pin(item.id), when=stated.when))
        )
    return (
        [Ask("What should I remind you about?", Awaited(title_of=stated))] if wish.action == "promise" else []
    )


def as_a_task(wish: Wish, lead: str) -> Plan:
    """The whole clause, for one that sounded like something else, such as "cancel the gym tomorrow"."""
    when, problem = wish.when_or_problem()
    title = as_title(wish.without("time", "repeat"))
    wish.take(*(span.label for span in wish.tagged.spans))
    wish.is_doubted = True
    return offer(
        [call_to_file(StatedItem(StatedKind.PROMISE, title, when, when_problem=problem or None))], lead
    )


@intent("goal")
async def setting_a_goal(wish: Wish) -> Plan:
    stated = stated_by(wish)
    if not stated.text:
        raise Refusal("What is the goal? Say, for example, “this quarter's goal: halve the build time”.")
    if not wish.says(*_NAMES_OF_A_GOAL, "goal's"):
        only_stated(wish)
    return [call_to_file(stated).changed(parent=await goal_of(wish))]


@intent("followup")
async def checking_in(wish: Wish) -> Plan:
    if (when := wish.when()) is None:
        raise Refusal("When should I check in? Say it again with a time, such as “every friday”.")
    warning = wish.warning()

    def call(goal: Pin | None, text: str) -> ActionCall:
        return file_follow_up.on(NewFollowUp(text=text, when=when, goal=goal, warning=warning))

    if wish.has("title") and not wish.has("goal"):
        return [call(None, wish.title)]
    topic, goals = wish.words("title"), await find_meant(wish, (Kind.GOAL,))
    if not goals and wish.has("goal"):
        return [Propose(((call(None, as_title(wish.words("goal"))),),), "That is none of your goals.")]
    return goals.plan(lambda goal: call(Pin(goal.id), as_title(topic) or goal.text))


@intent("remind")
async def reminding_a_channel(wish: Wish) -> Plan:
    """The channel gets the words as they were typed."""
    return await filled(wish, catalogue()["remind"], text=wish.words("title"))
