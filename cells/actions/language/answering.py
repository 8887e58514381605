"""Reads a message that means something only after what came before it: "yes", "the second one", "friday"."""

import re
from dataclasses import replace

from cells.actions.language import steps
from cells.actions.language.offers import open_choices
from cells.actions.language.planning import do_or_offer, going_away
from cells.actions.language.plans import Ask, Awaited, Choose, Do, Plan, Propose, Situation
from cells.actions.language.replies import Choice, Remark
from cells.actions.language.steps import Step
from cells.actions.language.targets import shown_items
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

LEFT_IT = "OK, I've left that."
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
    if awaited.offer_id:
        if is_a_no:
            return [Choose(awaited.offer_id, None)]
        if plan := await _choosing(situation, understanding, awaited.offer_id):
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
        return [Do(tuple(_timed(step, when) for step in awaited.time_of))]
    plan = await _correcting(situation) or await _about_the_item_shown(situation, understanding, when)
    if plan or not (_NO.fullmatch(said.text) and isinstance(understanding.wish, Chat)):
        return plan
    return do_or_offer([steps.TakeBack()], sure=False) if focus.is_a_change else [Remark(LEFT_IT)]


async def _choosing(situation: Situation, understanding: Understanding, offer_id: int) -> Plan | None:
    core, text = situation.core, situation.said.text
    choices, items = await core.hyperactive.look(situation.actor, open_choices, offer_id)
    if len(text) > LONGEST_ANSWER or not choices:
        return None
    if len(choices) == 1:
        if _YES.fullmatch(text) and not _ONLY_THANKS.fullmatch(text):
            return [Choose(offer_id, 0)]
        return await situation.parse(_retimed, choices[0], understanding, text, situation.reader)
    target = read_target(tidy(text))
    places = {
        items[step.item.id].number: at
        for at, choice in enumerate(choices)
        for step in choice.steps
        if isinstance(step, steps.OnItem)
    }
    if target.scope is Scope.SHOWN:
        return [Do(tuple(step for choice in choices for step in choice.steps))]
    if target.position is not None and target.position < len(choices):
        return [Choose(offer_id, target.position % len(choices))]
    if len(target.ids) == 1 and re.fullmatch(r"#?\d+\W*", text) and target.ids[0] in places:
        return [Choose(offer_id, places[target.ids[0]])]
    if target.words and (not understanding.sure or isinstance(understanding.wish, Chat)):
        titles = {places[item.number]: item.text for item in items.values()}
        picked = await pick_item(target.words[0], titles, core.embedded)
        return [Choose(offer_id, picked.keys[0])] if picked.sure else None
    return None


def _retimed(choice: Choice, understanding: Understanding, text: str, reader: WhenReader) -> Plan | None:
    """ "Make it 3" after an offer to file is about that offer, and not about an older item."""
    step, wish = choice.steps[0], understanding.wish
    move = wish if isinstance(wish, Move) else Move(Target(scope=Scope.THAT), when=_only_a_time(text, reader))
    if choice.steps[1:] or not isinstance(step, steps.File) or move.target.scope is not Scope.THAT:
        return None
    was = step.stated.when
    when = move.new_time(was.at if was else None, bool(was and was.has_time), reader)
    return [Do((_timed(step, when),))] if when else None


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
        return do_or_offer([steps.Retitle(item=Pin(item.id), text=title)], sure=False)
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
    return do_or_offer([steps.Postpone(do="reschedule", item=Pin(item.id), when=meant)], sure)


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
        return do_or_offer([steps.Answer(item=Pin.of(item), option=option)], sure=bool(said.thread_ts))
    if when is None:
        return None
    moved = steps.Postpone(do="reschedule", item=Pin(item.id), when=when)
    if situation.focus.is_a_change and not said.thread_ts:
        return [Do((moved,))]
    snoozed = moved.model_copy(update={"do": "snooze"})
    return (
        [Do((snoozed,))] if said.thread_ts else [Propose((Choice(steps=(moved,)), Choice(steps=(snoozed,))))]
    )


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
    filed = [steps.File(stated=item) for item in items if item.text]
    return do_or_offer(filed, sure=True) or [Ask("And what is it about?", Awaited(title_of=items[0]))]


def _only_a_time(text: str, reader: WhenReader) -> When | None:
    line = re.sub(r"(?i)^(?:no,? |to |till? |until )+", "", tidy(text))
    try:
        return None if line.isdigit() else reader.read(line)
    except UnreadableWhen:
        return None


def _timed(step: Step, when: When) -> Step:
    if isinstance(step, steps.File):
        return steps.File(stated=replace(step.stated, when=when, when_problem=None), link=step.link)
    return step.model_copy(update={"when": when})
