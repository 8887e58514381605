"""A program that prints, as JSON, the title and text of the PDF or HTML on its standard input.

It runs once for each document, so it imports only the library that the document needs.
"""

import io
import json
import sys


def read_pdf(data: bytes) -> dict[str, str]:
    from pypdf import PdfReader

    pdf = PdfReader(io.BytesIO(data))
    # Many PDFs are encrypted only to forbid editing, and open with no password.
    if pdf.is_encrypted and not pdf.decrypt(""):
        return {"fault": "It's an encrypted PDF. Add a copy without the password."}
    text = "\n".join(page.extract_text() for page in pdf.pages)
    if not text.strip():
        return {"fault": "It's a PDF with no text, probably scanned. Run it through OCR first."}
    return {"title": str((pdf.metadata and pdf.metadata.title) or ""), "text": text}


def read_html(data: bytes) -> dict[str, str]:
    from trafilatura import extract, load_html

    html = data.decode()
    # trafilatura takes a fragment for something other than HTML.
    page = load_html(html if "<html" in html.lower() else f"<html><body>{html}</body></html>")
    title = "" if page is None else page.findtext(".//title") or ""
    text = None if page is None else extract(page, favor_recall=True)
    if not text:
        return {"fault": "The page has no readable text. It may need JavaScript or a sign-in."}
    return {"title": title, "text": text}


if __name__ == "__main__":
    read = {"pdf": read_pdf, "html": read_html}[sys.argv[1]]
    json.dump(read(sys.stdin.buffer.read()), sys.stdout)
