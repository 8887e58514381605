import io

from PIL import Image
from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, RectangleObject
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

SCAN = ImageReader(Image.new("L", (8, 8), 200))


def pdf(*pages):
    canvas = Canvas(out := io.BytesIO(), (600, 800))
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return out.getvalue()


def invisible(canvas, y, words):
    canvas.saveState()
    text = canvas.beginText(50, y)
    text.setTextRenderMode(3)
    text.textOut(words)
    canvas.drawText(text)
    canvas.restoreState()


async def test_a_line_through_words_strikes_them_and_one_below_or_far_beyond_does_not(seen):
    def draw(canvas):
        paragraph = Paragraph("The fee is <strike>900</strike> 700 euros, <u>due in May</u>.")
        paragraph.wrap(500, 20)
        paragraph.drawOn(canvas, 50, 700)
        canvas.drawString(300, 600, "Target")
        canvas.line(50, 603, 550, 603)

    assert await seen(pdf(draw)) == ("The fee is 700 euros, due in May.\nTarget", "Left out: struck text.")


async def test_a_reviewers_strike_out_counts_too(seen):
    writer = PdfWriter(
        io.BytesIO(
            pdf(lambda canvas: (canvas.drawString(50, 700, "Void."), canvas.drawString(50, 680, "Valid.")))
        )
    )
    strike = {"/Subtype": NameObject("/StrikeOut"), "/Rect": RectangleObject((45, 696, 100, 712))}
    writer.add_annotation(0, DictionaryObject({NameObject(key): value for key, value in strike.items()}))
    writer.write(out := io.BytesIO())
    assert await seen(out.getvalue()) == ("Valid.", "Left out: struck text.")


async def test_text_that_cannot_be_seen_is_left_out(seen):
    def draw(canvas):
        invisible(canvas, 750, "No ink.")
        canvas.drawString(700, 700, "Off the page.")
        canvas.drawString(50, 650, "Blacked out.")
        canvas.rect(45, 645, 200, 20, fill=1)
        canvas.rect(45, 595, 200, 20, fill=1)
        canvas.setFillGray(1)
        canvas.drawString(50, 600, "White on black.")
        canvas.drawString(50, 550, "White on white.")

    assert await seen(pdf(draw)) == ("White on black.", "Left out: hidden text.")


async def test_scanned_pages_are_named_unless_ocr_has_read_them(seen):
    def scan(canvas):
        canvas.drawImage(SCAN, 0, 0, 600, 800)

    words = "This page went through OCR, and so it has a layer of invisible text."
    data = pdf(
        lambda canvas: canvas.drawString(50, 700, "Cover"),
        scan,
        scan,
        lambda canvas: (invisible(canvas, 700, words), scan(canvas)),
        lambda canvas: None,
        lambda canvas: (scan(canvas), canvas.drawString(300, 20, "6")),
    )
    assert await seen(data) == (f"Cover\n{words}\n6", "Left out: scanned pages 2–3, 6.")


async def test_a_forms_values_stand_beside_the_words_that_ask_for_them(seen):
    def draw(canvas):
        form = canvas.acroForm
        canvas.drawString(50, 700, "Supplier:")
        form.textfield(name="Text1", x=120, y=695, height=20, value="Müller & Co")
        for y, label, checked in ((660, "Approved", False), (630, "Rejected", True)):
            form.checkbox(name=label, x=50, y=y - 4, size=14, checked=checked)
            canvas.drawString(70, y, label)
        form.choice(name="term", tooltip="Term", x=50, y=500, value="24", options=[("Two years", "24")])
        form.textfield(name="margin", x=50, y=400, value="40%", annotationFlags="hidden")

    text, _ = await seen(pdf(draw))
    lines = [line.strip() for line in text.splitlines()]
    assert lines == ["Supplier: Müller & Co", "☐ Approved", "☑ Rejected", "Term: Two years"]
