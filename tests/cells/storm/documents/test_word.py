import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import RGBColor

from cells.storm.quotations.passage_index import PassageIndex
from cells.storm.quotations.passages import split_passages
from cells.storm.sources.given import Source
from tests.support.documents import rewritten, saved, strict


def with_xml(*paragraphs):
    document = docx.Document()
    for inner in paragraphs:
        document.element.body.insert(-1, parse_xml(f"<w:p {nsdecls('w', 'm')}>{inner}</w:p>"))
    return saved(document)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


@pytest.mark.parametrize("form", [bytes, strict])
async def test_struck_and_hidden_words_are_left_out_and_cannot_be_quoted(seen, form):
    data = with_xml(
        run("The fee is ") + run("900", "<w:strike/>") + run(" 700 euros.", '<w:strike w:val="0"/>'),
        run("Twice struck.", "<w:dstrike/>") + run("Hidden.", '<w:vanish w:val="true"/>'),
    )
    text, note = await seen(form(data))
    assert (text, note) == ("The fee is 700 euros.", "Left out: struck text, hidden text.")
    library = PassageIndex(await split_passages([Source("Terms", "terms.docx", text)]))
    checked = await library.check('"The fee is 900" [1] and "The fee is 700 euros" [1]')
    assert [each.supported for each in checked.citations] == [False, True]


async def test_a_style_can_strike_or_hide_and_a_run_can_undo_it(seen):
    document = docx.Document()
    document.styles.add_style("Void", WD_STYLE_TYPE.PARAGRAPH).font.strike = True
    document.styles.add_style("Old", WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["Void"]
    document.styles.add_style("Aside", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    document.add_paragraph("Gone. ", "Old").add_run("Kept.").font.strike = False
    paragraph = document.add_paragraph("Shown.")
    paragraph.add_run(" Not shown.", "Aside")
    paragraph.add_run(" White on white.").font.color.rgb = RGBColor(255, 255, 255)
    document.add_table(1, 1).cell(0, 0).paragraphs[0].add_run("Heading").font.color.rgb = RGBColor(
        255, 255, 255
    )
    document.sections[0].header.paragraphs[0].text = "Draft"
    assert (await seen(saved(document)))[0] == "Kept.\n\nShown.\n\nHeading\n\nDraft"


async def test_equations_are_read_on_one_line(seen):
    def math(name, **parts):
        inner = "".join(f"<m:{part}>{text}</m:{part}>" for part, text in parts.items())
        return f"<m:{name}>{inner}</m:{name}>"

    def r(text):
        return math("r", t=text)

    equations = (
        math("f", num=r("a+b"), den=r("2")),
        r("1") + math("f", num=r("1"), den=r("2")),
        math("sSup", e=math("d", e=r("1+r")), sup=r("12")) + r("=") + math("rad", deg="", e=r("n")),
        math("nary", naryPr='<m:chr m:val="∑"/>', sub=r("i=1"), sup=r("n"), e=r("x")),
        r("n") + "<m:r><m:rPr/><w:rPr><w:strike/></w:rPr><m:t>+17</m:t></m:r>",
    )
    text, _ = await seen(
        with_xml(*(f"<m:oMathPara><m:oMath>{each}</m:oMath></m:oMathPara>" for each in equations))
    )
    assert text.split("\n\n") == ["(a+b)/2", "1(1/2)", "(1+r)^12=√(n)", "∑_(i=1)^n x", "n"]


async def test_a_link_to_a_missing_part_costs_nothing_else(seen):
    data = rewritten(with_xml(run("All here.")), without=("word/styles.xml", "word/numbering.xml"))
    assert await seen(data) == ("All here.", "")


async def test_the_footnote_of_struck_words_goes_with_them(seen):
    notes = "".join(f'<w:footnote w:id="{n}"><w:p>{run(f"Note {n}.")}</w:p></w:footnote>' for n in (1, 2))
    marks = (
        '<w:r><w:footnoteReference w:id="1"/></w:r><w:del><w:r><w:footnoteReference w:id="2"/></w:r></w:del>'
    )
    data = rewritten(
        with_xml(run("Terms.") + marks), (b"relationships/webSettings", b"relationships/footnotes")
    )
    part = f"<w:footnotes {nsdecls('w')}>{notes}</w:footnotes>"
    assert (await seen(rewritten(data, adding={"word/webSettings.xml": part})))[0] == "Terms.\n\nNote 1."
