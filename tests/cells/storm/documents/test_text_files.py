import pytest

from cells.kit.errors import Refusal
from cells.storm.documents.reading import text_of_file
from cells.storm.sources import reader
from cells.storm.sources.given import Upload
from cells.storm.sources.settings import SourceSettings

VTT = """WEBVTT

NOTE Made by a recorder

intro
00:01.000 --> 00:03.000 align:start
<v Kim Lee>I do <i>not</i> think that</v>

00:03.000 --> 00:04.000
<v Ben>Mhm.</v>

00:04.000 --> 00:06.000
<v Kim Lee>the R&amp;D team can
deliver in May.</v>
"""
SRT = """1
00:00:01,000 --> 00:00:03,000
Kim Lee: I do <i>not</i> think that

2
00:00:03,000 --> 00:00:04,000
Ben: Mhm.

3
00:00:04,000 --> 00:00:06,000
Kim Lee: the R&D team can
deliver in May.
"""


@pytest.mark.parametrize("transcript", [VTT, SRT], ids=["vtt", "srt"])
@pytest.mark.parametrize(("line_end", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-16")])
async def test_cues_join_into_each_speakers_sentences(transcript, line_end, encoding):
    assert await text_of_file("call", transcript.replace("\n", line_end).encode(encoding)) == (
        "Kim Lee: I do not think that the R&D team can deliver in May.\n\nBen: Mhm."
    )


async def test_rolling_captions_say_each_line_once(seen):
    cues = ("we will not", "we will not\nship<00:00:02.500><c> in May</c>", "ship in May\nat all")
    vtt = "WEBVTT\n" + "".join(f"\n00:0{n}.000 --> 00:0{n + 1}.000\n{cue}\n" for n, cue in enumerate(cues))
    assert (await seen(vtt))[0] == "we will not ship in May at all"


async def test_rich_text_is_read_without_what_is_struck_or_hidden(seen):
    rtf = (
        r"{\rtf1\ansi\ansicpg1250{\stylesheet{\s1\strike Old;}}\pard Op\'b3ata: {\strike 900 \u8364?}"
        r"\b\strike 800\strike0  700 \u8364? {\v secret}za 10{\super 2} \u-10179?\u-8694?\par"
        r"\deleted Gone.\plain Kept.\par\trowd A\cell B\cell\row}"
    )
    assert await seen(rtf) == (
        "Opłata: 700 € za 10^2 😊\n\nKept.\n\n| A | B |",
        "Left out: struck text, hidden text.",
    )


async def test_markdown_is_read_without_what_is_struck_except_in_code(seen):
    text = "The fee is ~~900~~ 700.<!-- offer 600 --> Type `~~this~~`, for ~5 or ~6."
    assert await seen(text, "terms.md") == (
        "The fee is 700. Type `~~this~~`, for ~5 or ~6.",
        "Left out: struck text, hidden text.",
    )


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Umowa została podpisana w piątek.", "cp1250"),
        ("Договор подписан в пятницу.", "cp1251"),
        ("Sözleşme cuma günü imzalandı.", "cp1254"),
        ("契約は金曜日に署名されました。", "cp932"),
        ("Plain words.\n" * 20_000 + "Herr Müller kam spät.", "cp1252"),
    ],
    ids=lambda value: value[:8],
)
async def test_an_old_encoding_is_read_and_named_as_a_guess(seen, text, encoding):
    read, note = await seen(text.encode(encoding))
    assert read == text and "its encoding was guessed" in note


async def test_a_log_with_terminal_colours_is_text(seen):
    assert await seen("\x1b[32mINFO\x1b[0m started") == ("INFO started", "")


async def test_a_csv_under_the_limit_is_read_though_its_table_is_longer(seen):
    rows = f"{'x' * 8},{'y' * 7}\n" * 510_000
    assert len(rows) < 9 << 20 and len((await seen(rows, "a.csv"))[0]) > 10 << 20


async def test_a_refusal_names_the_limit_that_was_passed(seen, monkeypatch):
    wide = "a," * 9_999 + "a\n"
    with pytest.raises(Refusal, match="Its text comes to more than the limit of 30 MB"):
        await seen(wide + "b,c\n" * 1100, "a.csv")
    monkeypatch.setattr(reader, "MAX_PANEL_TEXT_BYTES", 1 << 20)
    uploads = [Upload(name, name.encode() * 200_000) for name in ("one", "two")]
    [unread] = (await reader.SourceReader(SourceSettings()).read(uploads)).unread
    assert (unread.origin, "the limit of 1 MB a panel" in unread.reason) == ("two", True)
