"""Finds the item that some words mean: "sent the budget" is "Send Dana the Q3 budget"."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache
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
# A word that is spelt this much like another may be a slip for it.
SLIP = 0.82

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
    found = _found_in(titles, asked)
    # If a title has every word, no other is offered.
    shortlist = [key for key in titles if found.get(key) == asked] or _most_found_first(
        titles, found, _weight
    )
    del shortlist[MOST_COMPARED_BY_MEANING:]
    stems = {key: _stems(titles[key]) for key in shortlist}
    missed = {key: asked - found.get(key, set()) for key in shortlist}
    shares = {key: 1 - _weight(missed[key]) / _weight(asked) if asked else 0.0 for key in shortlist}
    is_plain = len(shortlist) == 1 and found.get(shortlist[0]) == asked
    cosines = await _cosines(words, {key: titles[key] for key in shortlist}, None if is_plain else embedded)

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


async def rank_items(
    words: str, texts: Mapping[Key, str], embedded: Embedded | None, shown: int
) -> list[Key]:
    """A search. Texts that have all of the words lead. Within what is `shown`, those close in meaning follow.

    Texts with only some of the words count when none has them all.
    """
    asked = _stems(words)
    found = _found_in(texts, asked)
    # Not every script has spaces between its words.
    phrase = None if words.isascii() else words.casefold()
    whole = [key for key in texts if found.get(key) == asked or (phrase and phrase in texts[key].casefold())]
    if len(whole) > shown:
        return whole
    others = [key for key in _most_found_first(texts, found, len) if key not in whole]
    cosines = await _cosines(words, {key: texts[key] for key in others[:MOST_SEARCHED_BY_MEANING]}, embedded)
    held = {key: found.get(key, set()) for key in cosines}
    least = ALIKE if whole else max(NEAREST, min(RELATED, max(cosines.values(), default=0.0)))
    close = [key for key in cosines if cosines[key] >= least or (not whole and held[key] - _VERB_STEMS)]
    return whole + sorted(close, key=lambda key: -len(held[key]) - cosines[key])


def _most_found_first(
    texts: Mapping[Key, str], found: Mapping[Key, set[str]], weight: Callable[[set[str]], float]
) -> list[Key]:
    holders = sorted((key for key in texts if key in found), key=lambda key: -weight(found[key]))
    return holders + [key for key in texts if key not in found]


def _found_in(texts: Mapping[Key, str], asked: set[str]) -> dict[Key, set[str]]:
    """Which of the stems each text has, for the texts that have any."""
    lowered = {key: text.lower() for key, text in texts.items()}
    found: dict[Key, set[str]] = {}
    for stem in asked:
        holders = _holders(stem, lowered) or [
            key for spelling in _spellings(stem, lowered.values()) for key in _holders(spelling, lowered)
        ]
        for key in holders:
            found.setdefault(key, set()).add(stem)
    return found


def _holders(stem: str, lowered: Mapping[Key, str]) -> list[Key]:
    """Only words that begin like one of the stem's forms are stemmed, since there may be thousands."""
    is_form = cache(lambda word: word not in _FILLER and _stem(word) == stem)
    holders = []
    for start in {stem.removesuffix("y") or stem, *_PAST_FORMS.get(stem, ())}:
        forms = re.compile(rf"\b{start}\w*").findall
        holders += [key for key, text in lowered.items() if start in text and any(map(is_form, forms(text)))]
    return holders


async def _cosines(words: str, texts: Mapping[Key, str], embedded: Embedded | None) -> dict[Key, float]:
    if embedded and texts:
        with suppress(EmbeddedUnavailable):
            vectors = await embedded.embed_titles([words, *texts.values()])
            return dict(zip(texts, (vectors[1:] @ vectors[0]).tolist(), strict=True))
    return dict.fromkeys(texts, 0.0)


def _stem(word: str) -> str:
    stem = re.sub(
        r"(?<=\w{3})(?:ing|ed|als?|es|(?<!s)s|e)$", "", re.sub(r"ie[ds]$", "y", _PRESENT.get(word, word))
    )
    return re.sub(r"([a-z])\1$", r"\1", stem)


_VERB_STEMS = frozenset(map(_stem, VERBS))
_PAST_FORMS = {stem: [word for word in _PRESENT if _stem(word) == stem] for stem in map(_stem, _PRESENT)}


def _stems(text: str) -> set[str]:
    return {_stem(word) for word in re.findall(r"\w+", text.lower()) if word not in _FILLER}


def _weight(stems: set[str]) -> float:
    return sum(VERB_WEIGHT if stem in _VERB_STEMS else 1 for stem in stems)


def _spellings(stem: str, lowered: Iterable[str]) -> set[str]:
    """The stems in the texts that this one may be a slip or a start of."""
    if len(stem) < 5 or not stem.isalpha():
        return set()
    words = set(re.findall(rf"\b{stem[0]}\w*", " ".join(lowered)))
    matcher = SequenceMatcher(None, stem)

    def is_slip(word: str) -> bool:
        matcher.set_seq2(word)
        return matcher.quick_ratio() >= SLIP and matcher.ratio() >= SLIP

    return {word for word in _stems(" ".join(words)) if word.startswith(stem) or is_slip(word)}
