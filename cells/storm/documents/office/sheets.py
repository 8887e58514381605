"""A sheet as it is shown, whichever of Excel's formats it came in."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from cells.storm.documents.findings import HIDDEN, STRUCK, Findings
from cells.storm.documents.office.number_formats import shown_number
from cells.storm.documents.tables import table


@dataclass(frozen=True, slots=True)
class CellStyle:
    number_format: str = "General"
    is_struck: bool = False
    counts_from_1904: bool = False

    def shown(self, value: str | float, findings: Findings) -> str:
        if isinstance(value, str):
            sections = self.number_format.split(";")
            text = "" if len(sections) == 4 and not sections[3] else value
        else:
            text = shown_number(value, self.number_format, self.counts_from_1904)
        if value and (self.is_struck or not text):
            findings.leave_out(STRUCK if text else HIDDEN)
        return "" if self.is_struck else text


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    is_hidden: bool
    cells: dict[int, str]
    """By column. Only those that hold something, so that memory follows the content."""


@dataclass(slots=True)
class Layout:
    hidden_columns: set[int] = field(default_factory=set)
    merged_down: dict[int, dict[int, int]] = field(default_factory=dict)
    """By first row and then column, the last row of a merged cell."""


def sheet_blocks(name: str, rows: Iterable[Row], layout: Layout, findings: Findings) -> Iterator[str]:
    if text := table(_shown_rows(rows, layout, findings)):
        yield from (f"## {name}", text)


def _shown_rows(rows: Iterable[Row], layout: Layout, findings: Findings) -> Iterator[list[str]]:
    """A cell that is merged downwards belongs to each of its rows."""
    merged: dict[int, tuple[int, str]] = {}
    columns_left_out: set[int] = set()
    for row in (row for row in rows if row.cells):
        for column, last in layout.merged_down.get(row.number, {}).items():
            merged[column] = last, row.cells.get(column, "")
        if row.is_hidden:
            findings.count_left_out("hidden row")
            continue
        cells = row.cells | {column: text for column, (last, text) in merged.items() if row.number <= last}
        line = [""] * (max(cells) + 1)
        for column, text in cells.items():
            if column in layout.hidden_columns:
                columns_left_out.add(column)
            else:
                line[column] = text
        yield line
    findings.count_left_out("hidden column", len(columns_left_out))
