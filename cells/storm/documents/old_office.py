"""The container of Office 97-2003, which also holds a newer file with a password. Only Excel is read."""

import io
from collections.abc import Iterator
from typing import Any

import xlrd

from cells.kit.errors import Refusal
from cells.storm.documents.findings import STRUCK, Findings
from cells.storm.documents.office.number_formats import BUILT_IN
from cells.storm.documents.office.sheets import CellStyle, Layout, Row, sheet_blocks

_HAS_PASSWORD = "It's protected by a password. Add a copy without the password."
_REFUSED_STREAMS = {
    "EncryptedPackage\0": _HAS_PASSWORD,
    "__substg1.0_": "It's in Outlook's .msg format. Save it as .eml, HTML or PDF.",
    "WordDocument\0": "It's in Word's old .doc format. Save it as .docx or PDF.",
    "PowerPoint Document\0": "It's in PowerPoint's old .ppt format. Save it as .pptx or PDF.",
}


def read(data: bytes, findings: Findings) -> Iterator[str]:
    for stream, cause in _REFUSED_STREAMS.items():
        if stream.encode("utf-16-le") in data:
            raise Refusal(cause)
    if "book\0".encode("utf-16-le") not in data.lower():
        raise Refusal("It's in an old Office format. Save it as .docx, .pptx, .xlsx or PDF.")
    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise Refusal(_HAS_PASSWORD) from None
        raise
    styles = [_style(book, each) for each in book.xf_list]
    for sheet in book.sheets():
        if sheet.visibility:
            findings.count_left_out("hidden sheet")
            continue
        layout = Layout({column for column, about in sheet.colinfo_map.items() if about.hidden})
        for top, below, column, _ in sheet.merged_cells:
            layout.merged_down.setdefault(top, {})[column] = below - 1
        yield from sheet_blocks(sheet.name, _rows(sheet, styles, findings), layout, findings)


def _style(book: Any, style: Any) -> CellStyle:
    own = book.format_map.get(style.format_key)
    number_format = BUILT_IN.get(style.format_key) or (own and own.format_str) or "General"
    return CellStyle(number_format, bool(book.font_list[style.font_index].struck_out), bool(book.datemode))


def _rows(sheet: Any, styles: list[CellStyle], findings: Findings) -> Iterator[Row]:
    for number, row in enumerate(sheet.get_rows()):
        cells = {}
        for column, cell in enumerate(row):
            value = cell.value
            if cell.ctype == xlrd.XL_CELL_BOOLEAN:
                value = "TRUE" if value else "FALSE"
            elif cell.ctype == xlrd.XL_CELL_ERROR:
                value = xlrd.error_text_from_code[value]
            elif runs := sheet.rich_text_runlist_map.get((number, column)):
                value = _unstruck(value, runs, sheet.book.font_list, findings)
            if text := styles[cell.xf_index].shown(value, findings):
                cells[column] = text
        yield Row(number, number in sheet.rowinfo_map and bool(sheet.rowinfo_map[number].hidden), cells)


def _unstruck(text: str, runs: list[tuple[int, int]], fonts: Any, findings: Findings) -> str:
    end = len(text)
    for start, font in reversed(runs):
        if fonts[font].struck_out:
            findings.leave_out(STRUCK)
            text = text[:start] + text[end:]
        end = start
    return text
