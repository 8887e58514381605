"""Finds the item that some words mean: "sent the budget" is "Send Dana the Q3 budget"."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache
from typing import Generic, TypeVar

from cells.hyperactive.language.words import VERBS, without_case_or_accents
from cells.kit.embedded import Embedded, EmbeddedUnavailable

Key = TypeVar("Key")

MOST_COMPARED_BY_MEANING = 40
MOST_SEARCHED_BY_MEANING = 100
MOST_READ_FOR_MEANING_ALONE = 2000
"""Where no text has a word of the subject. The first reading of each takes over a millisecond."""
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
    fitting: tuple[Key, ...]
    """For "all of them": every item that has all of the words or, if none has, the same as one of `keys`."""
    sure: bool
    """One item is meant, beyond doubt. Otherwise the person must choose among `keys`, or confirm the one."""


async def pick_item(
    words: str, titles: Mapping[Key, str], embedded: Embedded | None, *, needs_a_word: bool = False
) -> Matches[Key]:
    """Meaning alone never makes it sure. Put the likeliest titles first: not all are read for meaning."""
    asked, stem = _stems(words), cache(_stem)
    found = _found_in(titles, asked)
    stems_of = cache(lambda key: _stems(titles[key], stem))
    # If a title has every word, no other is offered.
    whole = [key for key in titles if found.get(key) == asked]
    exact = [key for key in whole if len(asked) > 1 and stems_of(key) == asked]
    shortlist = exact or whole or _most_found_first(titles, found, _weight)
    reads_all = not (whole or needs_a_word or _has_a_subject(found))
    shortlist = shortlist[: MOST_READ_FOR_MEANING_ALONE if reads_all else MOST_COMPARED_BY_MEANING]
    missed = {key: asked - found.get(key, set()) for key in shortlist}
    is_plain = len(shortlist) == 1 and bool(whole)
    cosines = await _cosines(words, {key: titles[key] for key in shortlist}, None if is_plain else embedded)

    def fits(key: Key) -> bool:
        return bool(whole or (asked - missed[key]) - _VERB_STEMS or cosines[key] >= RELATED)

    def score(key: Key) -> float:
        return (1 - _weight(missed[key]) / _weight(asked) if asked else 0.0) + cosines[key] / 2

    def is_named(key: Key) -> bool:
        is_said_whole = len(stems_of(key)) > 1 and stems_of(key) <= asked
        is_alike = missed[key] <= _VERB_STEMS < _VERB_STEMS | asked and cosines[key] >= ALIKE
        return bool(whole) or is_said_whole or is_alike

    ranked = sorted(filter(fits, shortlist), key=lambda key: -score(key))
    rivals = ranked if whole else [key for key in ranked if score(key) >= score(ranked[0]) - CLOSE]
    subjects = {frozenset(found[key]) for key in rivals if found.get(key, set()) - _VERB_STEMS}
    as_good = (key for key in titles if key in found and frozenset(found[key]) in subjects)
    fitting = whole or dict.fromkeys([*rivals, *as_good])
    return Matches(tuple(rivals), tuple(fitting), sure=len(rivals) == 1 and is_named(rivals[0]))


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
    most = MOST_SEARCHED_BY_MEANING if whole or _has_a_subject(found) else MOST_READ_FOR_MEANING_ALONE
    cosines = await _cosines(words, {key: texts[key] for key in others[:most]}, embedded)
    cosines |= {key: 0.0 for key in others[most:] if key in found}
    held = {key: found.get(key, set()) for key in cosines}
    least = ALIKE if whole else max(NEAREST, min(RELATED, max(cosines.values(), default=0.0)))
    close = [key for key in cosines if cosines[key] >= least or (not whole and held[key] - _VERB_STEMS)]
    return whole + sorted(close, key=lambda key: -len(held[key]) - cosines[key])


def _has_a_subject(found: Mapping[Key, set[str]]) -> bool:
    return any(stems - _VERB_STEMS for stems in found.values())


def _most_found_first(
    texts: Mapping[Key, str], found: Mapping[Key, set[str]], weight: Callable[[set[str]], float]
) -> list[Key]:
    holders = sorted((key for key in texts if key in found), key=lambda key: -weight(found[key]))
    return holders + [key for key in texts if key not in found]


def _found_in(texts: Mapping[Key, str], asked: set[str]) -> dict[Key, set[str]]:
    """Which of the stems each text has, for the texts that have any."""
    lowered = {key: without_case_or_accents(text) for key, text in texts.items()}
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
        r"(?<=\w{3})(?:ings?|ed|als?|es|(?<!s)s|e)$", "", re.sub(r"ie[ds]$", "y", _PRESENT.get(word, word))
    )
    return re.sub(r"([a-z])\1$", r"\1", stem)


_VERB_STEMS = frozenset(map(_stem, VERBS))
_PAST_FORMS = {stem: [word for word in _PRESENT if _stem(word) == stem] for stem in map(_stem, _PRESENT)}


def _stems(text: str, stem: Callable[[str], str] = _stem) -> set[str]:
    return {stem(word) for word in re.findall(r"\w+", without_case_or_accents(text)) if word not in _FILLER}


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
