"""An Excel workbook, a row at a time."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import cache

from cells.storm.documents.findings import STRUCK, Findings
from cells.storm.documents.office.number_formats import BUILT_IN, serial_of
from cells.storm.documents.office.package import Element, Part, find, is_on, name_of, qualified
from cells.storm.documents.office.sheets import CellStyle, Layout, Row, sheet_blocks

# Merged cells are listed after the rows, and are needed before them.
_MERGE = re.compile(rb"""mergeCell ref=["']([A-Z]+)(\d+):[A-Z]+(\d+)""")
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
_LAST_COLUMN = 16_384


def read_workbook(main: Part, findings: Findings) -> Iterator[str]:
    book = main.xml()
    cells = _Cells(main, any(is_on(each.get("date1904")) for each in book.iter("{*}workbookPr")), findings)
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        if sheet.get("state", "visible") != "visible":
            findings.count_left_out("hidden sheet")
        elif part := main.linked(qualified(sheet, "id")):
            layout = Layout()
            for letters, top, bottom in _MERGE.findall(part.archive.read(part.name)):
                layout.merged_down.setdefault(int(top), {})[_column(letters.decode())] = int(bottom)
            yield from sheet_blocks(sheet.get("name"), _rows(part, cells, layout), layout, findings)


def _rows(sheet: Part, cells: "_Cells", layout: Layout) -> Iterator[Row]:
    number = 0
    for element in sheet.stream("col", "row"):
        is_hidden = is_on(element.get("hidden")) or float(element.get("ht", element.get("width", 1))) == 0
        if name_of(element) == "row":
            number = int(element.get("r", number + 1))
            yield Row(number, is_hidden, cells.of_row(element))
        elif is_hidden:
            last = min(int(element.get("max")), _LAST_COLUMN)
            layout.hidden_columns.update(range(int(element.get("min")) - 1, last))


class _Cells:
    def __init__(self, main: Part, counts_from_1904: bool, findings: Findings) -> None:
        self._findings = findings
        self._styles = {
            str(place): style
            for part in main.related("styles")
            for place, style in enumerate(_styles(part.xml(), counts_from_1904))
        }
        self._strings = [
            self._string(each) for part in main.related("sharedStrings") for each in part.stream("si")
        ]

    def of_row(self, row: Element) -> dict[int, str]:
        column, cells = -1, {}
        value_tag = row.tag.removesuffix("row") + "v"
        for cell in row.iterchildren("{*}c"):
            column = _column(place.rstrip("0123456789")) if (place := cell.get("r")) else column + 1
            if len(cell) and (text := self._shown(cell, cell.findtext(value_tag))):
                cells[column] = text
        return cells

    def _shown(self, cell: Element, stored: str | None) -> str:
        style, kind = self._styles.get(cell.get("s", "0")) or CellStyle(), cell.get("t", "n")
        if kind == "inlineStr":
            return style.shown(self._string(find(cell, "is")), self._findings)
        if not stored:
            if kind != "str" and find(cell, "f") is not None:
                self._findings.count_left_out("uncalculated formula")
            return ""
        value: str | float = stored
        if kind == "n":
            value = float(stored)
        elif kind == "s":
            value = self._strings[int(stored)]
        elif kind == "b":
            value = "TRUE" if is_on(stored) else "FALSE"
        elif kind == "d" and "-" in stored:
            value = serial_of(datetime.fromisoformat(stored), style.counts_from_1904)
        return style.shown(value, self._findings)

    def _string(self, string: Element) -> str:
        text = ""
        for piece in () if string is None else string.iterchildren("{*}t", "{*}r"):
            if len(piece) and _is_struck(find(piece, "rPr")):
                self._findings.leave_out(STRUCK)
            else:
                text += (piece.findtext("{*}t") if len(piece) else piece.text) or ""
        return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text)


def _styles(sheet: Element, counts_from_1904: bool) -> Iterator[CellStyle]:
    own = sheet.iterfind("{*}numFmts/{*}numFmt")
    formats = BUILT_IN | {int(each.get("numFmtId")): each.get("formatCode") for each in own}
    struck = {place for place, font in enumerate(sheet.iterfind("{*}fonts/{*}font")) if _is_struck(font)}
    for style in sheet.iterfind("{*}cellXfs/{*}xf"):
        number_format = formats.get(int(style.get("numFmtId", 0)), "General")
        yield CellStyle(number_format, int(style.get("fontId", 0)) in struck, counts_from_1904)


def _is_struck(font: Element) -> bool:
    strike = find(font, "strike")
    return strike is not None and is_on(strike.get("val", "1"))


@cache
def _column(letters: str) -> int:
    """A is 0."""
    return sum((ord(letter) - ord("@")) * 26**place for place, letter in enumerate(reversed(letters))) - 1
