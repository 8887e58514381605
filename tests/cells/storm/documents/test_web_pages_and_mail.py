from email.message import EmailMessage

import pytest

from cells.storm.documents.findings import Findings
from cells.storm.documents.web_page import whole_text

STYLES = """<style>
.old { text-decoration: red line-through } .off, #gone > i { display: none } p .on { display: inline }
.forced { display: none !important } @media print { b { display: none } }
@media (min-width: 700px) { .wide { display: inline } } .dark { background: #123 }
</style>"""


@pytest.mark.parametrize(
    ("markup", "cause"),
    [
        ("<del>900</del>", "struck"),
        ("<s><b>900</b></s>", "struck"),
        ('<span class="old">900</span>', "struck"),
        ('<span style="TEXT-DECORATION-LINE: line-through">900</span>', "struck"),
        ("<span hidden>900</span>", "hidden"),
        ('<span id="gone"><i>900</i></span>', "hidden"),
        ('<span class="forced" style="display: inline">900</span>', "hidden"),
        ('<span style="visibility: hidden"><b>900</b></span>', "hidden"),
        ('<span style="font-size: 0px">900</span>', "hidden"),
        ('<span style="opacity: 0">900</span>', "hidden"),
        ('<span style="position: absolute; left: -9999px">900</span>', "hidden"),
        ('<font color="#FFF">900</font>', "hidden"),
        ('<span style="color: transparent">900</span>', "hidden"),
    ],
)
def test_what_a_browser_would_not_show_is_left_out(markup, cause):
    findings = Findings()
    assert whole_text(f"{STYLES}<p>The fee is {markup} 700 euros.</p>", findings) == "The fee is 700 euros."
    assert findings.note == f"Left out: {cause} text."


@pytest.mark.parametrize(
    "markup",
    [
        "<b>700</b>",
        '<span class="off on">700</span>',
        '<span class="off wide">700</span>',
        '<span class="dark"><span style="color: white">700</span></span>',
        '<span style="font-size: 0"><span style="font-size: 12px">700</span></span>',
        '<span style="opacity: 0; transform: translateY(9px)">700</span>',
        '<span style="opacity: 0.5">700</span>',
    ],
)
def test_what_it_would_show_is_kept(markup):
    findings = Findings()
    assert whole_text(f"{STYLES}<p>The fee is {markup} euros.</p>", findings) == "The fee is 700 euros."
    assert not findings.note


async def test_a_page_gives_its_main_text_as_it_is_shown(seen):
    page = f"<html>{STYLES}<p>The fee is <s>900</s> 700 euros for 10<sup>2</sup> seats.</p>"
    page += "<p class=off>Leave any time.</p>"
    assert await seen(page) == ("The fee is 700 euros for 10^2 seats.", "Left out: struck text, hidden text.")


async def test_a_mail_is_read_from_its_html_with_what_it_forwards_and_names_its_attachments(seen):
    inner, mail = EmailMessage(), EmailMessage()
    inner["From"] = "ben@example.com"
    inner.set_content("Umowa została podpisana.", charset="iso-8859-2", cte="base64")
    mail["From"], mail["Subject"] = "Zoë <zoe@example.com>", "Café terms"
    mail.set_content("The fee is 900 700 euros.")
    mail.add_alternative(
        "<div>Hi,</div><div>The fee is <strike>900</strike>\n700 euros.<br>Zoë</div>", subtype="html"
    )
    mail.add_attachment(b"%PDF-", "application", "pdf", filename="terms.pdf")
    mail.add_attachment(inner)
    text, note = await seen(mail.as_bytes())
    assert [line for line in text.splitlines() if line] == [
        "From: Zoë <zoe@example.com>",
        "Subject: Café terms",
        "Hi,",
        "The fee is 700 euros.",
        "Zoë",
        "From: ben@example.com",
        "Umowa została podpisana.",
    ]
    assert note == "Left out: struck text, the attachment terms.pdf."
