"""A PDF, with what is filled in on its forms. Scanned pages are named."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import pypdfium2 as pdfium

from cells.kit.errors import Refusal
from cells.storm.documents.findings import Findings
from cells.storm.documents.pdf_forms import fill_in
from cells.storm.documents.pdf_pages import is_scan, seen_characters
from cells.storm.documents.plain_text import single_spaced

_RUNS_NAMED = 8


def read(data: bytes, findings: Findings) -> Iterator[str]:
    try:
        pdf = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise Refusal("It's an encrypted PDF. Add a copy without the password.") from None
        raise
    pdf.init_forms()
    title = pdf.get_metadata_value("Title")
    findings.title = "" if title.lower() in ("untitled", "(anonymous)") else title
    texts, scans = [], []
    for number, page in enumerate(pdf, 1):
        characters = seen_characters(page, findings)
        fill_in(page, characters)
        texts.append(single_spaced("".join(each.text for each in characters)).strip())
        if is_scan(page, texts[-1]):
            scans.append(number)
        page.close()
    if not any(texts) and (scans or not findings.note):
        raise Refusal("It's a PDF with no text, probably scanned. Run it through OCR first.")
    if scans:
        findings.leave_out(f"scanned page{'s' * (len(scans) > 1)} {_listed(scans)}")
    yield "\n".join(filter(None, texts))  # A sentence may run on over a page's end.


def _listed(numbers: Sequence[int]) -> str:
    """Such as "2, 5–9"."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    named = ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs[:_RUNS_NAMED])
    others = sum(map(len, runs[_RUNS_NAMED:]))
    return f"{named} and {others} more" if others else named
