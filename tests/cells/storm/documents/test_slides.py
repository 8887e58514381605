import pptx
import pytest
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

from tests.support.documents import saved, strict

EQUATION = f"""<mc:AlternateContent xmlns:mc="urn:mc" xmlns:m="urn:m" {nsdecls("p", "a")}>
<mc:Choice><p:sp><p:nvSpPr><p:cNvPr id="9" name=""/></p:nvSpPr><p:txBody><a:p><a:m><m:oMath>
<m:sSup><m:e><m:r><m:t>x</m:t></m:r></m:e><m:sup><m:r><m:t>2</m:t></m:r></m:sup></m:sSup>
</m:oMath></a:m></a:p></p:txBody></p:sp></mc:Choice>
<mc:Fallback><p:sp><p:txBody><a:p><a:r><a:t>A picture</a:t></a:r></a:p></p:txBody></p:sp></mc:Fallback>
</mc:AlternateContent>"""


@pytest.mark.parametrize("form", [bytes, strict])
async def test_a_deck_reads_as_it_is_shown(seen, form):
    deck = pptx.Presentation()
    skipped, slide = (deck.slides.add_slide(deck.slide_layouts[5]) for _ in range(2))
    skipped.shapes.title.text = "Skipped"
    skipped.element.set("show", "0")
    slide.shapes.title.text = "The fee is "
    for text, strike in (("900", "sngStrike"), (" 700", "noStrike")):
        run = slide.shapes.title.text_frame.paragraphs[0].add_run()
        run.text = text
        run.font._element.set("strike", strike)
    group = slide.shapes.add_group_shape()
    group.shapes.add_textbox(0, 0, 9, 9).text = "In a hidden group"
    group.element.nvGrpSpPr.cNvPr.set("hidden", "1")
    slide.shapes.add_textbox(deck.slide_width + 1, 0, 9, 9).text = "Parked beside the slide"
    slide.shapes.element.append(parse_xml(EQUATION))
    assert await seen(form(saved(deck))) == (
        "## Slide 2\n\nThe fee is 700\n\nx^2",
        "Left out: struck text, hidden text, 1 hidden slide.",
    )
