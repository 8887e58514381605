"""What follows a subcommand that files or changes an item, read into the input of an action."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import StrEnum
from typing import TypeVar

from bot.slack.grammar import (
    Arguments,
    Takes,
    comma_list,
    first_word,
    parse_arguments,
    unquoted,
)
from cells.actions.decisions.deciding import ChannelDecision
from cells.actions.inputs import OneItem
from cells.actions.items.changing import CardAnswer, GoalChange, Note, Reschedule, Revisit, Skip, Snooze
from cells.actions.items.filing import NewCard, NewFollowUp, NewGoal, NewPromise
from cells.hyperactive.decision_log.reasons import with_dissent
from cells.hyperactive.stakes.levels import Stakes
from cells.hyperactive.vocabulary import LOOSE_ENDS, MAX_TEXT, ChangeKind, Horizon, Kind
from cells.hyperactive.when import UnreadableWhen, When, WhenReader, without_leading_when
from cells.hyperactive.when.warning import read_warning, split_warning
from cells.kit.errors import Refusal, nearest, refuse_if_longer

E = TypeVar("E", bound=StrEnum)

GOAL_FLAGS = {"parent": Takes.ITEM, "follow-up": Takes.TEXT, "why": Takes.TEXT}
DUE_FLAGS = ("due", "by", "when")
WARNING_FLAG = {"warn": Takes.TEXT}
PROMISE_FLAGS = dict.fromkeys(DUE_FLAGS, Takes.TEXT) | {"to": Takes.TEXT, "goal": Takes.ITEM} | WARNING_FLAG
DECISION_FLAGS = {"revisit": Takes.TEXT, "why": Takes.TEXT, "dissent": Takes.TEXT}
DECIDE_FLAGS = DECISION_FLAGS | {"goal": Takes.ITEM, "share": Takes.NOTHING}
ASK_FLAGS = {"options": Takes.TEXT, "recommend": Takes.TEXT, "stakes": Takes.WORD, "goal": Takes.ITEM}
HORIZON_WORDS = {f"{horizon}ly": horizon for horizon in Horizon if horizon != Horizon.DAY} | {
    "today": Horizon.DAY,
    "daily": Horizon.DAY,
    "annual": Horizon.YEAR,
}
STATED_STAKES = [stakes for stakes in Stakes if stakes != Stakes.UNSTATED]
LONGEST_WHEN = 200

_THIS_PERIOD = re.compile(rf"\b(?:this|end of(?: the)?) ({'|'.join(Horizon)})\b", re.I)
_REVISIT_WHEN = re.compile(r"\b(?:and |let[’']?s )*revisit(?: it| this)? (?P<when>.{1,60})$", re.I)


@dataclass(frozen=True, slots=True)
class Unfiled:
    """All that was typed but the time, for a picker to finish."""

    kind: Kind | None = None
    text: str = ""
    goal: str | None = None
    to: str = ""
    why: str = ""
    horizon: Horizon | None = None
    ref: int | str | None = None
    action: ChangeKind = ChangeKind.FILED
    """What the time is for: filing, a pause, or snoozing, keeping or revising the item `ref`."""


class NeedsPicker(Refusal):
    def __init__(self, unfiled: Unfiled, cause: UnreadableWhen) -> None:
        super().__init__(str(cause))
        self.unfiled = unfiled
        self.cause = cause


@contextmanager
def _else_a_picker(
    unfiled: Unfiled, flagged: str | None = None, warning: timedelta | None = None
) -> Iterator[None]:
    """`flagged` is the time's flag, which holds the item's words too if it came before them."""
    refuse_if_longer(unfiled.text or flagged or "", MAX_TEXT + LONGEST_WHEN, "The text")
    try:
        yield
    except UnreadableWhen as cause:
        if warning:
            raise  # A picker would lose it.
        text = unfiled.text or unquoted(without_leading_when(flagged or ""))
        raise NeedsPicker(replace(unfiled, text=text), cause) from cause


def goal(reader: WhenReader, typed: str) -> NewGoal:
    horizon, rest = _horizon_and_rest(typed)
    arguments = parse_arguments(rest, GOAL_FLAGS)
    title, parent, why = arguments.text, arguments.one("parent"), arguments.one("why") or ""
    flagged = arguments.one("follow-up")
    with _else_a_picker(Unfiled(Kind.GOAL, title, parent, why=why, horizon=horizon), flagged):
        follow_up, title = _when_and_text(reader, flagged, title)
        if follow_up is None and (deadline := reader.find_deadline(title)):
            follow_up, title = deadline[0], unquoted(deadline[1])
    return NewGoal(title=title, horizon=horizon, parent=parent, follow_up=follow_up, why=why)


def _horizon_and_rest(typed: str) -> tuple[Horizon, str]:
    """The period may lead, stand in the title as "this quarter", or be left out."""
    word, rest = first_word(re.sub(r"^this\s+", "", typed, flags=re.I))
    word = word.rstrip(":,")
    alike = [horizon for horizon in Horizon if horizon[0] == word[:1].lower()]
    if word.lower() in HORIZON_WORDS or nearest(word, alike, cutoff=0.75):
        return HORIZON_WORDS.get(word.lower()) or one_of(list(Horizon), word, "period"), rest
    named = _THIS_PERIOD.search(typed)
    return Horizon(named[1].lower()) if named else Horizon.WEEK, typed


def follow_up(reader: WhenReader, typed: str) -> NewFollowUp:
    ref, rest = first_word(re.sub(f"^{LOOSE_ENDS}", "0", typed, flags=re.I))
    warning, rest = _warning_and_text(parse_arguments(rest, WARNING_FLAG))
    with _else_a_picker(Unfiled(Kind.FOLLOW_UP, goal=ref), rest, warning):
        when, text = _when_first_or_inside(reader, rest)
    return NewFollowUp(text=unquoted(text), when=when, goal=ref, warning=warning)


def promise(reader: WhenReader, typed: str) -> NewPromise:
    arguments = parse_arguments(typed, PROMISE_FLAGS)
    parent, to = arguments.one("goal"), arguments.one("to") or ""
    warning, text = _warning_and_text(arguments)
    after_time, flagged = split_warning(" ".join(filter(None, map(arguments.one, DUE_FLAGS))))
    warning = warning or after_time
    with _else_a_picker(Unfiled(Kind.PROMISE, text, parent, to), flagged, warning):
        due, text = _when_and_text(reader, flagged, text)
        if due is None and (found := reader.find(text)):
            due, text = found[0], unquoted(found[1])
        elif due is None and " " in to and (found := reader.find(to)):
            due, to = found
    return NewPromise(text=text, due=due, to=to, goal=parent, warning=warning)


def decide(reader: WhenReader, typed: str) -> ChannelDecision:
    arguments = parse_arguments(typed, DECIDE_FLAGS)
    choice, parent, why = arguments.text, arguments.one("goal"), _reasons(arguments)
    flagged = arguments.one("revisit")
    with _else_a_picker(Unfiled(Kind.DECISION, choice, parent, why=why), flagged):
        revisit, choice = _when_and_text(reader, flagged, choice)
        if revisit is None and (said := _REVISIT_WHEN.search(choice)) and said.start():
            revisit, other_words = reader.find(said["when"]) or (None, said["when"])
            if not other_words:  # "…and revisit the pricing" is part of the choice.
                choice = choice[: said.start()].rstrip(" ,;.–—-")
    return ChannelDecision(text=choice, revisit=revisit, why=why, goal=parent, share=arguments.has("share"))


def _reasons(arguments: Arguments) -> str:
    return with_dissent(arguments.one("why") or "", arguments.one("dissent") or "")


def decision(reader: WhenReader, typed: str) -> Revisit:
    ref, rest = first_word(typed)
    verb, rest = first_word(rest)
    verb = verb.rstrip(":,.").lower()
    arguments = parse_arguments(rest, DECISION_FLAGS)
    choice, why, flagged = arguments.text, _reasons(arguments) or None, arguments.one("revisit")
    if verb == "revise":
        with _else_a_picker(Unfiled(text=choice, why=why or "", ref=ref, action=ChangeKind.REVISED), flagged):
            revisit, choice = _when_and_text(reader, flagged, choice)
        return Revisit(item=ref, action="revise", choice=choice, why=why, revisit=revisit)
    if verb != "keep" or choice.lower() not in ("", "it") or why:
        raise Refusal("After the decision's number, say `keep`, or `revise` and the new choice.")
    with _else_a_picker(Unfiled(ref=ref, action=ChangeKind.KEPT)):
        return Revisit(item=ref, action="keep", revisit=_flagged_when(reader, flagged))


def ask(_reader: WhenReader, typed: str, teammate: str | None) -> NewCard:
    arguments = parse_arguments(typed, ASK_FLAGS)
    question, recommend, parent = arguments.text, arguments.one("recommend"), arguments.one("goal")
    options, stated = comma_list(arguments.one("options") or ""), arguments.one("stakes")
    stakes = one_of(STATED_STAKES, stated, "stakes") if stated else Stakes.UNSTATED
    return NewCard(
        question=question,
        options=tuple(options),
        recommend=recommend,
        stated_stakes=stakes,
        who=teammate,
        goal=parent,
    )


def snooze(reader: WhenReader, typed: str) -> Snooze:
    ref, rest = first_word(typed)
    with _else_a_picker(Unfiled(ref=ref, action=ChangeKind.SNOOZED)):
        return Snooze(item=ref, when=_flagged_when(reader, rest))


def reschedule(reader: WhenReader, typed: str) -> Reschedule:
    ref, rest = _item_and(typed, "the new time")
    warning, words = _warning_and_text(parse_arguments(rest, WARNING_FLAG))
    when = reader.read(re.sub(r"(?i)^(?:to|for) ", "", words)) if words else None
    return Reschedule(item=ref, when=when, warning=warning)


def skip(reader: WhenReader, typed: str) -> Skip:
    ref, days = first_word(typed)
    return Skip(item=ref, days=reader.days(unquoted(days)) if days else None)


def _warning_and_text(arguments: Arguments) -> tuple[timedelta | None, str]:
    flagged = arguments.one("warn")
    return (read_warning(flagged), arguments.text) if flagged else split_warning(arguments.text)


def one_item(_reader: WhenReader, typed: str) -> OneItem:
    return OneItem(item=unquoted(typed))


def answer(_reader: WhenReader, typed: str) -> CardAnswer:
    ref, option = _item_and(typed, "an option")
    return CardAnswer(item=ref, option=option)


def note(_reader: WhenReader, typed: str) -> Note:
    ref, text = _item_and(typed, "the note")
    return Note(item=ref, text=text)


def move(_reader: WhenReader, typed: str) -> GoalChange:
    ref, to = _item_and(typed, "a goal")
    return GoalChange(item=ref, goal=to)


def one_of(choices: Sequence[E], word: str, what: str) -> E:
    if word.lower() in choices:
        return next(choice for choice in choices if choice == word.lower())
    meant = nearest(word, choices)
    hint = f"Did you mean {meant}?" if meant else f"It can be {', '.join(choices)}."
    raise Refusal(f"“{word[:40]}” won't do for the {what}. {hint}")


def _item_and(typed: str, what_else: str) -> tuple[str, str]:
    ref, text = first_word(typed)
    if not text:
        raise Refusal(f"Give the item's number, and then {what_else}.")
    return ref, unquoted(text)


def _flagged_when(reader: WhenReader, text: str | None) -> When | None:
    return reader.read(unquoted(text)) if text else None


def _when_and_text(reader: WhenReader, flagged: str | None, text: str) -> tuple[When | None, str]:
    """A flag that comes first takes the item's words along with its time: `--due friday send the deck`."""
    if flagged and not text:
        when, text = _when_first_or_inside(reader, flagged)
        return when, unquoted(text)
    return _flagged_when(reader, flagged), text


def _when_first_or_inside(reader: WhenReader, text: str) -> tuple[When, str]:
    try:
        return reader.split_leading(text)
    except UnreadableWhen:
        if found := reader.find(text):
            return found
        raise
