"""Reads a message that means something only after what came before it: "yes", "the second one", "friday"."""

import re
from dataclasses import replace

from cells.actions.declaration import ActionCall
from cells.actions.items import changing
from cells.actions.items.filing import NewItem, call_to_file
from cells.actions.language.planning import do_or_offer, going_away
from cells.actions.language.plans import Do, Plan, Propose, Situation
from cells.actions.language.targets import shown_items
from cells.actions.proposals.answering import LEFT_IT, Answer
from cells.actions.proposals.store import open_proposal, pin_of, read_call
from cells.actions.replies import Ask, Awaited, Choice, Remark
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.language import (
    Away,
    Chat,
    Drop,
    Finish,
    Move,
    NewItems,
    Query,
    Understanding,
    Undo,
    pick_item,
)
from cells.hyperactive.language.availability import read_time_off
from cells.hyperactive.language.changes import read_correction, read_target
from cells.hyperactive.language.plain_words import StatedItem, as_title
from cells.hyperactive.language.results import Scope, Target, Wish
from cells.hyperactive.language.tasks import read_tasks
from cells.hyperactive.language.words import pattern, tidy
from cells.hyperactive.vocabulary import Kind, Status, Timing
from cells.hyperactive.when import UnreadableWhen, When, WhenReader

_TIME_FIELDS = {"promise": "due", "goal": "follow_up", "decide": "revisit"}
LONGEST_ANSWER = 60
_YES = pattern(
    r"(?:(?:y|ye[sapah]+|yup|sure|ok(?:ay)?|k|please|pls|do it|go ahead|file (?:it|them)|add (?:it|them)"
    r"|correct|right|confirm|that one|thanks|👍|:\+1:)[\s,.!]*)+"
)
_NO = pattern(
    r"(?:(?:no?|nope|nah|cancel|never ?mind|nvm|forget it|don't|skip it|leave it)[\s,.!]*)+(?:thanks)?"
)
_ONLY_THANKS = pattern(r"thanks\W*")


async def plan_as_answer(situation: Situation, understanding: Understanding) -> Plan | None:
    """None if the message stands by itself."""
    said, focus = situation.said, situation.focus
    is_asked_here = focus.place == said.place or not (said.thread_ts or focus.place is None)
    awaited = Awaited.model_validate(focus.question if is_asked_here else {})
    is_a_no = bool(_NO.fullmatch(said.text)) or (
        isinstance(understanding.wish, Undo) and not focus.is_a_change
    )
    if awaited.proposal_id:
        if is_a_no:
            return [Answer(awaited.proposal_id, None)]
        if plan := await _choosing(situation, understanding, awaited.proposal_id):
            return plan
    elif awaited != Awaited() and is_a_no and not focus.is_a_change:
        return [Remark(LEFT_IT)]
    if awaited.title_of and _may_be_a_title(understanding):
        return await situation.parse(_titled, awaited.title_of, said.text, situation.reader)
    if len(said.text) > LONGEST_ANSWER:
        return None
    if awaited.days_away:
        away = await situation.parse(read_time_off, tidy(said.text), situation.reader)
        if isinstance(away, Away) and away.ends and not _is_about_an_item(understanding.wish):
            return going_away(situation, away, sure=True)
    when = await situation.parse(_only_a_time, said.text, situation.reader)
    if when and awaited.time_of:
        untimed = await situation.core.hyperactive.look(
            situation.actor, lambda ctx: [read_call(ctx, call, ctx.now) for call in awaited.time_of]
        )
        return [Do(tuple(_timed(call, when) for call in untimed))]
    plan = await _correcting(situation) or await _about_the_item_shown(situation, understanding, when)
    if plan or not (_NO.fullmatch(said.text) and isinstance(understanding.wish, Chat)):
        return plan
    return (
        do_or_offer([changing.undo.on(changing.LastChange())], sure=False)
        if focus.is_a_change
        else [Remark(LEFT_IT)]
    )


async def _choosing(situation: Situation, understanding: Understanding, proposal_id: int) -> Plan | None:
    core, text = situation.core, situation.said.text
    proposed = await core.hyperactive.look(situation.actor, open_proposal, proposal_id)
    if len(text) > LONGEST_ANSWER or proposed is None:
        return None
    choices, items = proposed.choices, {key: entry.item for key, entry in proposed.entries.items()}
    if len(choices) == 1:
        if _YES.fullmatch(text) and not _ONLY_THANKS.fullmatch(text):
            return [Answer(proposal_id, 0)]
        return await situation.parse(_retimed, choices[0], understanding, text, situation.reader)
    target = read_target(tidy(text))
    places = {
        items[pin.id].number: at for at, choice in enumerate(choices) for pin in map(pin_of, choice) if pin
    }
    if target.scope is Scope.SHOWN:
        return [Do(tuple(call for choice in choices for call in choice))]
    if target.position is not None and target.position < len(choices):
        return [Answer(proposal_id, target.position % len(choices))]
    if len(target.ids) == 1 and re.fullmatch(r"#?\d+\W*", text) and target.ids[0] in places:
        return [Answer(proposal_id, places[target.ids[0]])]
    if target.words and (not understanding.sure or isinstance(understanding.wish, Chat)):
        titles = {places[item.number]: item.text for item in items.values()}
        picked = await pick_item(target.words[0], titles, core.embedded)
        return [Answer(proposal_id, picked.keys[0])] if picked.sure else None
    return None


def _retimed(choice: Choice, understanding: Understanding, text: str, reader: WhenReader) -> Plan | None:
    """ "Make it 3" after an offer to file is about that offer, and not about an older item."""
    call, wish = choice[0], understanding.wish
    move = wish if isinstance(wish, Move) else Move(Target(scope=Scope.THAT), when=_only_a_time(text, reader))
    if choice[1:] or call.action.name not in _TIME_FIELDS or move.target.scope is not Scope.THAT:
        return None
    was = getattr(call.given, _TIME_FIELDS[call.action.name])
    when = move.new_time(was.at if was else None, bool(was and was.has_time), reader)
    return [Do((_timed(call, when),))] if when else None


async def _correcting(situation: Situation) -> Plan | None:
    """ "Not Tom, Tim" mends the title of the item shown, and "5 not 4" its time."""
    correction = read_correction(tidy(situation.said.text))
    shown = await shown_items(situation) if correction else []
    if correction is None or [item.status for item in shown] != [Status.OPEN]:
        return None
    item, reader = shown[0], situation.reader
    if wrong := re.search(rf"(?i)(?<!\w){re.escape(correction.wrong)}(?!\w)", item.text):
        right = as_title(correction.right) if wrong[0][0].isupper() else correction.right
        title = item.text[: wrong.start()] + right + item.text[wrong.end() :]
        return do_or_offer([changing.edit.on(changing.Edit(item=Pin(item.id), text=title))], sure=False)
    was, meant = [
        await situation.parse(_only_a_time, re.sub(r"^(?=[\d:]+$)", "at ", words), reader)
        for words in (correction.wrong, correction.right)
    ]
    if not (was and meant and item.due_at):
        return None
    # If "4" is not its time, it may be an item's number.
    has_time = item.due_timing == Timing.NAMED_TIME
    as_it_is = Move(Target(scope=Scope.THAT), when=was).new_time(item.due_at, has_time, reader)
    sure = situation.focus.is_a_change and as_it_is is not None and as_it_is.at == item.due_at
    return do_or_offer([changing.reschedule.on(changing.Reschedule(item=Pin(item.id), when=meant))], sure)


async def _about_the_item_shown(
    situation: Situation, understanding: Understanding, when: When | None
) -> Plan | None:
    """A time alone moves it, and one of a card's options answers it."""
    said = situation.said
    if not (
        when or isinstance(understanding.wish, Chat) or _YES.fullmatch(said.text) or _NO.fullmatch(said.text)
    ):
        return None
    shown = [item for item in await shown_items(situation) if item.status == Status.OPEN]
    if len(shown) != 1:
        return None
    item = shown[0]
    option = next(
        (each for each in item.options if each.casefold() == said.text.strip(".! ").casefold()), None
    )
    if item.kind == Kind.CARD and option:
        return do_or_offer(
            [changing.answer.on(changing.CardAnswer(item=Pin.of(item), option=option))],
            sure=bool(said.thread_ts),
        )
    if when is None:
        return None
    moved = changing.reschedule.on(changing.Reschedule(item=Pin(item.id), when=when))
    if situation.focus.is_a_change and not said.thread_ts:
        return [Do((moved,))]
    snoozed = changing.snooze.on(changing.Snooze(item=Pin(item.id), when=when))
    return [Do((snoozed,))] if said.thread_ts else [Propose(((moved,), (snoozed,)))]


def _is_about_an_item(wish: Wish) -> bool:
    if isinstance(wish, NewItems):
        return bool(wish.items[0].text)
    return isinstance(wish, Finish | Drop | Move) and bool(wish.target.ids or wish.target.words)


def _may_be_a_title(understanding: Understanding) -> bool:
    """ "Cancel the gym" is a fine thing to be reminded of. Only an exact form or a question is not."""
    if isinstance(understanding.wish, NewItems | Chat) or not understanding.sure:
        return True
    if isinstance(understanding.wish, Finish | Drop | Move) and not understanding.wish.target.words:
        return False
    return understanding.confidence is not None and not isinstance(understanding.wish, Query | Undo)


def _titled(untitled: StatedItem, text: str, reader: WhenReader) -> Plan:
    items = [
        item
        if item.when or item.when_problem
        else replace(item, when=untitled.when, when_problem=untitled.when_problem)
        for item in read_tasks(
            text if text.lower().startswith("remind") else f"remind me {text}", reader
        ).items
    ]
    filed = [call_to_file(item) for item in items if item.text]
    return do_or_offer(filed, sure=True) or [Ask("And what is it about?", Awaited(title_of=items[0]))]


def _only_a_time(text: str, reader: WhenReader) -> When | None:
    line = re.sub(r"(?i)^(?:no,? |to |till? |until )+", "", tidy(text))
    try:
        return None if line.isdigit() else reader.read(line)
    except UnreadableWhen:
        return None


def _timed(call: ActionCall, when: When) -> ActionCall:
    problem = {"time_problem": ""} if isinstance(call.given, NewItem) else {}
    return call.changed(**{_TIME_FIELDS.get(call.action.name, "when"): when}, **problem)
