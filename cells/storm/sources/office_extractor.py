"""A program that prints, as JSON, the text of the Word, PowerPoint, Excel or CSV file on its standard input.

It runs once for each document, so it imports only the library that the document needs.
Tables become Markdown tables, one row a line.
"""

import csv
import io
import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from itertools import islice
from typing import Any
from zipfile import ZipFile

MAX_UNPACKED_BYTES = 50 << 20
MAX_MEMORY_BYTES = 1 << 30
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_MARKS = {f"{_W}tab": " ", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
_WORD_UNSEEN = ("}pPr", "}del", "}moveFrom", "}Fallback")


class UnreadableFile(Exception):
    """Its message names the cause, for the person."""


def read_zip(data: bytes) -> Iterable[str]:
    parts = ZipFile(io.BytesIO(data)).infolist()
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise UnreadableFile(f"It unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB.")
    folders = {part.filename.partition("/")[0] for part in parts}
    for folder, read in (("word", read_word), ("ppt", read_slides), ("xl", read_workbook)):
        if folder in folders and "[Content_Types].xml" in folders:
            return read(data)
    raise UnreadableFile(
        "It's a zip archive, or a format built on one other than .docx, .pptx and .xlsx. "
        "Unpack it, or save it as one of those or as PDF."
    )


def read_old_office(data: bytes) -> Iterable[str]:
    """The container of Office 97-2003, which also holds any newer file that has a password."""

    def has_stream(name: str) -> bool:
        return f"{name}\0".encode("utf-16-le") in data

    if has_stream("EncryptedPackage"):
        raise UnreadableFile("It's protected by a password. Add a copy without the password.")
    if has_stream("WordDocument"):
        raise UnreadableFile("It's in Word's old .doc format. Save it as .docx or PDF.")
    if has_stream("PowerPoint Document"):
        raise UnreadableFile("It's in PowerPoint's old .ppt format. Save it as .pptx or PDF.")
    if has_stream("Workbook"):
        return read_workbook(data)
    raise UnreadableFile("It's in an old Office format. Save it as .docx, .pptx, .xlsx or PDF.")


def read_word(data: bytes) -> Iterator[str]:
    """From the XML, since python-docx's own text leaves out tracked insertions, fields and footnotes."""
    from docx.opc.package import OpcPackage
    from docx.oxml.parser import parse_xml

    body = OpcPackage.open(io.BytesIO(data)).main_document_part
    notes = [link for link in body.rels.values() if link.reltype.endswith(("/footnotes", "/endnotes"))]
    for part in (body, *(link.target_part for link in notes)):
        yield from _word_blocks(parse_xml(part.blob))


def _word_blocks(parent: Any) -> Iterator[str]:
    for block in _outermost(parent, f"{_W}p", f"{_W}tbl"):
        if block.tag == f"{_W}tbl":
            yield _table(_word_rows(block))
        else:
            is_item = block.find(f"{_W}pPr/{_W}numPr") is not None
            text = "".join(map(_word_run, _outermost(block, f"{_W}r")))
            yield f"- {text}" if is_item and text else text
            for box in _outermost(block, f"{_W}txbxContent"):
                yield from _word_blocks(box)


def _word_run(run: Any) -> str:
    text = "".join(
        (each.text or "") if each.tag == f"{_W}t" else _WORD_MARKS.get(each.tag, "") for each in run
    )
    is_raised = run.find(f"{_W}rPr/{_W}vertAlign[@{_W}val='superscript']") is not None
    return f"^{text}" if is_raised and text.isdigit() else text  # 10² is not 102.


def _word_rows(table: Any) -> Iterator[list[str]]:
    above: list[str] = []
    for row in _outermost(table, f"{_W}tr"):
        cells = [""] * row.grid_before
        for cell in _outermost(row, f"{_W}tc"):
            is_merged_down = cell.vMerge == "continue" and len(cells) < len(above)
            cells.append(above[len(cells)] if is_merged_down else " ".join(_word_blocks(cell)))
            cells += [""] * (cell.grid_span - 1)
        yield (above := cells)


def _outermost(parent: Any, *tags: str) -> Iterator[Any]:
    for child in parent.iterchildren("{*}*"):
        if child.tag in tags:
            yield child
        elif not child.tag.endswith(_WORD_UNSEEN):
            yield from _outermost(child, *tags)


def read_slides(data: bytes) -> Iterator[str]:
    from pptx import Presentation

    for number, slide in enumerate(Presentation(io.BytesIO(data)).slides, 1):
        blocks = [block for block in _shape_blocks(slide.shapes) if block.strip()]
        notes = slide.notes_slide.notes_text_frame if slide.has_notes_slide else None
        if notes and notes.text.strip():
            blocks.append(f"Speaker notes: {notes.text}")
        if blocks:
            yield from (f"## Slide {number}", *blocks)


def _shape_blocks(shapes: Any) -> Iterator[str]:
    for shape in shapes:
        if hasattr(shape, "shapes"):
            yield from _shape_blocks(shape.shapes)
        elif shape.has_text_frame:
            yield from (paragraph.text for paragraph in shape.text_frame.paragraphs)
        elif getattr(shape, "has_table", False):
            cells = [list(row.cells) for row in shape.table.rows]
            rows = [["" if cell.is_spanned else cell.text for cell in row] for row in cells]
            for top, row in enumerate(cells):
                for column, cell in enumerate(row):
                    if cell.is_merge_origin:
                        _repeat_down(rows, column, top, top + cell.span_height - 1)
            yield _table(rows)


def read_workbook(data: bytes) -> Iterator[str]:
    from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise UnreadableFile("It's protected by a password. Add a copy without the password.") from None
    for about in workbook.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            sheet = workbook.get_sheet_by_name(about.name)
            rows = [list(map(_cell_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            for (top, column), (bottom, _) in sheet.merged_cell_ranges or []:
                _repeat_down(rows, column, top, bottom)
            if table := _table(rows):
                yield from (f"## {about.name}", table)


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # Excel's own precision: 0.1 + 0.2 is 0.3.
    return str(value.date() if isinstance(value, datetime) and value.time() == time() else value)


def read_csv(data: bytes) -> Iterator[str]:
    text = data.decode()
    csv.field_size_limit(len(text) + 1)

    def rows(delimiter: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)

    def rows_of_one_width(delimiter: str) -> int:
        """csv.Sniffer gives up on a title above the header, and takes decimal commas for the delimiter."""
        widths = Counter(len(row) for row in islice(rows(delimiter), 200) if len(row) > 1)
        return max(widths.values(), default=0)

    table = list(rows(max("\t;,|", key=rows_of_one_width)))
    yield _table(table[1:] if text.startswith("sep=") else table)


def _repeat_down(rows: list[list[str]], column: int, top: int, bottom: int) -> None:
    """A cell that is merged downwards belongs to each of its rows."""
    for row in rows[top + 1 : bottom + 1]:
        if column < len(row):
            row[column] = rows[top][column]


def _table(given: Iterable[list[str]]) -> str:
    """Rows of one cell above the first wider row are titles, and that row is the header."""
    rows = [[" ".join(cell.split()).replace("|", "¦") for cell in row] for row in given]
    rows = [row for row in rows if any(row)]
    used = sorted({column for row in rows for column, cell in enumerate(row) if cell})
    header = next((at for at, row in enumerate(rows) if sum(map(bool, row)) > 1), len(rows))
    titles = ["".join(row) for row in rows[:header]]
    body = [[row[column] for column in used if column < len(row)] for row in rows[header:]]
    lines = [f"| {' | '.join(row)} |" for row in (*body[:1], ["---"] * len(used), *body[1:])] if body else []
    return "\n\n".join(filter(None, [*titles, "\n".join(lines)]))


def extract(kind: str, data: bytes) -> dict[str, str]:
    read = {"zip": read_zip, "old-office": read_old_office, "csv": read_csv}[kind]
    try:
        text = "\n\n".join(block.strip() for block in read(data) if block.strip())
    except UnreadableFile as fault:
        return {"fault": str(fault)}
    return {"title": "", "text": text} if text else {"fault": "It has no text. Pictures aren't read."}


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        # A sheet with one cell in each far corner is a small file, and billions of cells in memory.
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    json.dump(extract(sys.argv[1], sys.stdin.buffer.read()), sys.stdout)
