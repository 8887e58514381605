"""Following a request up, and preparing a 1:1."""

from datetime import timedelta

from sqlmodel import col, select

from cells.actions.declaration import ActionCall
from cells.actions.language.batches import one_batch
from cells.actions.language.intents.filing import as_a_task
from cells.actions.language.people import WHOM, as_mention, for_one_of, for_teammate, teammates_of
from cells.actions.language.plans import Plan
from cells.actions.language.targets import MOST_OFFERED, Meant, find_meant
from cells.actions.language.wishes import Wish, intent
from cells.actions.shared import absences, delegating, one_to_ones, requests
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.language.picking import pick_item
from cells.hyperactive.language.references import numbers_in
from cells.hyperactive.vocabulary import Kind, Status, Timing
from cells.hyperactive.when import When
from cells.kit.errors import Refusal
from storage.tables.hyperactive import FrozenItem, Item

SIDES_OF_A_REQUEST = (Kind.REQUEST, Kind.PROMISE, Kind.CARD)
DECLINED_LATELY = timedelta(days=14)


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

    if not any(item.status == Status.OPEN for item in meant.items) and (
        declined := await _declined(wish, meant)
    ):
        meant, wish.is_doubted = Meant([declined]), True

    def call(item: FrozenItem, who: str) -> ActionCall:
        if item.kind == Kind.REQUEST and item.status == Status.DECLINED:
            return _asking_again(wish, item, who)
        return delegating.hand_over.on(delegating.HandOver(item=Pin.of(item), who=who))

    if len(people[0].members) == 1:
        return meant.plan(lambda item: call(item, people[0].members[0].id))
    if len(meant.items) == 1:
        return for_one_of(people[0], lambda who: call(meant.items[0], who))
    raise Refusal("I'm not sure whom or what you mean. Mention them with @, and give the item's number.")


async def _declined(wish: Wish, meant: Meant) -> FrozenItem | None:
    """The writer's own request that was declined, if that is what is to go to somebody else."""
    declined, said = await wish.look(_declined_lately), wish.words("item")
    if meant.items or numbers_in(said):
        return None
    if not said:
        return declined[0] if declined and not meant else None
    picked = await pick_item(said, {at: item.text for at, item in enumerate(declined)}, wish.core.embedded)
    return declined[picked.keys[0]] if picked.sure or (picked.keys and not meant) else None


def _declined_lately(ctx: PersonContext) -> list[FrozenItem]:
    query = select(Item).where(ctx.owns(Item), Item.kind == Kind.REQUEST, Item.status == Status.DECLINED)
    query = query.where(Item.changed_at > ctx.now - DECLINED_LATELY).order_by(col(Item.changed_at).desc())
    return [item.frozen() for item in ctx.session.exec(query)]


def _asking_again(wish: Wish, declined: FrozenItem, who: str) -> ActionCall:
    due = wish.when()
    if due is None and declined.due_at and declined.due_at > wish.reader.now:
        due = When(declined.due_at, declined.due_timing == Timing.NAMED_TIME, True, fixed=False)
    return requests.file_request.on(requests.NewRequest(who=who, text=declined.text, due=due))


@intent("write")
async def writing(wish: Wish) -> Plan:
    if not wish.words("value").strip('"“”'):
        return []
    text = _from_first_to_last(wish, "value")  # Words in between may name the item as well.
    meant = await find_meant(wish, SIDES_OF_A_REQUEST)
    meant.items = [item for item in meant.items if item.is_request]
    meant.doubts = [
        shared for doubt in meant.doubts if (shared := [item for item in doubt if item.is_request])
    ]
    if not meant and (shared := await _open_with_those_named(wish)):
        # What seemed to name an item is then part of the message.
        meant, text = Meant(doubts=[shared]), _from_first_to_last(wish, "value", "item")
    if not meant:
        return as_a_task(wish, "I pass words on only under a request, so this would stay on your own list.")
    return meant.plan(lambda item: delegating.write.on(delegating.NewComment(item=Pin.of(item), text=text)))


def _from_first_to_last(wish: Wish, *labels: str) -> str:
    spans = wish.spans(*labels)
    return wish.message[spans[0].start : spans[-1].end].strip('"“”')


async def _open_with_those_named(wish: Wish) -> list[FrozenItem]:
    """The newest requests between the writer and the clause's people."""
    teammates = [member.id for named in await teammates_of(wish) for member in named.members]

    def newest(ctx: PersonContext) -> list[FrozenItem]:
        query = ctx.open_items().where(col(Item.is_request), col(Item.teammate_id).in_(teammates))
        return [item.frozen() for item in ctx.session.exec(query)][::-1][:MOST_OFFERED]

    return await wish.look(newest)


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
