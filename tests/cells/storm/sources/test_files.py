import io
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, StreamObject

from cells.kit.errors import Refusal
from cells.storm.documents.limits import MAX_SOURCE_BYTES
from cells.storm.sources.given import Source, Upload
from cells.storm.sources.reader import SourceReader
from cells.storm.sources.settings import SourceSettings

TEXT = "The café’s “best” month was März — sales rose by €1,500.\nNobody expected that of a naïve plan."


def pdf(text, password=None):
    writer = PdfWriter()
    page = writer.add_blank_page(600, 800)
    font = DictionaryObject(
        {NameObject("/Subtype"): NameObject("/Type1"), NameObject("/BaseFont"): NameObject("/Helvetica")}
    )
    page[NameObject("/Resources")] = DictionaryObject(
        {NameObject("/Font"): DictionaryObject({NameObject("/F"): font})}
    )
    content = StreamObject()
    content.set_data(f"BT /F 12 Tf 50 700 Td ({text}) Tj ET".encode())
    page.replace_contents(content)
    writer.add_metadata({"/Title": "Pilot report"})
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    writer.write(out := io.BytesIO())
    return out.getvalue()


async def read(*given, seconds=200):
    return await SourceReader(SourceSettings(source_seconds=seconds)).read(given)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
async def test_text_reads_the_same_however_it_was_saved(encoding):
    reading = await read(Upload("notes.md", TEXT.replace("\n", "\r\n").encode(encoding)))
    assert reading.sources == (Source("notes.md", "notes.md", TEXT),)


async def test_a_pdf_is_known_by_its_content_and_opens_if_it_needs_no_password(tmp_path):
    (tmp_path / "download").write_bytes(pdf("Costs fell.", password=""))
    assert (await read(tmp_path / "download")).sources == (Source("Pilot report", "download", "Costs fell."),)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (Upload("a.pdf", pdf("Secret.", password="x")), "encrypted"),
        (Upload("a.pdf", pdf("")), "scanned"),
        (Upload("a.pdf", pdf("Cut off.")[:200]), "damaged"),
        (Upload("a.txt", b""), "empty"),
        (Upload("a.txt", b" \r\n"), "empty"),
        (Upload("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)) * 4), "binary"),
        (Upload("a.html", b"<html><body><script>go()</script></body></html>"), "no readable text"),
        (Upload("a.txt", b"a" * (MAX_SOURCE_BYTES + 1)), "10 MB"),
        (Path("no/such/file.txt"), "No such file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_source_that_cannot_be_read_is_named_and_the_rest_go_on(given, cause):
    reading = await read(given, Source("Thread", "#general", "Kim: \x1b[32mship\0 it"))
    assert [source.text for source in reading.sources] == ["Kim: ship it"]
    assert [(unread.origin, cause in unread.reason) for unread in reading.unread] == [(given.name, True)]


async def test_parsing_ends_at_the_deadline():
    [unread] = (await read(Upload("a.pdf", pdf("Slow.")), seconds=0.01)).unread
    assert "longer than 0.01 seconds" in unread.reason


async def test_more_than_twenty_sources_are_refused():
    uploads = [Upload(f"{n}.txt", b"note %d" % n) for n in range(21)]
    assert len((await read(*uploads[:20])).sources) == 20
    with pytest.raises(Refusal, match="limit is 20"):
        await read(*uploads)


def test_importing_the_package_loads_no_parser():
    code = "import sys, cells.storm.sources.reader; sys.exit(bool({'pypdf', 'trafilatura'} & {*sys.modules}))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
