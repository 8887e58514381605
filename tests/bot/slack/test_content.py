import pytest
from yarl import URL

from bot.slack.api.downloads import is_slacks_own
from bot.slack.content import before_forwards, files_of, unwrapped, writer_of
from bot.slack.text import text_of


def rich(*run):
    return {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": list(run)}]}


def plain(text):
    return {"type": "text", "text": text}


def section(text):
    return {"type": "section", "text": {"type": "mrkdwn", "text": text}}


TABLE = {
    "type": "table",
    "rows": [
        [rich(plain("Who"), plain("?")), {"type": "raw_text", "text": "a <b> &amp;"}, None],
        [rich({"type": "user", "user_id": "U2"}), {"type": "raw_number", "value": 0}, rich(plain("x\ny"))],
    ],
}
ROWS = "| Who? | a <b> &amp; |  |\n| <@U2> | 0 | x y |"
PASTED = {"fallback": "[no preview available]", "blocks": [TABLE]}
SHARE = {"is_share": True, "from_url": "https://x.test", "author_id": "U2", "author_name": "Ben"}
FORWARD = SHARE | {"text": "One &amp;\ntwo", "fallback": "[1 May] ben: One"}
QUOTED = "Forwarded from Ben:\n> One &\n> two"
LINK = {"type": "link", "url": "https://x.test/?a&b", "text": "this"}


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ({"text": "*Hi*", "blocks": [rich(plain("Hi"))]}, "*Hi*"),
        ({"text": "", "blocks": [rich(plain("See "), LINK)]}, "See this (https://x.test/?a&b)"),
        ({"text": "Sum?", "attachments": [PASTED]}, f"Sum?\n{ROWS}"),
        ({"text": "Sum?", "blocks": [rich(plain("Sum?")), TABLE]}, f"Sum?\n{ROWS}"),
        ({"text": "", "attachments": [PASTED | {"blocks": []}]}, ""),
        ({"text": "", "attachments": [FORWARD]}, QUOTED),
        ({"text": "Look", "attachments": [FORWARD, FORWARD]}, f"Look\n{QUOTED}\n{QUOTED}"),
        (
            {"attachments": [SHARE | {"message_blocks": [{"message": {"blocks": [section("Down")]}}]}]},
            "Forwarded from Ben:\n> Down",
        ),
        ({"text": "Read", "attachments": [{"from_url": "https://x.test", "text": "An advert"}]}, "Read"),
        (
            {
                "bot_id": "B1",
                "text": "Alert",
                "blocks": [section("Disk"), {"type": "markdown", "text": "a<b>"}],
            },
            "Disk\na<b>",
        ),
        (
            {
                "text": "Alert",
                "attachments": [{"title": "Disk", "fields": [{"title": "Used", "value": "9%"}]}],
            },
            "Alert\nDisk\nUsed: 9%",
        ),
        (
            {"bot_id": "B1", "text": "Pick", "blocks": [{"type": "actions", "elements": [plain("Go")]}]},
            "Pick",
        ),
    ],
)
def test_the_words_of_a_message(message, words):
    assert text_of(message) == words


def test_a_forward_is_told_from_the_writers_own_words():
    commented = {"user": "U1", "text": "Look", "attachments": [FORWARD]}
    assert before_forwards(text_of(commented)) == "Look"
    assert writer_of(unwrapped(commented)) == "U1"
    assert writer_of(unwrapped(commented | {"text": ""})) == "U2"


def test_a_forwarded_file_counts_as_attached():
    assert files_of({"attachments": [FORWARD | {"files": [{"id": "F1"}]}]})
    assert not files_of({"attachments": [FORWARD]})


@pytest.mark.parametrize(
    ("url", "api", "gets_the_token"),
    [
        ("https://files-origin.slack.com/f", "https://slack.com/api/", True),
        ("https://files.slack.com/f", "https://gateway.test/api/", True),
        ("https://files.slack-gov.com/f", "https://slack-gov.com/api/", True),
        ("http://files.slack.com/f", "https://slack.com/api/", False),
        ("https://notslack.com/f", "https://slack.com/api/", False),
        ("https://slack.com.e.test/f", "https://slack.com/api/", False),
        ("https://slack.com@e.test/f", "https://slack.com/api/", False),
    ],
)
def test_only_slacks_hosts_get_the_token(url, api, gets_the_token):
    assert is_slacks_own(URL(url), URL(api)) is gets_the_token
