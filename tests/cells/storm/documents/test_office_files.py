from datetime import date

import docx
import pptx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from cells.storm.quotations.passage_index import PassageIndex
from cells.storm.quotations.passages import split_passages
from cells.storm.quotations.prompt import show_passages
from cells.storm.sources.given import Upload
from cells.storm.sources.reader import SourceReader
from cells.storm.sources.settings import SourceSettings
from tests.support.documents import saved, workbook, zipped

TABLE = "| Region | Vendor |\n| --- | --- |\n| North | Acme |\n| North | Müller |"


async def read(name, data):
    return await SourceReader(SourceSettings(source_seconds=200)).read([Upload(name, data)])


async def text_of(name, data):
    reading = await read(name, data)
    assert not reading.unread
    return reading.sources[0].text


def fill(table):
    table.cell(1, 0).merge(table.cell(2, 0))
    for place, text in {(0, 0): "Region", (0, 1): "Vendor", (1, 0): "North", (1, 1): "Acme"}.items():
        table.cell(*place).text = text
    table.cell(2, 1).text = "Müller"


def old_office(stream):
    return b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504) + stream.encode("utf-16-le") + bytes(64)


async def test_word_is_read_in_order_with_tracked_changes_accepted():
    document = docx.Document()
    paragraph = document.add_paragraph("We will ")
    for change in (
        "<w:del {}><w:r><w:delText>gladly </w:delText></w:r></w:del>",
        '<w:ins {}><w:r><w:t xml:space="preserve">not </w:t></w:r></w:ins>',
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    paragraph.add_run("buy 10")
    paragraph.add_run("2").font.superscript = True
    fill(document.add_table(3, 2))
    document.add_paragraph("The end.")
    assert await text_of("download", saved(document)) == f"We will not buy 10^2\n\n{TABLE}\n\nThe end."


async def test_slides_are_read_with_groups_tables_and_speaker_notes():
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[5])
    slide.shapes.title.text = "Vendors"
    slide.shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text = "Two are left"
    fill(slide.shapes.add_table(3, 2, 0, 0, 900, 900).table)
    slide.notes_slide.notes_text_frame.text = "Acme is late."
    expected = f"## Slide 1\n\nVendors\n\nTwo are left\n\n{TABLE}\n\nSpeaker notes: Acme is late."
    assert await text_of("deck.pptx", saved(deck)) == expected


async def test_a_workbook_gives_values_dates_and_merged_cells_and_no_hidden_sheet():
    def write(book, sheet):
        sheet.write("B2", "Budget")
        sheet.write_row("B4", ["Region", "Cost", "Due"])
        sheet.merge_range("B5:B6", "North")
        sheet.write("C5", 1200)
        sheet.write_formula("C6", "=0.1+0.2", None, 0.1 + 0.2)
        sheet.write_datetime("D5", date(2026, 3, 1), book.add_format({"num_format": "d mmm yyyy"}))
        hidden = book.add_worksheet("Salaries")
        hidden.write("A1", "secret")
        hidden.hide()

    assert await text_of("costs.xlsx", workbook(write)) == (
        "## Costs\n\nBudget\n\n| Region | Cost | Due |\n| --- | --- | --- |\n"
        "| North | 1200 | 1 Mar 2026 |\n| North | 0.3 |  |"
    )


@pytest.mark.parametrize(
    ("first", "delimiter", "encoding"),
    [("", ",", "utf-8-sig"), ("", ";", "cp1252"), ("", "\t", "utf-16"), ("sep=;\r\n", ";", "utf-8")],
)
async def test_csv_reads_the_same_however_it_was_saved(first, delimiter, encoding):
    text = first + 'Region,Vendor\r\n"North",Acme\r\n,\r\nNorth,Müller\r\n'.replace(",", delimiter)
    assert await text_of("Vendors.CSV", text.encode(encoding)) == TABLE


async def test_utf_8_with_emoji_is_not_taken_for_another_encoding():
    note = "Daba 👩\u200d🔧 ✅"
    assert note in await text_of("a.csv", f"Vendor,Note\nAcme,{note}\nMüller,fine\n".encode())


async def test_a_row_deep_in_a_table_is_shown_with_its_columns_and_can_be_quoted():
    rows = "".join(f"Vendor {n};{n},5;Late. Very late.\n" for n in range(200))
    passages = await split_passages((await read("a.csv", f"Name;Price;Note\n{rows}".encode())).sources)
    assert "| Name | Price | Note |" in show_passages(passages[-1:])
    assert all(passage.text.startswith("| ") for passage in passages)
    checked = await PassageIndex(passages).check('"Vendor 150 | 150,5" [1], "Vendor 150 | 151,5" [1]')
    assert [(each.supported, each.sentence) for each in checked.citations] == [
        (True, "| Vendor 150 | 150,5 | Late. Very late. |"),
        (False, ""),
    ]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: old_office("EncryptedPackage"), "password"),
        (lambda: old_office("WordDocument"), "Save it as .docx"),
        (lambda: old_office("PowerPoint Document"), "Save it as .pptx"),
        (lambda: zipped({"word/document.xml": bytes(51 << 20)}), "unpacks to more than"),
        (lambda: zipped({"notes.txt": "Hello"}), "zip archive"),
        (lambda: saved(docx.Document())[:900], "damaged"),
        (lambda: saved(docx.Document()), "no text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_file_that_cannot_be_read_is_told_why(make, cause):
    [unread] = (await read("plan.docx", make())).unread
    assert cause in unread.reason
