"""Makes a tidy example look typed: small talk around it, shorthand, slips, and other punctuation."""

import re
from dataclasses import replace
from functools import cache
from random import Random

from training.corpus import messages
from training.tagger.example import Example, Piece, Wish
from training.tagger.wordings import expanded, slots

OPENING_SHARE, CLOSING_SHARE, SLOPPY_SHARE = 0.17, 0.17, 0.3
SHORTHAND_SHARE, SLIP_SHARE, NO_ARTICLE_SHARE = 0.4, 0.07, 0.25
OTHER_WORD_SHARE = 0.2
_FREE_TEXT = ("title", "item", "value", "reason")
# In these, the small talk itself decides the action.
_BARE = ("greeting", "thanks", "foreign")
_SHORTHAND = {
    "you": "u ya",
    "your": "ur",
    "please": "pls plz",
    "with": "w/ w",
    "about": "abt re",
    "tomorrow": "tmrw tmr tomorow tommorow tmw",
    "because": "bc cause cuz coz",
    "and": "& + n",
    "meeting": "mtg",
    "until": "till til",
    "what": "wat wht",
    "week": "wk",
    "next": "nxt",
    "standup": "stand-up check-in checkin daily",
    "everything": "evrything",
    "thanks": "thx",
    "minutes": "mins min",
    "remind": "rmd remnd",
    "going": "goin",
}


def noisy(example: Example, chance: Random) -> Example:
    wishes = [
        Wish(each.action, tuple(_reworded(piece, chance) for piece in each.pieces)) for each in example.wishes
    ]
    if chance.random() < SLOPPY_SHARE:
        wishes = [
            Wish(each.action, tuple(_sloppy(piece, chance) for piece in each.pieces)) for each in wishes
        ]
    if wishes[0].action not in _BARE and chance.random() < OPENING_SHARE:
        opening = Piece(expanded("({opening}|{opening}|{preamble})", chance) + " ")
        wishes[0] = Wish(wishes[0].action, (opening, *wishes[0].pieces))
    *pieces, last = wishes[-1].pieces
    if last.label is None and last.text.endswith("?") and len(example.text.split()) > 3:
        last = replace(last, text=last.text[:-1] + chance.choice(["?", "?", "", "", "??"]))
    closing = ""
    if wishes[-1].action not in _BARE and chance.random() < CLOSING_SHARE:
        closing = expanded("({closing}|{closing}|{closing}|{closing}|{afterthought})", chance)
    wishes[-1] = Wish(wishes[-1].action, (*pieces, last, Piece(closing and f" {closing}")))
    return replace(example, wishes=tuple(wishes))


def _reworded(piece: Piece, chance: Random) -> Piece:
    """People's own work has words that no list of ours holds, so now and then a noun is any word at all."""
    nouns = [found for found in re.finditer(r"(?<= )\w+\b", piece.text) if found[0] in _nouns()]
    if piece.label not in _FREE_TEXT or not nouns or chance.random() > OTHER_WORD_SHARE:
        return piece
    start, end = chance.choice(nouns).span()
    return replace(piece, text=piece.text[:start] + chance.choice(_other_words()) + piece.text[end:])


@cache
def _nouns() -> set[str]:
    return {noun for name in ("topic", "artefact", "lone_thing") for noun in slots()[name]}


@cache
def _other_words() -> list[str]:
    text = " ".join(
        line for name in ("skills-work", "skills-services", "effort-high") for line in messages(name)
    )
    return sorted({*re.findall(r"\b(?:the|an?|my|our) ([a-z]{4,})\b", text)})


def _sloppy(piece: Piece, chance: Random) -> Piece:
    def typed(found: re.Match[str]) -> str:
        word = found[0]
        if word in _SHORTHAND and chance.random() < SHORTHAND_SHARE:
            return chance.choice(_SHORTHAND[word].split())
        if word == "the" and chance.random() < NO_ARTICLE_SHARE:
            return ""
        if len(word) < 4 or chance.random() > SLIP_SHARE:
            return word
        at = chance.randrange(1, len(word) - 1)
        head, one, two, tail = word[:at], word[at], word[at + 1], word[at + 2 :]
        return head + chance.choice([two + one, two, one, one + one + two]) + tail

    text = re.sub(r"(?<![\w<#@|:/!])[A-Za-z]+\b", typed, re.sub(r"(?<=\w)'", "", piece.text))
    return replace(piece, text=text if piece.label or chance.random() < 0.7 else text.replace(",", " "))
