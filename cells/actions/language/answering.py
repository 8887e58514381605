"""Reads a message that means something only after what came before it: "yes", "the second one", "friday"."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from cells.actions.declaration import ActionCall
from cells.actions.items import changing
from cells.actions.items.filing import NewItem, call_to_file
from cells.actions.language.intents.cards import answering_cards
from cells.actions.language.intents.own_time import absences
from cells.actions.language.phrases import Phrase
from cells.actions.language.planning import NOT_SURE, settled
from cells.actions.language.plans import Do, Plan, Propose, offer
from cells.actions.language.targets import TASKS, shown_items
from cells.actions.language.wishes import Wish
from cells.actions.names import teammates_named
from cells.actions.proposals.answering import LEFT_IT, Answer
from cells.actions.proposals.store import open_proposal, pin_of, read_call
from cells.actions.replies import Ask, Awaited, Choice, Problem, Proposed, Remark
from cells.actions.shared import requests
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.items.rescheduling import new_time
from cells.hyperactive.language.clauses import LIKELY, PROMISES
from cells.hyperactive.language.picking import pick_item
from cells.hyperactive.language.reading import read_as_task
from cells.hyperactive.language.references import numbers_in, place_in
from cells.hyperactive.language.stated import StatedItem, stated_by
from cells.hyperactive.language.words import words_of, yes_or_no
from cells.hyperactive.vocabulary import Kind, Status, Timing
from cells.hyperactive.when import UnreadableWhen, When
from cells.hyperactive.when.spans import read_span
from cells.kit.errors import Refusal
from storage.tables.hyperactive import FrozenItem

LONGEST_ANSWER = 60
RECENT = timedelta(days=1)
_TIME_FIELDS = ("due", "follow_up", "revisit", "chase", "when")
_VAGUE = ("answer", "accept", "decline", "chat", "thanks", "foreign")
_ABOUT_A_TIME = ("answer", "accept", "reschedule", "snooze")
_NEVER_A_TITLE = ("list", "undo", "help", "between", "show", "decisions", "settings", "greeting", "thanks")


async def plan_as_answer(wishes: Sequence[Wish]) -> Plan | None:
    """None if the message stands by itself."""
    wish, said, focus = wishes[0], wishes[0].said, wishes[0].situation.focus
    if wishes[1:] or not said.text:
        return None
    is_asked_here = focus.place == said.place or not (said.thread_ts or focus.place is None)
    awaited = Awaited.model_validate(focus.question if is_asked_here else {})
    is_a_no = yes_or_no(said.text) is False or (
        wish.action == "undo" and not wish.has("item") and not focus.is_a_change
    )
    try:
        if awaited.proposal_id and is_a_no:
            return [Answer(awaited.proposal_id, None)]
        if awaited != Awaited() and is_a_no and not focus.is_a_change:
            return [Remark(LEFT_IT)]
        return await _as_awaited(wish, awaited) or await _about_what_was_shown(wish)
    except Refusal as refusal:
        return [Problem(str(refusal))]


async def _as_awaited(wish: Wish, awaited: Awaited) -> Plan | None:
    if awaited.title_of and _may_be_a_title(wish):
        return await _titled(wish, awaited.title_of)
    if len(wish.said.text) > LONGEST_ANSWER:
        return None
    if awaited.proposal_id and (proposed := await wish.look(open_proposal, awaited.proposal_id)):
        return await _choosing(wish, proposed)
    if awaited.days_away and not wish.has("item", "title"):
        try:
            return settled(absences(wish, wish.take("time") or [wish.text]), is_sure=True)
        except UnreadableWhen:
            return None
    if awaited.time_of and (when := _only_a_time(wish, even_a_number=True)):
        untimed = await wish.look(lambda ctx: [read_call(ctx, call, ctx.now) for call in awaited.time_of])
        return [Do(tuple(_timed(call, when) for call in untimed))]
    return None


async def _choosing(wish: Wish, proposed: Proposed) -> Plan | None:
    text, choices = wish.said.text, proposed.choices
    if len(choices) == 1:
        is_a_yes = yes_or_no(text) or (wish.action == "accept" and wish.is_sure and not wish.tagged.spans)
        return [Answer(proposed.id, 0)] if is_a_yes else _retimed(wish, choices[0])
    if set(words_of(text)) - {"of", "them", "those", "please"} in ({"both"}, {"all"}):
        return [Do(tuple(call for choice in choices for call in choice))]
    if (place := place_in(text)) is not None and place < len(choices):
        return [Answer(proposed.id, place % len(choices))]
    items = {
        at: proposed.entries[pin.id].item
        for at, choice in enumerate(choices)
        for pin in map(pin_of, choice)
        if pin and pin.id in proposed.entries
    }
    if wish.is_sure and wish.action not in (*_VAGUE, "show", "search", "edit"):
        return None
    if by_number := [at for at, item in items.items() if numbers_in(text) == (item.number,)]:
        return [Answer(proposed.id, by_number[0])] if len(by_number) == 1 else None
    words = " ".join(wish.take("option", "person", "item")) or text
    if people := {
        teammate: at for at, choice in enumerate(choices) for teammate in choice[0].given.teammates
    }:
        named = [
            member for member in await teammates_named(wish.core, wish.actor, words) if member.id in people
        ]
        return [Answer(proposed.id, people[named[0].id])] if len(named) == 1 else None
    picked = await pick_item(words, {at: item.text for at, item in items.items()}, wish.core.embedded)
    return [Answer(proposed.id, picked.keys[0])] if picked.sure else None


def _retimed(wish: Wish, choice: Choice) -> Plan | None:
    """ "Make it 3" after an offer is about that offer, and not about an older item."""
    call, name = choice[0], _time_field(choice[0])
    if choice[1:] or name is None or not (given := _only_a_time(wish)):
        return None
    was = getattr(call.given, name)
    when = new_time(was.at if was else None, bool(was and was.has_time), wish.reader, given)
    return [Do((_timed(call, when),))] if when else None


async def _about_what_was_shown(wish: Wish) -> Plan | None:
    """Words under a card answer it, a time alone moves an item, and in its thread any words may be a note."""
    said, focus = wish.said, wish.situation.focus
    is_a_place = place_in(said.text) is not None
    is_vague = wish.action in _VAGUE or not wish.is_sure or is_a_place
    is_bare_promise = wish.action in PROMISES and set(words_of(wish.title)) <= {"do", "it", "that", "this"}
    is_a_no = yes_or_no(said.text) is False
    is_named = wish.has("item", "person") and not is_a_place
    if is_named or not (is_vague or is_bare_promise or is_a_no or wish.action == "reschedule"):
        return None
    shown = [item for item in await shown_items(wish.situation) if item.status == Status.OPEN]
    if cards := await _as_answer_to_cards(wish, shown):
        return cards
    if wish.action in ("answer", "accept") and (agreed := await _already_due_then(wish, shown)):
        return [Remark(f"👍 #{agreed.number} is due then.")]
    if is_a_no and focus.is_a_change and wish.action != "undo":
        return offer([changing.undo.on(changing.LastChange())])
    if len(shown) != 1 or (wish.action in ("reschedule", "snooze", *PROMISES) and wish.is_sure):
        return None
    item = shown[0]
    if when := _only_a_time(wish):
        moved = changing.reschedule.on(changing.Reschedule(item=Pin(item.id), when=when))
        snoozed = changing.snooze.on(changing.Snooze(item=Pin(item.id), when=when))
        if said.thread_ts:
            return [Do((snoozed,))] if wish.action != "accept" else offer([moved])
        return [Do((moved,))] if focus.is_a_change else [Propose(((moved,), (snoozed,)))]
    is_a_remark = wish.action == "chat" and not said.text.endswith("?")
    if is_a_remark and said.thread_ts and said.is_private and item.kind in (*TASKS, Kind.GOAL):
        wish.suits_a_model = True
        return offer([changing.note.on(changing.Note(item=Pin(item.id), text=said.text))])
    return None


async def _already_due_then(wish: Wish, shown: Sequence[FrozenItem]) -> FrozenItem | None:
    """ "Thursday is fine" agrees to the date that a teammate suggested, which holds already."""
    if (when := _only_a_time(wish)) is None:
        return None
    asked = await wish.look(
        lambda ctx: [item.frozen() for item in ctx.session.exec(ctx.open_items(Kind.REQUEST))]
    )
    for item in sorted(asked, key=lambda item: (item in shown, item.changed_at), reverse=True):
        meant = new_time(item.due_at, item.due_timing == Timing.NAMED_TIME, wish.reader, when)
        if (
            meant
            and meant.at == item.due_at
            and (item in shown or wish.reader.now - item.changed_at < RECENT)
        ):
            return item
    return None


async def _as_answer_to_cards(wish: Wish, shown: Sequence[FrozenItem]) -> Plan | None:
    """Words that are no answer in themselves count as one only right after the card has asked."""
    cards = [item for item in shown if item.kind == Kind.CARD]
    is_just_asked = _has_just_asked(wish, shown)
    if wish.action in ("answer", "accept", "decline") and wish.is_sure:
        wish.suits_a_model = bool(cards) and not (is_just_asked or any(card.teammate_id for card in cards))
        return settled(await answering_cards(wish, cards), is_sure=True) if cards else None
    is_a_question = wish.said.text.endswith("?") and not wish.has("time")
    if (
        len(cards) != 1
        or not is_just_asked
        or is_a_question
        or wish.action in ("promise", "help", "greeting")
    ):
        return None
    may_answer = wish.action in (*_VAGUE, "promise_stated", "reschedule", "undo") or wish.chance < LIKELY
    if not may_answer and place_in(wish.text) is None:
        return None
    if wish.action == "thanks" and yes_or_no(wish.text) is None:
        return None
    wish.suits_a_model = wish.action in ("chat", "foreign") and wish.is_sure
    return settled(await answering_cards(wish, cards), is_sure=False)


async def or_as_reply(wishes: Sequence[Wish], plan: Plan) -> Plan:
    """Right after a teammate's question, words with no sure meaning are offered as its answer."""
    wish = wishes[0]
    is_sure = all(each.is_sure for each in wishes)
    if (is_sure and not all(isinstance(part, Problem | Phrase) for part in plan)) or wish.said.text.endswith(
        "?"
    ):
        return plan
    shown = [item for item in await shown_items(wish.situation) if item.status == Status.OPEN]
    cards = [item for item in shown if item.kind == Kind.CARD and item.teammate_id and not item.is_request]
    if (
        len(cards) != 1
        or not _has_just_asked(wish, shown)
        or plan[0] in (Phrase.HELP, Phrase.GREETING, Phrase.THANKS)
    ):
        return plan
    wish.is_doubted = True
    reply = (requests.reply.on(requests.Reply(item=Pin.of(cards[0]), words=wish.said.text)),)
    match plan:
        case [Propose((other,))]:
            return [Propose((reply, other), f"{NOT_SURE} Is it one of these?")]
    return [Propose((reply,))]


def _has_just_asked(wish: Wish, shown: Sequence[FrozenItem]) -> bool:
    """Whether the person writes under, or right after, a DM of the bot's own with no other card."""
    focus = wish.situation.focus
    is_only_card = sum(item.kind == Kind.CARD for item in shown) == 1
    return bool(wish.said.thread_ts) or (focus.place is None and not focus.is_a_change and is_only_card)


def _may_be_a_title(wish: Wish) -> bool:
    """ "Cancel the gym" is a fine thing to be reminded of. A question or a change by number is not."""
    is_by_number = any(numbers_in(span.text) for span in wish.spans("item"))
    is_bare_change = wish.action in ("done", "drop", "snooze", "pause") and not wish.has("item")
    return not (wish.is_sure and (wish.action in _NEVER_A_TITLE or is_by_number or is_bare_change))


async def _titled(wish: Wish, untitled: StatedItem) -> Plan:
    is_a_task = wish.action in PROMISES and wish.is_sure and wish.has("title")
    item = stated_by(wish if is_a_task else await wish.situation.parse(read_as_task, wish.text, wish.reader))
    if not (item.when or item.when_problem):
        item = replace(item, when=untitled.when, when_problem=untitled.when_problem)
    return (
        [Do((call_to_file(item),))] if item.text else [Ask("And what is it about?", Awaited(title_of=item))]
    )


def _only_a_time(wish: Wish, *, even_a_number: bool = False) -> When | None:
    text = wish.text.strip(" .!?")
    try:
        if even_a_number or not text.isdigit():
            return read_span(wish.reader, text)
    except UnreadableWhen:
        labels = {span.label for span in wish.tagged.spans}
        if wish.action in _ABOUT_A_TIME and labels <= {"time", "repeat", "old_time"}:
            return wish.when_or_problem()[0]
    return None


def _time_field(call: ActionCall) -> str | None:
    return next((name for name in _TIME_FIELDS if name in type(call.given).model_fields), None)


def _timed(call: ActionCall, when: When) -> ActionCall:
    problem = {"time_problem": ""} if isinstance(call.given, NewItem) else {}
    return call.changed(**{_time_field(call) or "when": when}, **problem)
