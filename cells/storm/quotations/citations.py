"""Checking a report: which of its citations are borne out, and its text with each one marked."""

import re
from dataclasses import dataclass
from enum import StrEnum

from cells.storm.quotations.finding import Quotation, find_quotations
from cells.storm.quotations.locator import Locator, QuotationPlace
from cells.storm.quotations.marks import UNSUPPORTED, VERIFIED, without_marks
from cells.storm.quotations.qualifiers import cuts_negation, drops_condition
from cells.storm.quotations.typography import count_words, fold, skeleton

MIN_WORDS = 3
_MAX_CLAIM_SIDE = 300
_ELLIPSIS = re.compile(r"\.\.\.|\. \. \.")
# An ellipsis at either end, and the stop or comma that writers put inside the closing mark.
_LOOSE_ENDS = re.compile(r"^(?:\[?\.\.\.\]?|[ ,;:])+|(?:\[\.\.\.\]|[ .,;:。、]){1,12}$")
_SENTENCE_BREAK = re.compile(r"[.!?。][\"”]?(?: ?\[[\d, ]+\])?(?:\s+|$)|\n")
_YEARS = range(1900, 2100)


class CitationFault(StrEnum):
    NO_QUOTATION = "no quotation"
    NO_SUCH_PASSAGE = "no such passage"
    TOO_SHORT = "too short to prove anything"
    WORDS_LEFT_OUT = "words left out"
    NEGATION_CUT = "cuts off a negation"
    CONDITION_DROPPED = "drops a condition"
    NOT_FOUND = "not in the sources"


@dataclass(frozen=True)
class Citation:
    """`passage`, `source` (a title) and `origin` say where the words stand, else where they were said to.

    `claim` is the report's sentence around the quotation. `reason` is empty when it is supported.
    `sentence` is the source's sentence around it, and is empty if the words were not found.
    """

    quote: str
    passage: int | None
    source: str | None
    origin: str | None
    supported: bool
    claim: str
    reason: str
    sentence: str = ""

    @property
    def is_excerpt(self) -> bool:
        """Whether the source's sentence says more than was quoted."""
        return len(skeleton(self.sentence)) > len(skeleton(self.quote))


@dataclass(frozen=True)
class CheckedReport:
    text: str
    citations: tuple[Citation, ...]


def check_report(report: str, locator: Locator) -> CheckedReport:
    report = without_marks(report)
    citations = []
    edits = []
    for quotation in find_quotations(report):
        if _is_citation(quotation, locator):
            citation = _check(quotation, report, locator)
            citations.append(citation)
            edits += _edits(quotation, citation, report)
    for start, end, text in sorted(edits, reverse=True):
        report = report[:start] + text + report[end:]
    return CheckedReport(report, tuple(citations))


def _is_citation(quotation: Quotation, locator: Locator) -> bool:
    """Not so the interval [0, 1], the year [2024], or mere words in quotes where there are no sources."""
    if not quotation.words:
        return all(n in locator.numbers or (n and n not in _YEARS) for n in quotation.numbers)
    return bool(quotation.numbers or locator.passages)


def _check(quotation: Quotation, report: str, locator: Locator) -> Citation:
    lead, tail = _sentence_around(quotation, report)
    claim = " ".join((lead + report[quotation.span[0] : quotation.end] + tail).split()).lstrip(">-•+ ")
    place, fault = _trace(quotation, (lead, tail), locator)
    cited = (passage for passage in locator.passages if passage.number in quotation.numbers)
    passage = place.passage if place else next(cited, None)
    return Citation(
        quote=quotation.words,
        passage=passage.number if passage else next(iter(quotation.numbers), None),
        source=passage.title if passage else None,
        origin=passage.origin if passage else None,
        supported=fault is None,
        claim=claim,
        reason=fault.value if fault else "",
        sentence=place.sentence.text if place else "",
    )


def _trace(
    quotation: Quotation, own_words: tuple[str, str], locator: Locator
) -> tuple[QuotationPlace | None, CitationFault | None]:
    """Where the words stand, if anywhere, and what is wrong with quoting them so, if anything."""
    if quotation.numbers and locator.numbers.isdisjoint(quotation.numbers):
        return None, CitationFault.NO_SUCH_PASSAGE
    if not quotation.words:
        return None, CitationFault.NO_QUOTATION
    folded = fold(quotation.words).strip()
    quote = _LOOSE_ENDS.sub("", folded)
    if count_words(quote) < MIN_WORDS:
        return None, CitationFault.TOO_SHORT
    misquoted = []
    for place in locator.places(quote, quotation.numbers):
        if cuts_negation(place.sentence, own_words[0], trails_off=folded.endswith(("...", "...]"))):
            misquoted.append((place, CitationFault.NEGATION_CUT))
        elif drops_condition(place.sentence, " ".join(own_words)):
            misquoted.append((place, CitationFault.CONDITION_DROPPED))
        else:
            return place, None
    if misquoted:
        return misquoted[0]
    return None, CitationFault.WORDS_LEFT_OUT if _ELLIPSIS.search(quote) else CitationFault.NOT_FOUND


def _sentence_around(quotation: Quotation, report: str) -> tuple[str, str]:
    start, end = quotation.span[0], quotation.end
    lead = _SENTENCE_BREAK.split(report[max(0, start - _MAX_CLAIM_SIDE) : start])[-1]
    rest = report[end : end + _MAX_CLAIM_SIDE]
    if quotation.words.endswith((".", "!", "?")) and rest.lstrip()[:1].isupper():
        return lead, ""
    stop = _SENTENCE_BREAK.search(rest)
    return lead, rest[: stop.end()] if stop else rest


def _edits(quotation: Quotation, citation: Citation, report: str) -> list[tuple[int, int, str]]:
    """The mark after the quotation, and its number put right."""
    mark = VERIFIED if citation.supported else UNSUPPORTED.format(citation.reason)
    numbers = [citation.passage] if citation.sentence else quotation.numbers
    label = f"[{', '.join(map(str, numbers))}]" if numbers else ""
    if quotation.reference is None:
        return [(quotation.end, quotation.end, f" {label} {mark}" if label else f" {mark}")]
    start, end = quotation.reference
    if end == quotation.end:
        return [(start, end, f"{label} {mark}")]
    if report[start].isalpha():
        label = f"{report[start:end].split()[0]} {numbers[0]}"  # "Passage 3 says"
    return [(start, end, label), (quotation.end, quotation.end, f" {mark}")]
