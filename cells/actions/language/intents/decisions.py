"""Recording, revising, finding and sharing decisions."""

from dataclasses import replace

from cells.actions.decisions.logs import (
    LONGEST_QUERY,
    DecisionQuery,
    Unshare,
    find_decisions,
    unshare_decision,
)
from cells.actions.decisions.previewing import ToShare, preview_of, preview_share
from cells.actions.declaration import ActionCall
from cells.actions.items import changing
from cells.actions.items.filing import NewDecision, call_to_file, file_decision
from cells.actions.language.intents.filing import as_a_task, only_stated
from cells.actions.language.intents.finding import query_in
from cells.actions.language.people import channel_of
from cells.actions.language.plans import Look, Plan, Propose, offer
from cells.actions.language.targets import MOST_OFFERED, find_meant, for_items, goal_of
from cells.actions.language.wishes import Wish, intent
from cells.actions.lists.finding import ranked_for
from cells.actions.replies import Outcome, Remark
from cells.hyperactive.context import PersonContext
from cells.hyperactive.decision_log.reasons import Reasons
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.language.queries import Subject
from cells.hyperactive.language.stated import as_choice, stated_by
from cells.hyperactive.lists.selection import select_items
from cells.hyperactive.vocabulary import Kind
from cells.kit.errors import Refusal
from storage.tables.hyperactive import FrozenItem

DECISION = (Kind.DECISION,)


@intent("decide")
async def deciding(wish: Wish) -> Plan:
    stated = stated_by(wish)
    if not stated.text:
        if not (above := await wish.said.read_above()).stated:
            raise Refusal("What was decided? Say, for example, “decision: we use Postgres”.")
        return offer([file_decision.on(NewDecision(text=above.stated.text, link=above.link))])
    wish.take("person")
    if not (wish.says("decision", "log", "record", "note") or wish.text.lower().startswith("decided")):
        only_stated(wish)
    call = call_to_file(stated).changed(goal=await goal_of(wish))
    return [call, *(await _sharing_the_new_one(wish, stated.text) if wish.has("channel") else [])]


async def _sharing_the_new_one(wish: Wish, choice: str) -> Plan:
    """Its preview, if the same message has filed it by then."""
    if channel := await channel_of(wish):
        await wish.core.hyperactive.membership.require_open(wish.actor, channel)

    def preview(ctx: PersonContext) -> object:
        filed = [item for item in ctx.session.exec(ctx.open_items(Kind.DECISION)) if item.text == choice]
        if not filed:
            return Remark("Once it is filed, its Share button shows you what would be posted.")
        given = ToShare(item=Pin(filed[-1].id), channel=channel)
        return Outcome(preview_share.on(given), preview_of(ctx, given))

    return [Look(preview)]


@intent("decision")
async def revisiting(wish: Wish) -> Plan:
    choice, why, revisit = as_choice(wish, "value"), wish.words("reason") or None, wish.when()

    def call(item: FrozenItem) -> ActionCall:
        given = changing.Revisit(item=Pin.of(item), choice=choice, why=why, revisit=revisit)
        return changing.revisit_decision.on(given).changed(action="revise" if choice else "keep")

    meant = await find_meant(wish, DECISION)
    wish.is_doubted |= bool(choice)  # A revision replaces all of the words, and the reason.
    if why and not choice and not wish.says("keep", "keeping", "kept", "still"):
        return meant.plan(lambda item: _with_another_reason(item, why))
    if not choice or (meant.items and wish.has("item")):
        return meant.plan(call)
    # Only the person knows which earlier choice it replaces, if any.
    new = file_decision.on(NewDecision(text=choice, why=why or "", revisit=revisit))
    earlier = meant.items or [item for doubt in meant.doubts for item in doubt][: MOST_OFFERED - 1]
    if not earlier:
        return offer([new], "I have no earlier decision that this would revise.")
    return [Propose((*((call(item),) for item in earlier), (new,)), "Does it replace an earlier decision?")]


def _with_another_reason(item: FrozenItem, why: str) -> ActionCall:
    reasons = Reasons.read(item.why)
    more = replace(reasons, why="; ".join(filter(None, (reasons.why, why))))
    return changing.edit.on(changing.Edit(item=Pin.of(item), why=more.text))


@intent("decisions")
async def recalling(wish: Wish) -> Plan:
    words = " ".join(wish.take("item", "title", "person"))[:LONGEST_QUERY]
    wish.suits_a_model = not wish.said.is_private  # It may be about the thread.
    query = replace(query_in(wish, Subject.DECISIONS), words=words or None) if wish.has("time") else None
    days = query.days if query else None
    is_of_revisits = days and (days.first > wish.reader.today or wish.says("revisit", "due"))
    if query and is_of_revisits and not wish.has("channel"):
        ranked = await ranked_for(wish.core, wish.actor, query)
        return [Look(lambda ctx: select_items(ctx, query, ranked))]
    wish.take("kind")
    channel = await channel_of(wish) if wish.has("channel") else None
    return [
        find_decisions.on(
            DecisionQuery(words=words, channel=channel, days=(days.first, days.last) if days else None)
        )
    ]


@intent("share")
async def sharing(wish: Wish) -> Plan:
    if wish.before and wish.before.action == "decide" and not wish.has("item"):
        return await _sharing_the_new_one(wish, as_choice(wish.before, "title"))
    channel, meant = await channel_of(wish), await find_meant(wish, DECISION)
    if not meant and wish.has("item") and wish.has("time", "person"):
        return as_a_task(wish, "")
    if [len(doubt) for doubt in meant.doubts] == [1]:  # The preview is itself a question.
        meant.items += meant.doubts.pop()
    return meant.plan(lambda item: preview_share.on(ToShare(item=Pin.of(item), channel=channel)))


@intent("unshare")
async def unsharing(wish: Wish) -> Plan:
    channel = await channel_of(wish) if wish.has("channel") else None
    return await for_items(
        wish, lambda item: unshare_decision.on(Unshare(item=Pin.of(item), channel=channel)), DECISION
    )
