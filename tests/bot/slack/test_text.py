import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.slack.text import clip, clip_bytes, decode, escape, escape_keeping_mentions, split_text, text_of

awkward_text = st.text(alphabet="ab &<>\n@!|", max_size=200)
seeded = settings(derandomize=True, max_examples=150, deadline=None)


@pytest.mark.parametrize(
    ("wire", "typed"),
    [
        ("R&amp;D &lt;3 &amp;lt;", "R&D <3 &lt;"),
        ("ask <@U12|sam> in <#C3|general>", "ask <@U12> in <#C3>"),
        ("<https://a.example/?x=1&amp;y=2>", "https://a.example/?x=1&y=2"),
        ("<http://a.example|a.example>", "a.example"),
        ("<https://a.example|the plan>", "the plan (https://a.example)"),
        ("<mailto:kim@a.example|kim@a.example>", "kim@a.example"),
        ("tell <!channel> and <!subteam^S1|@ops>", "tell @channel and @ops"),
    ],
)
def test_slack_text_is_decoded_to_what_was_typed(wire, typed):
    assert decode(wire) == typed


def test_own_text_keeps_mentions_and_nothing_else():
    shown = escape_keeping_mentions("<@U12> <!channel> <https://a.example|bank> <@U1|x>")
    assert re.findall("<[^>]*>", shown) == ["<@U12>"]


@seeded
@given(awkward_text)
def test_escaped_text_decodes_to_itself(text):
    assert decode(escape(text)) == text.strip()


@seeded
@given(awkward_text, st.integers(8, 40))
def test_splitting_loses_nothing_and_cuts_no_entity(text, limit):
    pieces = split_text(escape(text), limit)
    assert "".join(pieces) == escape(text)
    assert all(len(piece) <= limit and piece.count("&") == piece.count(";") for piece in pieces)


def test_clipping_never_leaves_half_a_mention():
    assert clip("ask <@U1234567> now", 10) == "ask…"


def test_a_message_with_no_text_is_read_from_its_attachments():
    alert = {"text": "", "attachments": [{"fallback": "Disk &gt; 90%"}, {"color": "red"}]}
    assert text_of(alert) == "Disk > 90%"
    assert text_of(alert | {"text": "See this"}) == "See this"


@pytest.mark.parametrize("letter", ["a", "é", "字", "🙂", "&amp;"])
def test_a_clip_in_bytes_fits_whatever_the_script(letter):
    assert 88 <= len(clip_bytes(letter * 200, 100).encode()) <= 100
