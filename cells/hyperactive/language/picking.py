"""Finds the item that some words mean: "sent the budget" is "Send Dana the Q3 budget"."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Generic, TypeVar

from cells.hyperactive.language.words import VERBS
from cells.kit.embedded import Embedded, EmbeddedUnavailable

Key = TypeVar("Key")

MOST_COMPARED_BY_MEANING = 40
MOST_SEARCHED_BY_MEANING = 100
MOST_OFFERED = 4
VERB_WEIGHT = 0.4
# Cosines of the encoder's vectors.
RELATED, ALIKE = 0.42, 0.6
# A search that finds nothing related shows the nearest text, if it is this near.
NEAREST = 0.3
# An item that scores within this of the best one fits as well.
CLOSE = 0.2

_FILLER = frozenset(
    re.findall(
        r"\w+",
        """a an the my our his her their that this it to for of on in at with w about re and from up out off
        over back i we is are was has have had got been s ve just already finally thing things stuff one item
        task reminder""",
    )
)
_PRESENT = dict(
    re.findall(
        r"(\w+):(\w+)",
        """sent:send wrote:write written:write paid:pay bought:buy spoke:talk speak:talk told:tell gave:give
        met:meet made:make ran:run took:take went:go did:do built:build brought:bring found:find left:leave
        saw:see fed:feed rang:call phone:call phoned:call""",
    )
)


@dataclass(frozen=True)
class Matches(Generic[Key]):
    keys: tuple[Key, ...]
    """The items that could be meant, likeliest first. Empty if none fits."""
    sure: bool
    """One item is meant, beyond doubt. Otherwise the person must choose among `keys`, or confirm the one."""


async def pick_item(words: str, titles: Mapping[Key, str], embedded: Embedded | None) -> Matches[Key]:
    """Meaning alone never makes it sure. Put the likeliest titles first: only some are read for meaning."""
    asked = _stems(words)
    stems = {key: _stems(title) for key, title in titles.items()}
    vocabulary = set[str]().union(*stems.values())
    spellings = {stem: _spellings(stem, vocabulary) for stem in asked}
    missed = {key: {stem for stem in asked if not spellings[stem] & stems[key]} for key in titles}
    shares = {key: 1 - _weight(missed[key]) / _weight(asked) if asked else 0.0 for key in titles}
    shortlist = sorted(titles, key=lambda key: -shares[key])[:MOST_COMPARED_BY_MEANING]
    cosines = await _cosines(words, {key: titles[key] for key in shortlist}, embedded)

    def fits(key: Key) -> bool:
        shares_a_subject = (asked - missed[key]) - _VERB_STEMS
        return bool(shares_a_subject or (asked and not missed[key]) or cosines[key] >= RELATED)

    def is_named(key: Key) -> bool:
        if not missed[key]:
            return bool(asked)
        is_said_whole = len(stems[key]) > 1 and stems[key] <= asked
        return is_said_whole or (missed[key] <= _VERB_STEMS < _VERB_STEMS | asked and cosines[key] >= ALIKE)

    scores = {key: shares[key] + cosines[key] / 2 for key in shortlist if fits(key)}
    ranked = sorted(scores, key=lambda key: -scores[key])
    whole = [key for key in ranked if asked and not missed[key]]
    exact = [key for key in whole if stems[key] == asked and len(asked) > 1]
    rivals = exact or whole or [key for key in ranked if scores[key] >= scores[ranked[0]] - CLOSE]
    return Matches(tuple(rivals[:MOST_OFFERED]), sure=len(rivals) == 1 and is_named(rivals[0]))


async def rank_items(words: str, texts: Mapping[Key, str], embedded: Embedded | None) -> list[Key]:
    """A search. Texts that have all of the words lead, and those that are close in meaning follow.

    Texts with only some of the words count when none has them all.
    """
    asked = _stems(words)
    stems = {key: _stems(text) for key, text in texts.items()}
    vocabulary = set[str]().union(*stems.values())
    spellings = {stem: _spellings(stem, vocabulary) for stem in asked}
    found = {key: {stem for stem in asked if spellings[stem] & stems[key]} for key in texts}
    whole = [key for key in texts if (asked and found[key] == asked) or _has_phrase(texts[key], words)]
    others = sorted((key for key in texts if key not in whole), key=lambda key: -len(found[key]))
    cosines = await _cosines(words, {key: texts[key] for key in others[:MOST_SEARCHED_BY_MEANING]}, embedded)
    least = ALIKE if whole else max(NEAREST, min(RELATED, max(cosines.values(), default=0.0)))
    close = [key for key in cosines if cosines[key] >= least or (not whole and found[key] - _VERB_STEMS)]
    return whole + sorted(close, key=lambda key: -len(found[key]) - cosines[key])


def _has_phrase(text: str, words: str) -> bool:
    """Not every script has spaces between its words."""
    return not words.isascii() and words.casefold() in text.casefold()


async def _cosines(words: str, texts: Mapping[Key, str], embedded: Embedded | None) -> dict[Key, float]:
    if embedded and texts:
        with suppress(EmbeddedUnavailable):
            vectors = await embedded.embed([words, *texts.values()])
            return dict(zip(texts, (vectors[1:] @ vectors[0]).tolist(), strict=True))
    return dict.fromkeys(texts, 0.0)


def _stem(word: str) -> str:
    stem = re.sub(
        r"(?<=\w{3})(?:ing|ed|als?|es|(?<!s)s|e)$", "", re.sub(r"ie[ds]$", "y", _PRESENT.get(word, word))
    )
    return re.sub(r"([a-z])\1$", r"\1", stem)


_VERB_STEMS = frozenset(map(_stem, VERBS))


def _stems(text: str) -> set[str]:
    return {_stem(word) for word in re.findall(r"\w+", text.lower()) if word not in _FILLER}


def _weight(stems: set[str]) -> float:
    return sum(VERB_WEIGHT if stem in _VERB_STEMS else 1 for stem in stems)


def _spellings(stem: str, vocabulary: set[str]) -> set[str]:
    """The word itself if a title has it. If none does, the words that it may be a slip or a start of."""
    if stem in vocabulary or len(stem) < 5 or not stem.isalpha():
        return {stem}
    return {
        word
        for word in vocabulary
        if word[0] == stem[0] and (word.startswith(stem) or SequenceMatcher(None, stem, word).ratio() >= 0.82)
    }
