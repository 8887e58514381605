"""Tables of actions or decisions, with their cells parted by bars or tabs."""

import re
from collections.abc import Sequence
from itertools import groupby

from cells.hyperactive.notes.finding.found import Found
from cells.hyperactive.notes.finding.outline import Line, Section, plain
from cells.hyperactive.notes.finding.statements import Mark

_COLUMNS = {
    "owner": r"owners?|who|assign\w*(?: to)?|responsible|dri|lead|person|name|action by",
    "due": r"due(?: \w+)?|deadline|(?:by )?when|by|eta|(?:target )?date|target|timeline",
    "status": r"status|state|done",
    "decision": r"decisions?|resolutions?",
    "action": r"actions?(?: \w+)?|tasks?|to[- ]?dos?|next steps?|follow[- ]?ups?",
    "words": r"what|item|description|details?",
}
_EMPTY = re.compile(r"(?i)[\W_]*(?:tb[acd]|n/?a|none|unassigned)?[\W_]*")
_FINISHED = re.compile(r"(?i)\W*(?:done|completed?|closed|cancell?ed|dropped|yes|x)\b.*|[✅✓✔].*")


def read_tables(text: str, lines: Sequence[Line]) -> tuple[list[Found], list[Line]]:
    """What the tables hold, and the lines that are in none of them."""
    found: list[Found] = []
    others: list[Line] = []
    for is_table, run in groupby(lines, lambda line: len(_cells(text, line)) > 1):
        rows = list(run)
        columns: dict[str, int] = {}
        for row in rows:
            if is_table and (named := _columns(text, row)):
                columns = named
            elif columns:
                found += _in_row(text, row, columns)
            else:
                others.append(row)
    return found, others


def _cells(text: str, line: Line) -> list[str]:
    return [plain(cell) for cell in re.split(r"\t|\|", text[line.start : line.end].strip("|"))]


def _columns(text: str, header: Line) -> dict[str, int]:
    columns: dict[str, int] = {}
    for at, cell in enumerate(_cells(text, header)):
        named = (
            name for name, rule in _COLUMNS.items() if re.fullmatch(rf"(?i)(?:{rule})(?:\(s\))?\W*", cell)
        )
        columns.setdefault(next(named, ""), at)
    section = next((above.heads for above in header.above() if above.heads), None)
    if "words" in columns and not columns.keys() & {"action", "decision"}:
        if section is Section.DECISIONS:
            columns["decision"] = columns["words"]
        elif section is Section.ACTIONS or {"owner", "due"} <= columns.keys():
            columns["action"] = columns["words"]
    return columns if columns.keys() & {"action", "decision"} else {}


def _in_row(text: str, row: Line, columns: dict[str, int]) -> list[Found]:
    cells = _cells(text, row)
    filled = {
        name: cells[at] for name, at in columns.items() if cells[at:] and not _EMPTY.fullmatch(cells[at])
    }
    if _FINISHED.fullmatch(filled.get("status", "")):
        filled.pop("action", None)
    details = {Mark.ACTION: (filled.get("owner", ""), filled.get("due", "")), Mark.DECISION: ("", "")}
    return [
        Found(kind, row.start, row.end, filled[kind], owner, due, is_marked=True)
        for kind, (owner, due) in details.items()
        if kind in filled
    ]
