"""Finding the item that a person means: by number, by words, or by a button. Only ever among their own."""

import re
from dataclasses import dataclass
from textwrap import shorten
from typing import TypeAlias

from sqlmodel import col, select

from cells.hyperactive.context import PersonContext
from cells.hyperactive.vocabulary import LOOSE_ENDS, Kind, Status, name_of, noun_of
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item
from storage.tables.item_kinds import CommonData

LARGEST_ID = 2**31 - 1
FILLER = frozenset({"the", "a", "an", "my", "to", "for", "with", "of"})
NAMES_OF_LOOSE_ENDS = frozenset({"0", "#0", "loose", "loose-ends", "none", LOOSE_ENDS.lower()})
_NOUNS = "|".join(map(noun_of, Kind))


@dataclass(frozen=True, slots=True)
class Pin:
    """What a button or form carries. With a revision, it holds only until the item next changes."""

    id: int
    revision: int | None = None

    @classmethod
    def of(cls, item: CommonData) -> "Pin":
        return cls(item.id, item.revision)

    @classmethod
    def from_text(cls, text: str) -> "Pin":
        item_id, _, revision = text.partition(".")
        return cls(int(item_id), int(revision) if revision else None)

    def __str__(self) -> str:
        return str(self.id) if self.revision is None else f"{self.id}.{self.revision}"


Ref: TypeAlias = int | str | Pin
"""The number that the owner sees; its name ("Promise #3"), or words that fit one open item; or a pin."""


class Outdated(Refusal):
    """The item has changed since the button was drawn."""


class FitsSeveral(Refusal):
    """The words fit more than one item."""


class GoalRefusal(Refusal):
    """The item can't go under the goal that was named."""


def find(ctx: PersonContext, ref: Ref, *kinds: Kind) -> Item:
    """The item, open or not. `kinds`, if given, are those that make sense here."""
    if isinstance(ref, Pin):
        item = _by_pin(ctx, ref)
    elif number := re.fullmatch(r"#?\s*([-+]?\d{1,30})[.,:!?]?", str(ref).strip()):
        item = _by_number(ctx, int(number[1]))
    elif name := re.fullmatch(rf"({_NOUNS})\s*#(\d{{1,30}})[.,:!?]?", str(ref).strip().lower()):
        item = _by_number(ctx, int(name[2]))
        if noun_of(item.kind) != name[1]:
            raise Refusal(f"#{item.number} is a {noun_of(item.kind)}, not a {name[1]}.")
    else:
        item = _by_words(ctx, str(ref), kinds)
    if kinds and item.kind not in kinds:
        if item.kind == Kind.QUESTION and Kind.CARD in kinds:
            raise Refusal(f"#{item.number} is a card that you put to a teammate, so it is theirs to answer.")
        wanted = " or ".join(dict.fromkeys(map(noun_of, kinds)))
        raise Refusal(f"#{item.number} is a {noun_of(item.kind)}, not a {wanted}.")
    return item


def find_open(ctx: PersonContext, ref: Ref, *kinds: Kind) -> Item:
    item = find(ctx, ref, *kinds)
    if item.status != Status.OPEN:
        state = f"answered: {item.answer}" if item.answer else item.status
        raise Refusal(f"#{item.number} is already {state}.")
    return item


def find_goal(ctx: PersonContext, ref: Ref | None) -> Item | None:
    """An open goal, or None for Loose ends."""
    if ref is None or str(ref).strip().lower() in NAMES_OF_LOOSE_ENDS:
        return None
    try:
        return find_open(ctx, ref, Kind.GOAL)
    except Outdated:
        raise
    except Refusal as refusal:
        raise GoalRefusal(str(refusal)) from refusal


def goals_above(ctx: PersonContext, item: CommonData) -> list[Item]:
    """The item's goal, that goal's parent, and so on to the top."""
    chain: dict[int, Item] = {}
    while (goal := ctx.item(item.goal_id)) and goal.id not in chain:
        item = chain[goal.id] = goal
    return list(chain.values())


def _by_pin(ctx: PersonContext, pin: Pin) -> Item:
    item = ctx.item(pin.id) if pin.id <= LARGEST_ID else None
    if item is None:
        raise Refusal("That item isn't on your list.")
    if pin.revision not in (None, item.revision):
        raise Outdated(f"#{item.number} has changed since then, so I left it as it is.")
    return item


def _by_number(ctx: PersonContext, number: int) -> Item:
    item = ctx.numbered(number) if 0 < number <= LARGEST_ID else None
    if item is None:
        raise Refusal(f"You have no item #{number}.")
    return item


def _by_words(ctx: PersonContext, text: str, kinds: tuple[Kind, ...]) -> Item:
    typed = _words(text)
    wanted = list(set(typed) - FILLER or set(typed))
    query = select(Item.number, Item.kind, Item.text, Item.to_whom).where(
        ctx.owns(Item), Item.status == Status.OPEN, col(Item.kind).in_(kinds or set(Kind) - {Kind.REVIEW})
    )
    fits = {
        number: (kind, title)
        for number, kind, title, to_whom in ctx.session.exec(query.order_by(col(Item.number)))
        if wanted and _has_all(f"{title} {to_whom}", wanted)
    }
    exact = [number for number, (_, title) in fits.items() if _words(title) == typed]
    candidates = exact or list(fits)
    if len(candidates) == 1:
        return _by_number(ctx, candidates[0])
    if not candidates and re.fullmatch(r"#?\d+(?:(?:[\s,]|and)+#?\d+)+", text):
        raise Refusal("I take one item at a time: give me one number.")
    if not candidates:
        what = noun_of(kinds[0]) if len(kinds) == 1 else "item"
        raise Refusal(f"You have no open {what} that fits “{shorten(text, 80, placeholder='…')}”.")
    listed = "; ".join(
        f"{name_of(fits[number][0], number)} {shorten(fits[number][1], 60, placeholder='…')}"
        for number in candidates[:5]
    )
    more = f"; and {len(candidates) - 5:,} more, which `/hyperactive list` has" if candidates[5:] else ""
    raise FitsSeveral(f"That fits {len(candidates):,} items, so give me a number: {listed}{more}")


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _has_all(text: str, wanted: list[str]) -> bool:
    """A word may be cut short, but a number is whole: "task 1" is not "task 12"."""
    folded = text.casefold()
    if not all(word in folded for word in wanted):
        return False
    words = _words(text)
    return all(
        word in words if word.isdigit() else not word.isascii() or any(w.startswith(word) for w in words)
        for word in wanted
    )
