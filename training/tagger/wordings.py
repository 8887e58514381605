"""Turns our own wordings into examples.

`[label words]` is a span, `(a|b|)` a choice, and `<action>` the start of a further clause. `{name}` is a line
of that slot, and a span if the name is a label. A wording that starts with `!` is never held out.
"""

import re
from functools import cache
from random import Random

from training.corpus import EXAMPLES, messages
from training.tagger.example import LABELS, Example, Piece, Wish, is_held_out, wish

ACTIONS = sorted(path.stem for path in (EXAMPLES / "actions").glob("*.txt"))
LONG_SLOT = 100
"""A slot with more lines than this also has some held out, so that measuring meets new names and tasks."""

_CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")
_SLOT = re.compile(r"\{(\w+)\}")
_MARK = re.compile(r"(\[\w+ |\]|<[a-z_]+>)")


@cache
def wordings(action: str, *, held_out: bool) -> list[str]:
    lines = messages(f"actions/{action}")
    return [line.lstrip("!") for line in lines if (line[0] != "!" and is_held_out(line)) == held_out]


@cache
def slots() -> dict[str, list[str]]:
    """The files of `slots/` are paragraphs: a name with a colon, then one filling a line."""
    texts = [path.read_text(encoding="utf-8") for path in (EXAMPLES / "slots").glob("*.txt")]
    paragraphs = [paragraph.splitlines() for text in texts for paragraph in text.split("\n\n")]
    return {heading.removesuffix(":"): lines for heading, *lines in paragraphs}


@cache
def _slot(name: str, held_out: bool) -> list[str]:
    lines = slots()[name]
    return [line for line in lines if held_out or len(lines) <= LONG_SLOT or not is_held_out(line)]


def expanded(wording: str, chance: Random, *, held_out: bool = False) -> str:
    """The wording with its choices made and its slots filled."""

    def fill(slot: re.Match[str]) -> str:
        words = expanded(chance.choice(_slot(slot[1], held_out)), chance, held_out=held_out)
        return f"[{slot[1]} {words}]" if slot[1] in LABELS else words

    while _CHOICE.search(wording):
        wording = _CHOICE.sub(lambda choice: chance.choice(choice[1].split("|")), wording)
    return " ".join(_SLOT.sub(fill, wording).split())


def parsed(marked: str, action: str) -> Example:
    """Of spans within spans, the outermost counts."""
    wishes: list[Wish] = []
    pieces: list[Piece] = []
    depth = 0
    for part in _MARK.split(marked.replace(r"\n", "\n")):
        if part == "]":
            depth -= 1
        elif not _MARK.fullmatch(part):
            pieces.append(Piece(part) if depth == 0 else Piece(pieces[-1].text + part, pieces.pop().label))
        elif part[0] == "[":
            pieces += [] if depth else [Piece("", part[1:-1])]
            depth += 1
        else:
            wishes.append(wish(action, pieces))
            action, pieces = part[1:-1], []
    wishes.append(wish(action, pieces))
    unknown = {each.action for each in wishes} - {*ACTIONS}
    unknown |= {piece.label for each in wishes for piece in each.pieces if piece.label} - {*LABELS}
    if depth or unknown:
        raise ValueError(f"{marked!r} has {', '.join(unknown) or 'a bracket'} that can't be read")
    return Example(tuple(wishes))
