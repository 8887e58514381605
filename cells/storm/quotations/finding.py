"""Finding the quotations and passage numbers in a report, in the forms that models write them."""

import re
from dataclasses import dataclass, replace

from cells.storm.quotations.typography import UNSPACED, count_words

# With no number, fewer words in quotes are a name or a turn of phrase.
MIN_UNCITED_WORDS = 5

_LABEL = r"(?:(?:passages?|sources?|p)\.? ?|[#^])?"
_NUMBERS = rf"{_LABEL}\d{{1,9}}(?: ?(?:[,;&–-]|and) ?{_LABEL}\d{{1,9}}){{0,20}}"
_SQUARE = rf"[\[【]{{1,2}} ?{_NUMBERS}(?:[ ,:;✓✔✅]{{1,4}}verified| ?[✓✔✅])? ?[\]】]{{1,2}}"
_BRACKETED = re.compile(rf"{_SQUARE}(?:,? ?{_SQUARE})*", re.I)
_REFERENCE = re.compile(rf"{_BRACKETED.pattern}|\((?!\d{{4}}\)){_NUMBERS}\)", re.I)
_REFERENCE_AFTER = re.compile(rf"[ \t\xa0*_.,;:—–(-]{{0,6}}(?P<reference>{_REFERENCE.pattern})", re.I)
_REFERENCE_BELOW = re.compile(
    rf"[\s>*_.—–-]{{1,12}}(?P<reference>{_REFERENCE.pattern})(?=[ .*_]*$)", re.I | re.M
)
_REFERENCE_BEFORE = re.compile(
    rf"(?P<reference>{_REFERENCE.pattern}|\bpassage \d{{1,9}}\b)[^.!?\[\]\n]{{0,60}}[\s>]*$", re.I
)
_REFERENCE_LATER = re.compile(rf"[^.!?\[\]\n\x01]{{0,100}}(?P<reference>{_BRACKETED.pattern})", re.I)

_REFERENCE_INSIDE = re.compile(rf" {_SQUARE}\.?$", re.I)

_CODE = re.compile(r"^ {0,3}(```|~~~).*?^ {0,3}\1|(?<!`)`[^`\n]+`(?!`)", re.M | re.S)
_DOUBLE_MARK = re.compile(r'["“”„«»「」]')
_OPENER_CURLED_WRONGLY = re.compile(r"(?<=\s)”(?![.,;:!?)*_]*(?:[\s\[(]|$))")
_SINGLE_QUOTED = re.compile(
    rf"(?<!\w)['‘](?=\S)(?:(?!\s['‘])[^\n\x01]){{1,600}}?['’](?={_REFERENCE_AFTER.pattern})", re.I
)
_BLOCK = re.compile(r"(?:^ {0,3}>.*(?:\n|\Z))+", re.M)
_BLOCK_PREFIX = re.compile(r"^ {0,3}(?:> ?)+", re.M)
_BLOCK_ITEM = re.compile(
    rf"[^\s>].*?(?=[\s>—–-]{{0,12}}(?:(?:{_REFERENCE.pattern})[ .]*$|\Z))", re.I | re.M | re.S
)
_FRAME = re.compile(rf"^[*_]*\x01{{20}}|\x01{{20}}(?:[*_.]*$|{_REFERENCE_AFTER.pattern})", re.I)
_IN_WORD = re.compile(rf"[^\W_{UNSPACED}]")
_TAKEN = "\x01"


@dataclass(frozen=True)
class Quotation:
    """Quoted words and the numbers cited for them; either may be missing. Spans index the report."""

    words: str
    span: tuple[int, int]
    numbers: tuple[int, ...] = ()
    reference: tuple[int, int] | None = None

    @property
    def end(self) -> int:
        return max(self.span[1], self.reference[1] if self.reference else 0)


def find_quotations(report: str) -> list[Quotation]:
    """Every quotation and bare citation outside code, in order."""
    # Each step blanks out what it takes, so that places stay the same and nothing is taken twice.
    text = _blank(report, [code.span() for code in _CODE.finditer(report)], "x")
    spans = _double_quoted(text)
    spans += [found.span() for found in _SINGLE_QUOTED.finditer(_blank(text, spans))]
    blocks = _block_quoted(_blank(text, spans))
    found = [
        Quotation(_words(report, start + 1, end - 1), (start, end))
        for start, end in spans
        if not any(first <= start < last for first, last in blocks)
    ]
    found += [Quotation(_words(report, *span), span) for span in blocks]
    found = [_with_inner_reference(quotation, text) for quotation in found]
    text = _blank(text, spans + blocks)
    for pattern in (_REFERENCE_AFTER, _REFERENCE_BELOW, _REFERENCE_BEFORE, _REFERENCE_LATER):
        for place, quotation in enumerate(found):
            if not quotation.reference and (span := _reference(pattern, text, quotation)):
                found[place] = replace(quotation, numbers=_numbers(text[slice(*span)]), reference=span)
                text = _blank(text, [span])
    found = [one for one in found if one.numbers or count_words(one.words) >= MIN_UNCITED_WORDS]
    found += [
        Quotation("", bare.span(), _numbers(bare[0]), bare.span()) for bare in _BRACKETED.finditer(text)
    ]
    return sorted(found, key=lambda quotation: quotation.end)


def _double_quoted(text: str) -> list[tuple[int, int]]:
    """Outermost pairs. A mark with a number after it closes all that is open, so none checks only a part."""
    spans: list[tuple[int, int]] = []
    start = depth = 0
    closed_early: int | None = None
    for mark in _DOUBLE_MARK.finditer(text):
        at = mark.start()
        before, after = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
        opens = mark[0] in "„«「" or (mark[0] in '"“' and _looks_open(before, after))
        opens = opens or bool(_OPENER_CURLED_WRONGLY.match(text, at))
        cited = not opens and _REFERENCE_AFTER.match(text, at + 1)
        if depth and (cited or not (opens or (before.isspace() and mark[0] == '"'))):
            closed_early = len(spans) if cited and depth > 1 else closed_early
            depth = 0 if cited else depth - 1
            if not depth:
                spans.append((start, at + 1))
        elif cited and closed_early is not None and "\n\n" not in text[spans[closed_early][1] : at]:
            # The number that closed it was the source's own footnote.
            spans[closed_early:], closed_early = [(spans[closed_early][0], at + 1)], None
        elif cited and spans and _is_unfinished(text, spans[-1][1], at):
            _reopen(spans, text, at)
        elif opens or (not depth and not cited and not _IN_WORD.match(before) and mark[0] != "”"):
            start, depth = start if depth else at, depth + 1
    return spans


def _reopen(spans: list[tuple[int, int]], text: str, at: int) -> None:
    """Pairs a mark that closes nothing. Unless an inch mark explains it, it takes in all that it may."""
    start, end = spans.pop()
    while spans and not text[end - 2].isdigit() and _is_unfinished(text, spans[-1][1], start):
        start, end = spans.pop()
    spans.append((start, at + 1))


def _looks_open(before: str, after: str) -> bool:
    if after.isspace():
        return False
    return before.isspace() or (before in '([{*_—–-:/>="“' and bool(_IN_WORD.match(after)))


def _is_unfinished(text: str, closed_at: int, mark_at: int) -> bool:
    between = text[closed_at:mark_at]
    return "\n\n" not in between and not _REFERENCE_AFTER.match(between)


def _block_quoted(text: str) -> list[tuple[int, int]]:
    """Block quotes that are not merely a frame around words in quote marks."""
    spans = []
    for block in _BLOCK.finditer(text):
        at = block.start()
        while item := _BLOCK_ITEM.search(text, at, block.end()):
            if count_words(_REFERENCE.sub("", item[0])) and not _FRAME.search(item[0]):
                spans.append(item.span())
            cited = _REFERENCE_BELOW.match(text, item.end())
            at = cited.end() if cited else item.end()
    return spans


def _with_inner_reference(quotation: Quotation, text: str) -> Quotation:
    """In `"the words [3]"` the number is no part of the words. In `"the words [3]" [7]` it is a footnote."""
    inner = _REFERENCE_INSIDE.search(quotation.words)
    outer = _REFERENCE_AFTER.match(text, quotation.span[1])
    if inner is None or (outer and _numbers(outer["reference"]) != _numbers(inner[0])):
        return quotation
    return replace(quotation, words=quotation.words[: inner.start()].rstrip(), numbers=_numbers(inner[0]))


def _reference(pattern: re.Pattern[str], text: str, quotation: Quotation) -> tuple[int, int] | None:
    start, end = quotation.span
    if pattern is _REFERENCE_BEFORE:
        found = pattern.search(text, max(0, start - 120, text.rfind(_TAKEN, 0, start)), start)
    else:
        found = pattern.match(text, end)
    is_adjacent = pattern in (_REFERENCE_AFTER, _REFERENCE_BELOW)
    if not found or not (is_adjacent or count_words(quotation.words) >= 3):
        return None
    # In `[1] "first" [2] "second"` each number belongs to the words after it.
    leads_next = text[found.end() :].lstrip(" :").startswith(_TAKEN)
    if is_adjacent and leads_next and text[:start].rstrip(" :").endswith("]"):
        return None
    return found.span("reference")


def _words(report: str, start: int, end: int) -> str:
    line = report[report.rfind("\n", 0, start) + 1 : start]
    words = report[start:end]
    return (_BLOCK_PREFIX.sub("", words) if _BLOCK_PREFIX.match(line) else words).strip()


def _numbers(reference: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", reference)))


def _blank(text: str, spans: list[tuple[int, int]], filler: str = _TAKEN) -> str:
    for start, end in spans:
        text = text[:start] + filler * (end - start) + text[end:]
    return text
