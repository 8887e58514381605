"""Following a request up, and preparing a 1:1."""

from cells.actions.declaration import ActionCall
from cells.actions.language.batches import one_batch
from cells.actions.language.intents.filing import as_a_task
from cells.actions.language.people import WHOM, as_mention, for_one_of, for_teammate, teammates_of
from cells.actions.language.plans import Plan
from cells.actions.language.targets import find_meant
from cells.actions.language.wishes import Wish, intent
from cells.actions.shared import absences, delegating, one_to_ones
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.vocabulary import Kind
from cells.kit.errors import Refusal
from storage.tables.hyperactive import FrozenItem

SIDES_OF_A_REQUEST = (Kind.REQUEST, Kind.PROMISE, Kind.CARD)


@intent("nudge")
async def nudging(wish: Wish) -> Plan:
    meant = await find_meant(wish, (Kind.REQUEST, Kind.QUESTION))
    if not meant and wish.has("person"):
        return as_a_task(
            wish, "I know of nothing like that which they owe you, so this would stay on your own list."
        )
    if wish.has("time"):
        return as_a_task(wish, "A nudge can't be set for later, so this would stay on your own list.")
    if (batch := one_batch(meant)) or (wish.has("all") and meant.items[:1] and not meant.items[1:]):
        wish.take("all")
        return [delegating.nudge.on(delegating.Nudge(item=Pin((batch or meant.items[0]).id), everybody=True))]
    return meant.plan(lambda item: delegating.nudge.on(delegating.Nudge(item=Pin.of(item))))


@intent("hand_over")
async def handing_over(wish: Wish) -> Plan:
    people = await teammates_of(wish)
    if len(people) != 1:
        raise Refusal("I can hand it to one person." if people else WHOM)
    # "Give Ben's request to Chitra" names who has it, where "all but the runbook" names an item.
    has_it = {await as_mention(wish, name) for name in (span.text for span in wish.spans("exception"))}
    names_holder = bool(has_it) and all(name.startswith("<@") for name in has_it)
    meant = await find_meant(wish, SIDES_OF_A_REQUEST, by_person=False, has_exceptions=not names_holder)
    candidates = [*meant.items, *(item for doubt in meant.doubts for item in doubt)]
    if names_holder and (theirs := [item for item in candidates if f"<@{item.teammate_id}>" in has_it]):
        wish.take("exception")
        meant.items, meant.doubts = (theirs, []) if meant.is_sweeping or not theirs[1:] else ([], [theirs])

    def call(item: FrozenItem, who: str) -> ActionCall:
        return delegating.hand_over.on(delegating.HandOver(item=Pin.of(item), who=who))

    if len(people[0].members) == 1:
        return meant.plan(lambda item: call(item, people[0].members[0].id))
    if len(meant.items) == 1:
        return for_one_of(people[0], lambda who: call(meant.items[0], who))
    raise Refusal("I'm not sure whom or what you mean. Mention them with @, and give the item's number.")


@intent("write")
async def writing(wish: Wish) -> Plan:
    text = wish.words("value").strip('"“”')
    if not text:
        return []
    meant = await find_meant(wish, SIDES_OF_A_REQUEST)
    meant.items = [item for item in meant.items if item.is_request]
    meant.doubts = [
        shared for doubt in meant.doubts if (shared := [item for item in doubt if item.is_request])
    ]
    if not meant:
        return as_a_task(wish, "I pass words on only under a request, so this would stay on your own list.")
    return meant.plan(lambda item: delegating.write.on(delegating.NewComment(item=Pin.of(item), text=text)))


@intent("talking_point")
async def noting_a_point(wish: Wish) -> Plan:
    if not wish.has("title"):
        return []
    if not any(named.members for named in await teammates_of(wish)):
        return as_a_task(wish, "I don't know that person in Slack, so this would be a task of your own.")
    text = wish.title
    return await for_teammate(
        wish, lambda who: one_to_ones.file_point.on(one_to_ones.NewPoint(who=who, text=text))
    )


@intent("whos_out")
async def asking_who_is_out(wish: Wish) -> Plan:
    days = wish.days()
    if wish.has("person"):
        return await for_teammate(
            wish, lambda who: absences.whos_out.on(absences.WhosOut(days=days, who=who))
        )
    return [absences.whos_out.on(absences.WhosOut(days=days))]
