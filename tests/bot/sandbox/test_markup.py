from datetime import datetime
from html.parser import HTMLParser
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.sandbox import Sandbox
from bot.sandbox.page.markup import Markup
from tests.bot.sandbox.toy import manifest

NOW = datetime(2027, 3, 3, 23, tzinfo=ZoneInfo("Asia/Tokyo"))
SOON = int(NOW.timestamp()) + 7200
MARKUP = Markup(Sandbox(manifest()).workspace.directory, NOW)


@pytest.mark.parametrize(
    ("mrkdwn", "html"),
    [
        ("*a* _b_ ~c~ *_d_*", "<strong>a</strong> <em>b</em> <del>c</del> <strong><em>d</em></strong>"),
        ("snake_case_name 2*3*4", "snake_case_name 2*3*4"),
        ("`*a* &lt;b&gt;`", "<code>*a* &lt;b&gt;</code>"),
        ("a\n```\nb\n```\nc", "a<pre>b</pre>c"),
        ("&gt; a\n> b\nc", "<blockquote>a\nb</blockquote>c"),
        ("&lt;!channel&gt; &amp;amp;", "&lt;!channel&gt; &amp;amp;"),
        (
            "*<https://x.test/a_b_?c&amp;d|it>*",
            '<strong><a href="https://x.test/a_b_?c&amp;d">it</a></strong>',
        ),
        ("<@U0BEN>", '<span class="mention">@Ben</span>'),
        (f"<!date^{SOON}^{{date_pretty}} at {{time}}|x>", "tomorrow at 1:00 AM"),
        (f"<!date^{SOON}^{{date_long}}, {{ago}}|x>", "Thursday, March 4th, in 2 hours"),
        (f"<!date^{SOON}^{{weekday}}|fallback>", "fallback"),
        (":tada: at 10:30:00 :nope:", "🎉\ufe0f at 10:30:00 :nope:"),
    ],
)
def test_mrkdwn_reads_as_in_slack(mrkdwn, html):
    assert MARKUP.mrkdwn(mrkdwn) == html


def test_a_bare_broadcast_is_parsed_unless_verbatim():
    assert "broadcast" in MARKUP.mrkdwn("hi @channel")
    assert MARKUP.mrkdwn("hi @channel", verbatim=True) == "hi @channel"


class OnlySafeTags(HTMLParser):
    def handle_starttag(self, tag, attrs):
        assert tag not in ("script", "img")
        assert {name for name, _ in attrs} <= {"href", "class", "title"}
        assert not dict(attrs).get("href", "").startswith("javascript")


PIECES = [
    *"<>|\"'*_`[]() \n\0",
    "<script>",
    "<img src=x>",
    "javascript:x",
    "https://x.test",
    " onclick=x",
    "&lt;",
    "!",
    "0",
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(["mrkdwn", "markdown", "plain_text"]), st.lists(st.sampled_from(PIECES)).map("".join))
def test_no_text_becomes_live_html(kind, text):
    OnlySafeTags().feed(MARKUP.drawn({"type": kind, "text": text})["html"])
