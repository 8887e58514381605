"""Turns what was found into rows: one for each owner, with a title and a deadline."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time
from hashlib import sha256
from zoneinfo import ZoneInfo

from cells.hyperactive.language.names import Member
from cells.hyperactive.language.words import as_title
from cells.hyperactive.notes.finding.found import Found
from cells.hyperactive.notes.finding.names import WRITER, split_names
from cells.hyperactive.notes.finding.outline import plain
from cells.hyperactive.notes.finding.statements import Mark
from cells.hyperactive.notes.headings import day_in, heading_of
from cells.hyperactive.notes.source import Part, Source
from cells.hyperactive.noticing.days import due, times_in, without_times
from cells.hyperactive.when import When, WhenReader
from cells.kit.errors import Refusal

MAX_ROWS = 300
LONGEST_TEXT = 300
LONGEST_QUOTE = 600
MOST_NAMESAKES = 3
_EVERYBODY = re.compile(
    r"(?i)@?(?:all(?: \w+)?|every(?:one|body)|(?:the )?(?:team|group)|folks|we|here|channel)"
)
_DEADLINE = re.compile(r"(?i)\b(?:by|before|due:?|deadline:?|no later than|eta:?)(?: |$)")
_CHAT_LOG_SOURCE = re.compile(r"\(\S+, \d\d:\d\d:\d\d\)$")
_LOOSE_END = re.compile(
    r"(?i)(?:[\s,;:.!?(–—-]|\(\W*\)|\[\W*\]|\b(?:by|due|deadline|eta|please|pls|thanks|too|then))$"
)


@dataclass(frozen=True, slots=True)
class Deadline:
    title: str
    words: str = ""
    when: When | None = None


@dataclass(frozen=True, slots=True)
class ProposedRow:
    fingerprint: str
    is_decision: bool
    quote: str
    text: str
    link: str | None
    assignee_name: str = ""
    assignee_id: str | None = None
    due: When | None = None
    caveat: str = ""


def deadline_of(found: Found, source: Source, reader: WhenReader) -> Deadline:
    """Read as of when it was written. Of several times, one after "by" wins, or else the last."""
    task = _CHAT_LOG_SOURCE.sub("", found.task)[: 2 * LONGEST_TEXT]
    if found.kind is Mark.DECISION:
        return Deadline(_title(task))
    writers = _as_written(reader, source.part_at(found.start))
    if (apart := times_in(found.due_words)) and (when := due([apart[0].meant], writers)):
        return Deadline(_title(task), found.due_words.strip(" ,."), _for_reader(when, writers, reader))
    times = times_in(task)[::-1]
    times.sort(key=lambda each: not _DEADLINE.search(task, max(0, each.start - 10), each.start + 7))
    for each in times:
        if (when := due([each.meant], writers)) and not when.repeat:
            title = _title(without_times(task, [each])) or _title(task)
            return Deadline(title, task[each.start : each.end], _for_reader(when, writers, reader))
    return Deadline(_title(task))


def rows_of(
    found: Sequence[Found],
    source: Source,
    reader: WhenReader,
    me: str,
    named: Callable[[str], Sequence[Member]],
) -> list[ProposedRow]:
    """`me` is the person's user id. `named` gives the people whom a name could mean."""
    _refuse_too_many(len(found))
    rows: dict[tuple[bool, str, str], ProposedRow] = {}
    in_line: Counter[tuple[int, str]] = Counter()
    for each in found:
        part, deadline = source.part_at(each.start), deadline_of(each, source, reader)
        quote = source.text[each.start : each.end][:LONGEST_QUOTE]
        row = ProposedRow("", each.kind is Mark.DECISION, quote, deadline.title, part.link, due=deadline.when)
        if deadline.when and has_passed(deadline.when, reader):
            row = replace(row, due=None, caveat=f"“{deadline.words}” has passed, so it has no date.")
        line_at = source.text.rfind("\n", 0, each.start) + 1
        line = plain(source.text[line_at : each.end] + source.text[each.end :].partition("\n")[0])
        for name in _owners(each, part, me):
            in_line[line_at, name] += 1
            same = " ".join(
                re.findall(r"\w+", f"{each.kind} {name} {in_line[line_at, name]} {line}".casefold())
            )
            assigned = _assigned(row, name, named(name) if name else (), source.text)
            key = row.is_decision, row.text.casefold(), assigned.assignee_id or name
            if row.text:
                rows.setdefault(key, replace(assigned, fingerprint=sha256(same.encode()).hexdigest()[:32]))
    _refuse_too_many(len(rows))
    return list(rows.values())


def has_passed(when: When, reader: WhenReader) -> bool:
    return when.at <= reader.now if when.has_time else when.at.astimezone(reader.zone).date() < reader.today


def _refuse_too_many(count: int) -> None:
    if count > MAX_ROWS:
        raise Refusal(
            f"Those notes hold {count:,} actions and decisions; the limit is {MAX_ROWS}. Send a part."
        )


def _title(task: str) -> str:
    task = " ".join(task.split())
    while (shorter := _LOOSE_END.sub("", task)) != task:
        task = shorter
    if len(task) > LONGEST_TEXT:
        task = re.sub(r"\s+\S*$", "", task[: LONGEST_TEXT - 1]) + "…"
    return as_title(task)


def _as_written(reader: WhenReader, part: Part) -> WhenReader:
    reader = replace(reader, now=part.written_at or reader.now, zone=ZoneInfo(part.tz or reader.zone.key))
    day = day_in(heading_of(part.text), reader.today)
    return replace(reader, now=datetime.combine(day, time(8), reader.zone)) if day else reader


def _for_reader(when: When, writers: WhenReader, reader: WhenReader) -> When:
    """A time of day is one moment everywhere, but the writer's Friday is Friday for the reader too."""
    if when.has_time:
        return when
    return replace(
        when, at=when.at.astimezone(writers.zone).replace(tzinfo=reader.zone).astimezone(when.at.tzinfo)
    )


def _owners(found: Found, part: Part, me: str) -> Iterator[str]:
    for name in split_names(found.owner) or [""]:
        if name in (WRITER, "me", "Me"):
            yield part.author or f"<@{me}>"
        else:
            yield "" if _EVERYBODY.fullmatch(name) else name


def _assigned(row: ProposedRow, name: str, members: Sequence[Member], text: str) -> ProposedRow:
    if not name:
        return row
    # A list of attendees tells which of two is meant.
    members = [each for each in members if " " in each.name and each.name in text] or members
    if len(members) == 1 and not members[0].is_outsider:
        return replace(row, assignee_name=name, assignee_id=members[0].id)
    if not members:
        cause = f"I know nobody called {name}"
    elif members[1:]:
        others = ", and others" if members[MOST_NAMESAKES:] else ""
        cause = f"{name} could be {' or '.join(each.name for each in members[:MOST_NAMESAKES])}{others}"
    else:
        cause = f"{members[0].name} is a guest or from another organisation"
    return replace(row, assignee_name=name[:100], caveat=f"{cause}, so nobody is asked. {row.caveat}".strip())
