import io
from datetime import date
from zipfile import ZipFile

import pytest
import xlwt

from cells.storm.documents.office.number_formats import shown_number
from tests.support.documents import saved, strict, workbook, zipped

SHOWN = (
    "## Costs\n\n| Vendor | Rise | Due |\n| --- | --- | --- |\n"
    "| Acme | 4.5% | 1 March 2026 |\n| Fee 700 |  | TRUE |"
)
LEFT_OUT = "Left out: struck text, 1 hidden row, 1 hidden column, 1 hidden sheet."


@pytest.mark.parametrize(("form", "options"), [(bytes, {}), (strict, {}), (bytes, {"date_1904": True})])
async def test_a_workbook_reads_as_it_is_shown(seen, form, options):
    def write(book, sheet):
        struck = book.add_format({"font_strikeout": True})
        sheet.write_row(0, 0, ["Vendor", "Rise", "Due", "Margin"])
        sheet.write(1, 0, "Acme")
        sheet.write(1, 1, 0.045, book.add_format({"num_format": "0.0%"}))
        sheet.write_datetime(1, 2, date(2026, 3, 1), book.add_format({"num_format": "d mmmm yyyy"}))
        sheet.write(2, 0, "Filtered out")
        sheet.set_row(2, options={"hidden": True})
        sheet.write_rich_string(3, 0, "Fee ", struck, "900 ", "700")
        sheet.write(3, 1, 12, struck)
        sheet.write(3, 2, True)
        sheet.set_column("D:F", options={"hidden": True})
        book.add_worksheet().hide()

    assert await seen(form(workbook(write, **options))) == (SHOWN, LEFT_OUT)


async def test_an_old_workbook_reads_the_same(seen):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Costs")
    for column, heading in enumerate(["Vendor", "Rise", "Due", "Margin"]):
        sheet.write(0, column, heading)
    sheet.write(1, 0, "Acme")
    sheet.write(1, 1, 0.045, xlwt.easyxf(num_format_str="0.0%"))
    sheet.write(1, 2, date(2026, 3, 1), xlwt.easyxf(num_format_str="d mmmm yyyy"))
    sheet.write(2, 0, "Filtered out")
    sheet.row(2).hidden = sheet.col(3).hidden = True
    sheet.write_rich_text(3, 0, ["Fee ", ("900 ", xlwt.easyfont("struck_out on")), ("700", xlwt.Font())])
    sheet.write(3, 1, 12, xlwt.easyxf("font: struck_out on"))
    sheet.write(3, 2, True)
    book.add_sheet("Salaries").visibility = 1
    assert await seen(saved(book)) == (SHOWN, LEFT_OUT)


async def test_a_stray_cell_in_the_far_corner_is_just_one_more_cell(seen):
    def write(_, sheet):
        sheet.write_row(0, 0, ["Vendor", "Cost"])
        sheet.write("XFD1048576", "stray")

    assert (await seen(workbook(write)))[0].endswith(
        "| Vendor | Cost |  |\n| --- | --- | --- |\n|  |  | stray |"
    )


@pytest.mark.parametrize(
    ("number_format", "value", "shown"),
    [
        ("0%", 0.285, "29%"),
        ("0.00", 2.675, "2.68"),
        ("0", -0.2, "0"),
        ("#.##", 0.5, ".5"),
        ("00000", 123, "00123"),
        ("000-0000", 5551234, "555-1234"),
        ('"€"#,##0.00', -1234.5, "-€1,234.50"),
        (r"#,##0.00\ [$zł-415]", 1234.5, "1,234.50 zł"),
        ("[$€-2] #,##0", 900, "€ 900"),
        ("#,##0.00 €", 900, "900.00 €"),
        ('_($* #,##0.00_);_($* (#,##0.00);_($* "-"??_);_(@_)', -1234.5, "$(1,234.50)"),
        ('_($* #,##0.00_);_($* (#,##0.00);_($* "-"??_);_(@_)', 0, "$-"),
        ("0.0;[Red]0.0", -3, "-3.0"),
        ('0.0,,"M"', 1_250_000, "1.3M"),
        ('[>=1000]0,"k";0', 12_400, "12k"),
        ('[>=1000]0,"k";0', -12, "-12"),
        ('0.0"%"', 4.5, "4.5%"),
        ('General" days"', 3, "3 days"),
        ("0.00E+00", 12345, "1.23E+04"),
        ("# ?/?", 1.5, "1 1/2"),
        ("# ?/8", 0.25, "2/8"),
        (";;;", 5, ""),
        ("dd.mm.yyyy", 46082, "01.03.2026"),
        ("m/d/yy h:mm AM/PM", 46082.75, "3/1/26 6:00 PM"),
        (r"[$-F800]dddd\,\ mmmm\ dd\,\ yyyy", 46082, "Sunday, March 01, 2026"),
        ("mmm-yy;@", 46082, "Mar-26"),
        ("[h]:mm", 1.5, "36:00"),
        ("mm:ss.0", 61.5 / 86400, "01:01.5"),
        ("yyyy-mm-dd", -1, "-1"),
    ],
)
def test_a_number_is_shown_by_its_format(number_format, value, shown):
    assert shown_number(value, number_format) == shown


async def test_a_workbook_with_windows_paths_is_read(seen):
    archive = ZipFile(io.BytesIO(workbook(lambda _, sheet: sheet.write("A1", "Acme"))))
    data = zipped({name.replace("/", "\\"): archive.read(name) for name in archive.namelist()})
    assert await seen(data) == ("## Costs\n\nAcme", "")
