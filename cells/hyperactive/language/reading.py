"""Cuts a message into clauses. It blocks, first until the tagger has loaded, so it belongs on a thread."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

from cells.hyperactive.language.clauses import PROMISES, SURE_OF_WORD, ReadClause
from cells.hyperactive.language.exact_forms import exact_clause
from cells.hyperactive.language.repairs import rejoined, with_whole_title
from cells.hyperactive.vocabulary import MAX_TEXT
from cells.hyperactive.when import UnreadableWhen, WhenReader
from cells.hyperactive.when.spans import read_span
from cells.kit.embedded.shared_tagger import shared_tagger
from cells.kit.embedded.tagger import Clause, Span

MOST_LINES = 101
OPENING = 60
"""The characters in which a long message may ask for all the rest to be filed."""
_BULLET = re.compile(r"\s*(?:[-*•◦–]|\d{1,3}[.)]|\[ ?\])\s+")


@dataclass(frozen=True, slots=True)
class ReadMessage:
    clauses: tuple[ReadClause, ...]
    """Empty only if the tagger could not load."""
    is_too_long: bool = False
    """Only its start was read."""


def read_clauses(text: str, reader: WhenReader) -> ReadMessage:
    if exact := exact_clause(text):
        return ReadMessage((ReadClause(text, exact, reader, exact.action),))
    read = _tagged(text[:MAX_TEXT], reader)
    read = replace(read, is_too_long=read.is_too_long or (bool(read.clauses) and len(text) > MAX_TEXT))
    if read.is_too_long:
        opening = _tagged(text[:OPENING].rpartition(" ")[0], reader).clauses[0]
        if opening.action == "promise" and opening.is_sure:
            read = replace(read, clauses=(replace(opening, message=text),))
    if read.clauses and read.clauses[0].action in PROMISES and len(text) <= MAX_TEXT:
        read = _as_list(text, read) or (_as_long_task(text, read) if read.is_too_long else read)
    _share_times([clause for clause in read.clauses if clause.action in PROMISES])
    for clause in read.clauses:
        clause.read_time()
    return read


def read_as_task(text: str, reader: WhenReader, action: str = "promise") -> ReadClause:
    """For words that are known to be one task, whatever they sound like."""
    lead = "todo: "
    message = lead + text.strip()
    found = _tagged(message, reader).clauses
    times = [span for clause in found for span in clause.spans("time", "repeat", "warning")]
    edges = [len(lead), *(edge for span in times for edge in (span.start, span.end)), len(message)]
    titles = [
        Span("title", start, end, message[start:end].strip(" ,"), 1.0)
        for start, end in zip(edges[::2], edges[1::2], strict=True)
        if any(map(str.isalnum, message[start:end]))
    ]
    if len(found) == 1 and found[0].action in PROMISES and found[0].is_sure and found[0].has("title"):
        is_read_whole = found[0].tagged.end == len(message)
        if is_read_whole:
            return replace(found[0], action=action)
    spans = tuple(sorted([*titles, *times], key=lambda span: span.start))
    return ReadClause(message, Clause(0, len(message), {action: 1.0}, spans, 1.0), reader, action)


def _tagged(text: str, reader: WhenReader) -> ReadMessage:
    if (tagger := shared_tagger()) is None:
        return ReadMessage(())
    tagged = tagger.read(text)
    is_cut_surely = tagged.clause_confidence >= SURE_OF_WORD
    whole = (with_whole_title(text, clause) for clause in rejoined(tagged.clauses))
    clauses = (ReadClause(text, clause, reader, clause.action, is_cut_surely) for clause in whole)
    return ReadMessage(tuple(clauses), tagged.is_too_long)


def _as_list(text: str, read: ReadMessage) -> ReadMessage | None:
    """Each bullet is one task, however many there are. A line above them may give their time."""
    first = read.clauses[0]
    lines = [line for line in text.splitlines() if line.strip()]
    heading = lines.pop(0) if not _BULLET.match(lines[0]) else ""
    bullets = [found for line in lines[:MOST_LINES] if (found := _BULLET.match(line))]
    if len(bullets) < max(2, len(lines[:MOST_LINES])):
        return None
    tasks = [read_as_task(found.string[found.end() :], first.reader, first.action) for found in bullets]
    times = [span.text for span in first.spans("time", "repeat") if span.end <= len(heading)]
    try:
        shared = read_span(first.reader, " ".join(times)) if times else None
    except UnreadableWhen:
        return None
    is_sure = first.chance >= SURE_OF_WORD
    return ReadMessage(tuple(replace(task, shared_time=shared, is_cut_surely=is_sure) for task in tasks))


def _as_long_task(text: str, read: ReadMessage) -> ReadMessage:
    """After "remind me to", all the rest is the task. Its time may stand at either end."""
    first = read.clauses[0]
    titles = first.spans("title")
    if first.action != "promise" or not titles:
        return read
    start, end = titles[0].start, len(text)
    before = [span for span in first.tagged.spans if span.end <= start]
    ending = text[-200:].partition(" ")[2]
    closing = [
        span
        for clause in _tagged(f"remind me to {ending}", first.reader).clauses
        for span in clause.spans("time")
    ]
    after = []
    if closing and text.rstrip(" .!").endswith(closing[-1].text):
        end = text.rindex(closing[-1].text)
        after = [replace(closing[-1], start=end, end=end + len(closing[-1].text))]
    spans = (*before, Span("title", start, end, text[start:end], 1.0), *after)
    return ReadMessage((replace(first, tagged=replace(first.tagged, end=len(text), spans=spans)),))


def _share_times(tasks: list[ReadClause]) -> None:
    """A time that opens or closes the sentence is for all of its tasks. An hour takes the day before it."""
    if len(tasks) < 2 or tasks[0].message is not tasks[1].message:
        return
    first, last = tasks[0], tasks[-1]
    with suppress(UnreadableWhen):
        if "\n" not in first.message and not any(task.has("time", "repeat") for task in tasks[:-1]):
            for task in tasks[:-1]:
                task.shared_time = last.when()
            return
        titles = first.spans("title")
        opening = [span.text for span in first.spans("time") if titles and span.end <= titles[0].start]
        shared = read_span(first.reader, " ".join(opening)) if opening else None
        for before, task in pairwise(tasks):
            before.read_time()
            task.shared_time = shared or (before.when() if task.has("time") else None)
