"""Word, PowerPoint and Excel files, read from their XML.

python-docx, python-pptx and openpyxl refuse strict files, skip equations, or hold a whole sheet in memory.
"""

from collections.abc import Iterator

from cells.kit.errors import Refusal
from cells.storm.documents.findings import Findings
from cells.storm.documents.office.package import open_main_part
from cells.storm.documents.office.slides import read_slides
from cells.storm.documents.office.word import read_word
from cells.storm.documents.office.workbook import read_workbook

_READERS = {"document": read_word, "presentation": read_slides, "workbook": read_workbook}


def read(data: bytes, findings: Findings) -> Iterator[str]:
    main = open_main_part(data)
    reader = _READERS.get(main.root_name) if main and main.name.endswith(".xml") else None
    if main is None or reader is None:
        raise Refusal(
            "It's a zip archive, or a format built on one other than .docx, .pptx and .xlsx. "
            "Unpack it, or save it as one of those or as PDF."
        )
    return reader(main, findings)
