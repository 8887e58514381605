"""A labelled message, and the conventions that make all sources label alike."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from zlib import crc32

from cells.kit.embedded.words import split_words

LABELS = (
    *("title", "time", "old_time", "repeat", "warning", "person", "channel", "item", "all", "exception"),
    *("value", "option", "recommend", "reason", "goal", "horizon", "state", "kind", "stakes", "question"),
    *("setting", "hours", "days", "days_off", "quiet", "unread"),
)
_TIMES = ("time", "old_time", "repeat")
_PREPOSITIONS = {"at", "on", "by", "for", "from", "until", "till", "til", "before"}
_DETERMINERS = {"the", "my", "our", "that", "this", "a", "an"}
_PRONOUNS = {"it", "that", "this", "that one", "this one"}
_UNTAGGED_OPENINGS = dict.fromkeys(("item", "exception", "goal"), _DETERMINERS) | {
    label: {"to", "of"} for label in _TIMES
}


@dataclass(frozen=True)
class Piece:
    """A stretch of text: one span, or filler."""

    text: str
    label: str | None = None


@dataclass(frozen=True)
class Wish:
    action: str
    pieces: tuple[Piece, ...]


@dataclass(frozen=True)
class Example:
    wishes: tuple[Wish, ...]
    has_spans: bool = True
    """False where only the action is known."""

    @property
    def text(self) -> str:
        return "".join(piece.text for wish in self.wishes for piece in wish.pieces)

    @classmethod
    def plain(cls, text: str, action: str) -> "Example":
        return cls((Wish(action, (Piece(text),)),), has_spans=action in ("chat", "foreign"))

    def targets(self) -> tuple[list[int], list[int]]:
        """For each word, its tag and the number of its wish."""
        pieces = [(number, piece) for number, wish in enumerate(self.wishes) for piece in wish.pieces]
        owners = [place for place, (_, piece) in enumerate(pieces) for _ in piece.text]
        tags, numbers = [], []
        for place, words in groupby(split_words(self.text), lambda word: owners[word.start]):
            number, piece = pieces[place]
            for position, _ in enumerate(words):
                tags.append(2 * LABELS.index(piece.label) + 1 + (position > 0) if piece.label else 0)
                numbers.append(number)
        return tags, numbers


def is_held_out(wording: str, one_in: int = 10) -> bool:
    return crc32(wording.encode()) % one_in == 0


def wish(action: str, pieces: Iterable[Piece]) -> Wish:
    """A time takes the preposition before it. An item has no article, and a pronoun is no item."""
    result = [Piece("")]
    for piece in _without_openings(pieces):
        last = result[-1]
        if piece.label is None and last.label is None:
            result[-1] = Piece(last.text + piece.text)
            continue
        if piece.label in _TIMES and last.label is None and last.text.endswith(" "):
            word = last.text[:-1].rpartition(" ")[2]
            if word.lower() in _PREPOSITIONS:
                result[-1] = Piece(last.text.removesuffix(f"{word} "))
                piece = replace(piece, text=f"{word} {piece.text}")
        result.append(piece)
    return Wish(action, tuple(result))


def _without_openings(pieces: Iterable[Piece]) -> Iterator[Piece]:
    for piece in pieces:
        first, _, rest = piece.text.partition(" ")
        if piece.label == "item" and piece.text.lower() in _PRONOUNS:
            yield Piece(piece.text)
        elif rest and first.lower() in _UNTAGGED_OPENINGS.get(piece.label or "", ()):
            yield from (Piece(f"{first} "), Piece(rest, piece.label))
        else:
            yield piece
