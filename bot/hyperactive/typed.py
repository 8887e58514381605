"""What follows a subcommand that files or times an item, turned into a call of the cell."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeVar

from bot.slack.grammar import Takes, comma_list, first_word, parse_arguments, unquoted
from cells.hyperactive import cards, filing, progress
from cells.hyperactive.desk import Desk
from cells.hyperactive.entries import Receipt
from cells.hyperactive.lookup import find_goal, find_open
from cells.hyperactive.stakes import Stakes
from cells.hyperactive.vocabulary import LOOSE_ENDS, MAX_TEXT, Action, Horizon, Kind
from cells.hyperactive.when import UnreadableWhen, When, find_deadline, find_when, split_leading_when
from cells.kit.errors import Refusal, nearest, refuse_if_longer

E = TypeVar("E", bound=StrEnum)

GOAL_FLAGS = {"parent": Takes.ITEM, "follow-up": Takes.TEXT, "why": Takes.TEXT}
DUE_FLAGS = ("due", "by", "when")
PROMISE_FLAGS = dict.fromkeys(DUE_FLAGS, Takes.TEXT) | {"to": Takes.TEXT, "goal": Takes.ITEM}
DECIDE_FLAGS = {"revisit": Takes.TEXT, "goal": Takes.ITEM, "why": Takes.TEXT}
DECISION_FLAGS = {"revisit": Takes.TEXT, "why": Takes.TEXT}
ASK_FLAGS = {"options": Takes.TEXT, "recommend": Takes.TEXT, "stakes": Takes.WORD, "goal": Takes.ITEM}
HORIZON_WORDS = {f"{horizon}ly": horizon for horizon in Horizon if horizon != Horizon.DAY} | {
    "today": Horizon.DAY,
    "daily": Horizon.DAY,
    "annual": Horizon.YEAR,
}
STATED_STAKES = [stakes for stakes in Stakes if stakes != Stakes.UNSTATED]
LONGEST_WHEN = 200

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
    ref: int | None = None
    action: Action = Action.FILED
    """What the time is for: filing, a pause, or snoozing, keeping or revising the item `ref`."""


class NeedsPicker(Refusal):
    def __init__(self, unfiled: Unfiled, cause: UnreadableWhen) -> None:
        super().__init__(str(cause))
        self.unfiled = unfiled
        self.cause = cause


@contextmanager
def _else_a_picker(unfiled: Unfiled) -> Iterator[None]:
    refuse_if_longer(unfiled.text, MAX_TEXT + LONGEST_WHEN, "The text")
    try:
        yield
    except UnreadableWhen as cause:
        raise NeedsPicker(unfiled, cause) from cause


def goal(desk: Desk, typed: str) -> Receipt:
    word, rest = first_word(re.sub(r"^this\s+", "", typed, flags=re.I))
    word = word.rstrip(":,")
    horizon = HORIZON_WORDS.get(word.lower()) or one_of(list(Horizon), word, "horizon")
    arguments = parse_arguments(rest, GOAL_FLAGS)
    title, parent, why = arguments.text, arguments.one("parent"), arguments.one("why") or ""
    with _else_a_picker(Unfiled(Kind.GOAL, title, parent, why=why, horizon=horizon)):
        follow_up, title = _when_and_text(desk, arguments.one("follow-up"), title)
        if follow_up is None:
            deadline = find_deadline(title, desk.now, desk.hours.zone, work_days=desk.hours.work_days)
            follow_up, title = (deadline[0], unquoted(deadline[1])) if deadline else (None, title)
    return filing.file_goal(desk, title, horizon, parent=parent, follow_up=follow_up, why=why)


def follow_up(desk: Desk, typed: str) -> Receipt:
    ref, rest = first_word(re.sub(f"^{LOOSE_ENDS}", "0", typed, flags=re.I))
    try:
        parent = find_goal(desk, ref)
    except Refusal as refusal:
        raise Refusal(f"{refusal}\nThe goal's number comes first, or 0 for {LOOSE_ENDS}.") from refusal
    with _else_a_picker(Unfiled(Kind.FOLLOW_UP, rest, ref)):
        when, text = _when_first_or_inside(desk, rest)
    return filing.file_follow_up(desk, unquoted(text) or (parent.text if parent else ""), when, goal=ref)


def promise(desk: Desk, typed: str) -> Receipt:
    arguments = parse_arguments(typed, PROMISE_FLAGS)
    unfiled = Unfiled(Kind.PROMISE, arguments.text, arguments.one("goal"), arguments.one("to") or "")
    with _else_a_picker(unfiled):
        flagged = " ".join(filter(None, map(arguments.one, DUE_FLAGS)))
        due, text = _when_and_text(desk, flagged, unfiled.text)
        unfiled = replace(unfiled, text=text)
        if due is None and (found := _when_inside(desk, unfiled.text)):
            due, unfiled = found[0], replace(unfiled, text=unquoted(found[1]))
        elif due is None and " " in unfiled.to and (found := _when_inside(desk, unfiled.to)):
            due, unfiled = found[0], replace(unfiled, to=found[1])
    return filing.file_promise(desk, unfiled.text, due=due, to=unfiled.to, goal=unfiled.goal)


def decide(desk: Desk, typed: str) -> Receipt:
    arguments = parse_arguments(typed, DECIDE_FLAGS)
    choice, parent, why = arguments.text, arguments.one("goal"), arguments.one("why") or ""
    with _else_a_picker(Unfiled(Kind.DECISION, choice, parent, why=why)):
        revisit, choice = _when_and_text(desk, arguments.one("revisit"), choice)
        if revisit is None and (said := _REVISIT_WHEN.search(choice)) and said.start():
            revisit, other_words = _when_inside(desk, said["when"]) or (None, said["when"])
            if not other_words:  # "…and revisit the pricing" is part of the choice.
                choice = choice[: said.start()].rstrip(" ,;.–—-")
    return filing.file_decision(desk, choice, revisit=revisit, why=why, goal=parent)


def decision(desk: Desk, typed: str) -> Receipt:
    ref, rest = first_word(typed)
    verb, rest = first_word(rest)
    verb = verb.rstrip(":,.")
    arguments = parse_arguments(rest, DECISION_FLAGS)
    action = Action.REVISED if verb.lower() == "revise" else Action.KEPT
    number, why = find_open(desk, ref, Kind.DECISION).number, arguments.one("why") or ""
    with _else_a_picker(Unfiled(text=arguments.text, why=why, ref=number, action=action)):
        revisit = _flagged_when(desk, arguments.one("revisit"))
    if action == Action.REVISED:
        return progress.revise_decision(desk, ref, arguments.text, why=arguments.one("why"), revisit=revisit)
    if verb.lower() != "keep" or arguments.text.lower() not in ("", "it") or arguments.has("why"):
        raise Refusal("After the decision's number, say `keep`, or `revise` and the new choice.")
    return progress.keep_decision(desk, ref, revisit)


def ask(desk: Desk, typed: str, teammate: str | None) -> Receipt:
    arguments = parse_arguments(typed, ASK_FLAGS)
    stakes = arguments.one("stakes")
    return cards.file_card(
        desk,
        arguments.text,
        options=comma_list(arguments.one("options") or ""),
        recommend=arguments.one("recommend"),
        stakes=one_of(STATED_STAKES, stakes, "stakes") if stakes else Stakes.UNSTATED,
        teammate=teammate,
        goal=arguments.one("goal"),
    )


def snooze(desk: Desk, typed: str) -> Receipt:
    ref, when = first_word(typed)
    item = find_open(desk, ref)
    with _else_a_picker(Unfiled(ref=item.number, action=Action.SNOOZED)):
        return progress.snooze(desk, item.number, _flagged_when(desk, when))


def one_of(choices: Sequence[E], word: str, what: str) -> E:
    if word.lower() in choices:
        return next(choice for choice in choices if choice == word.lower())
    meant = nearest(word, choices)
    hint = f"Did you mean {meant}?" if meant else f"It can be {', '.join(choices)}."
    raise Refusal(f"“{word[:40]}” won't do for the {what}. {hint}")


def _flagged_when(desk: Desk, text: str | None) -> When | None:
    return desk.read_when(unquoted(text)) if text else None


def _when_and_text(desk: Desk, flagged: str | None, text: str) -> tuple[When | None, str]:
    """A flag that comes first takes the item's words along with its time: `--due friday send the deck`."""
    if flagged and not text:
        when, text = _when_first_or_inside(desk, flagged)
        return when, unquoted(text)
    return _flagged_when(desk, flagged), text


def _when_inside(desk: Desk, text: str) -> tuple[When, str] | None:
    return find_when(text, desk.now, desk.hours.zone, work_days=desk.hours.work_days)


def _when_first_or_inside(desk: Desk, text: str) -> tuple[When, str]:
    try:
        return split_leading_when(text, desk.now, desk.hours.zone, work_days=desk.hours.work_days)
    except UnreadableWhen:
        if found := _when_inside(desk, text):
            return found
        raise
