"""Decides what a message wants: exact forms first, then the encoder, or the rules while it is not loaded."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeAlias

from cells.hyperactive.language.availability import read_hours, read_time_off
from cells.hyperactive.language.changes import IDS, read_drop, read_finish, read_move, read_rename
from cells.hyperactive.language.plain_words import StatedKind, propose
from cells.hyperactive.language.questions import DAYS_ITEMS, is_about_items, read_query
from cells.hyperactive.language.results import (
    Chat,
    Drop,
    Finish,
    Greeting,
    Help,
    Move,
    NewItems,
    Query,
    Thanks,
    Understanding,
    Undo,
    Wish,
)
from cells.hyperactive.language.tasks import LONGEST_SENTENCE, is_request_to_file, read_tasks
from cells.hyperactive.language.teammates import read_owed
from cells.hyperactive.language.words import pattern, tidy
from cells.hyperactive.when import WhenReader
from cells.kit.embedded import Embedded, EmbeddedUnavailable
from cells.kit.embedded.intent import Intent

# `python -m training.intent` prints how often a verdict of each strength is right.
BEYOND_DOUBT = 0.8
WORTH_OFFERING = 0.4
# A longer message is pasted material. Only tasks to file run past LONGEST_SENTENCE.
LONGEST_LIST = 4_000

_GREETING = pattern(
    r"(?:hi+|hel+o+|hey+a?|hiya|yo|howdy|sup|gm|greetings|(?:good )?(?:morning|afternoon|evening))"
    r"(?:,? (?:there|cellbot|bot|again|friend))?(?:\W|:wave:)*"
)
_THANKS = pattern(
    r"(?:(?:ok(?:ay)?|kk?|great|cool|nice|perfect|awesome|got it|sounds good|cheers|thanks|thank (?:you"
    r"|u)|thx|ty"
    r"|tysm|lol|haha|a lot|so much|cellbot|👍|🙏|:\+1:|:pray:)[\s,.!]*){1,4}"
)
_EXACT = {
    Intent.HELP: pattern(r"help|\?|commands|what can you do"),
    Intent.UNDO: pattern(r"undo(?: that| it)?|never ?mind|nvm"),
    Intent.LIST: pattern(
        r"list(?: done| all)?|my list|(?:anything |what's )?overdue|what's due(?: today| tomorrow| \w+ week)?"
        rf"|{DAYS_ITEMS}"
    ),
    Intent.DONE: pattern(rf"done|(?:done|finished|close) {IDS}|{IDS} (?:is |are )?done"),
    Intent.DROP: pattern(
        rf"(?:drop|delete|remove|cancel) {IDS}|(?:\S+ ){{2,6}}so (?:drop|delete|remove) (?:it|that)(?: one)?"
    ),
    Intent.MOVE: pattern(
        r"snooze(?: (?:#?\d+|it|all|everything)\b.*)?|(?:move|push|reschedule) #?\d+ .+"
        r"|give (?!me |us ).+ an? (?:new )?(?:deadline|due date) of .+"
    ),
    Intent.AWAY: pattern(r"pause|resume|ooo|i'm back"),
    Intent.SETTINGS: pattern(r"settings|my (?:work(?:ing)? )?hours are \d.+"),
}
_DENIAL = pattern(r"\b(?:not|never|almost|nearly|half|\w+n[\x27’]t|(?:have|has|did|is|are|do|wo)nt)\b")
_KEEPING = pattern(
    r"^(?:no,? )?(?:don't|do not|never) (?:cancel|drop|delete|remove|move|push|snooze|undo|change)\b"
)
_SECOND_WISH = pattern(
    r"(?:[,;.]?\s+(?:and|also|now|then|but)|[,;.\n])\s*(?=remind me to |what's |what else"
    r"|(?:push|move|bump|snooze|reschedule) (?!(?:it|that|them|to)\b)"
    r"|(?:done|drop|cancel|delete) (?:#?\d|the |my ))"
)
_STILL_OPEN = pattern(
    r"(?<=done)[,;.]? (?:but |and )?(?:#?\d+ (?:is )?(?:not(?: done)?(?: yet)?|isn't(?: yet)?"
    r"|still \w+|later)"
    r"|not #?\d+(?: yet)?|still \w+ on #?\d+)\W*$"
)
_CHANGES = (Intent.DONE, Intent.DROP, Intent.MOVE, Intent.UNDO)

OffLoop: TypeAlias = Callable[..., Awaitable[Any]]
"""Runs a function with its arguments on another thread."""


async def understand(
    text: str, reader: WhenReader, embedded: Embedded | None, run: OffLoop = asyncio.to_thread
) -> Understanding:
    """Never raises for what a person typed: a time that can't be read is named in the result."""
    text = _STILL_OPEN.sub("", text) if len(text) <= LONGEST_SENTENCE else text
    if len(text) <= LONGEST_SENTENCE and (joint := _SECOND_WISH.search(text)):
        first = await _understand_one(text[: joint.start()], reader, embedded, run)
        if first.sure and isinstance(first.wish, Finish | Drop | Move):
            then = await understand(text[joint.end() :], reader, embedded, run)
            if then.sure and then.intent is not Intent.CHAT:
                return replace(first, then=then)
    return await _understand_one(text, reader, embedded, run)


async def _understand_one(
    text: str, reader: WhenReader, embedded: Embedded | None, run: OffLoop
) -> Understanding:
    chances = None
    if embedded and len(text) <= LONGEST_LIST:
        with suppress(EmbeddedUnavailable):
            chances = await embedded.intent(text)
    understanding: Understanding = await run(interpret, text, reader, chances)
    return understanding


def interpret(text: str, reader: WhenReader, chances: Mapping[Intent, float] | None) -> Understanding:
    """`chances` is the encoder's verdict, or None if it is not loaded."""
    text = text.strip()
    if not text or len(text) > LONGEST_LIST:
        return Understanding(Intent.CHAT, Chat(), sure=True)
    if _GREETING.fullmatch(text):
        return Understanding(Intent.HELP, Greeting(), sure=True)
    if _THANKS.fullmatch(text):
        return Understanding(Intent.CHAT, Thanks(), sure=True)
    if owed := read_owed(text, reader):
        return Understanding(Intent.FILE, owed, sure=True)
    if len(text) <= LONGEST_SENTENCE and (renamed := read_rename(tidy(text))):
        return Understanding(Intent.MOVE, renamed, sure=True)
    if exact := _exact_intent(text):
        return Understanding(exact, _wish(exact, text, reader), sure=True)
    if chances is None:
        return _by_rules(text, reader)
    intent = max(chances, key=chances.__getitem__)
    chance = chances[intent]
    if intent is Intent.CHAT and chance < BEYOND_DOUBT:
        return _by_rules(text, reader, only_dated=True)
    if chance < WORTH_OFFERING or not _is_possible(intent, text):
        return Understanding(Intent.CHAT, Chat(), sure=False, confidence=chances[Intent.CHAT])
    wish = _wish(intent, text, reader)
    is_asked = intent is Intent.DONE and text.endswith("?")
    is_vague = isinstance(wish, Query) and not is_about_items(tidy(text), wish)
    return Understanding(intent, wish, chance >= BEYOND_DOUBT and not (is_asked or is_vague), chance)


def _exact_intent(text: str) -> Intent | None:
    if is_request_to_file(text):
        return Intent.FILE
    if len(text) > LONGEST_SENTENCE:
        return None
    line = tidy(text)
    exact = next((intent for intent, form in _EXACT.items() if form.fullmatch(line)), None)
    return None if exact is Intent.DONE and text.endswith("?") else exact


def _is_possible(intent: Intent, text: str) -> bool:
    """The encoder hardly hears "not", and reads only the ends of a long text."""
    if len(text) > LONGEST_SENTENCE and intent not in (Intent.FILE, Intent.CHAT):
        return False
    if intent in _CHANGES and _KEEPING.match(tidy(text)):
        return False
    return not (intent is Intent.DONE and _DENIAL.search(text))


def _by_rules(text: str, reader: WhenReader, *, only_dated: bool = False) -> Understanding:
    stated = propose(text, reader.now, reader.zone, work_days=reader.work_days, day_first=reader.day_first)
    if stated is None or (only_dated and stated.when is None and stated.kind is not StatedKind.DECISION):
        return Understanding(Intent.CHAT, Chat(), sure=False)
    return Understanding(Intent.FILE, NewItems((stated,), explicit=False), sure=False)


def _wish(intent: Intent, text: str, reader: WhenReader) -> Wish:
    line = tidy(text)
    match intent:
        case Intent.FILE:
            return read_tasks(text, reader)
        case Intent.LIST:
            return read_query(line, reader)
        case Intent.DONE:
            return read_finish(line)
        case Intent.MOVE:
            return read_move(line, reader)
        case Intent.DROP:
            return read_drop(line)
        case Intent.UNDO:
            return Undo()
        case Intent.AWAY:
            return read_time_off(line, reader)
        case Intent.SETTINGS:
            return read_hours(line, reader.work_days)
        case Intent.HELP:
            return Help()
        case Intent.CHAT:
            return Chat()
