import pytest

from tests.bot.sandbox.toy import actions, button, error_of, field, modal, options, plain, section
from tests.support.workspace import GENERAL


def markdown(text):
    return {"type": "markdown", "text": text}


def menu(kind, count, **more):
    return actions({"type": kind, "options": options(*map(str, range(count))), **more})


def buttons(count):
    return actions(*(button("Go", f"a{n}") for n in range(count)))


def sections(length):
    return [section("x" * min(3000, length - start)) for start in range(0, length, 3000)]


LIMITS = {
    "blocks": (50, lambda n: [{"type": "divider"}] * n),
    "section": (3000, lambda n: [section("x" * n)]),
    "fields": (10, lambda n: [{"type": "section", "fields": [plain("x")] * n}]),
    "field": (2000, lambda n: [{"type": "section", "fields": [plain("x" * n)]}]),
    "header": (150, lambda n: [{"type": "header", "text": plain("x" * n)}]),
    "markdown": (12_000, lambda n: [markdown("x" * n)]),
    "markdown in all": (12_000, lambda n: [markdown("x" * 6000), markdown("x" * (n - 6000))]),
    "markdown headings": (25, lambda n: [markdown("# Title\n\nOne\n\nTwo\n\n" * n)]),
    "whole message": (13_200, sections),
    "button label": (75, lambda n: [actions(button("x" * n))]),
    "button value": (2000, lambda n: [actions(button("Go", value="x" * n))]),
    "action id": (255, lambda n: [actions(button("Go", "x" * n))]),
    "actions": (25, lambda n: [buttons(n)]),
    "context": (10, lambda n: [{"type": "context", "elements": [plain("x")] * n}]),
    "options": (100, lambda n: [menu("static_select", n)]),
    "overflow": (5, lambda n: [menu("overflow", n)]),
    "checkboxes": (10, lambda n: [menu("checkboxes", n)]),
    "tables": (1, lambda n: [{"type": "table", "rows": [[{"type": "raw_text", "text": "x"}]]}] * n),
}


@pytest.mark.parametrize(("limit", "build"), LIMITS.values(), ids=LIMITS)
async def test_a_limit_is_reached_but_not_passed(slack, sandbox, limit, build):
    await slack.chat_postMessage(channel=GENERAL, text="x", blocks=build(limit))
    error = await error_of(slack.chat_postMessage(channel=GENERAL, text="x", blocks=build(limit + 1)))

    assert error in ("invalid_blocks", "msg_blocks_too_long")
    assert len(sandbox.workspace.messages.in_channel(GENERAL)) == len(sandbox.log.violations) == 1


@pytest.mark.parametrize(
    ("blocks", "cause"),
    [
        ([section("")], "json-pointer:/blocks/0/text/text"),
        ([{"type": "banner"}], "unsupported type: banner"),
        ([section("x", colour="red")], "additional property: colour"),
        ([{"type": "section"}], "must have text or fields"),
        ([{"type": "header", "text": {"type": "mrkdwn", "text": "x"}}], "unsupported type: mrkdwn"),
        ([actions(button("A"), button("B"))], '`action_id` "go" already exists'),
        ([section("a", block_id="b"), section("b", block_id="b")], '`block_id` "b" already exists'),
        ([menu("static_select", 2, initial_option=options("9")[0])], "must exactly match"),
        ([actions(button("Go", style="default"))], "must be primary or danger"),
        ([field("File", "file_input")], "unsupported type: file_input"),
        ([{"type": "image", "alt_text": "x", "slack_file": {"id": "F404"}}], "invalid slack file"),
    ],
)
async def test_a_refusal_names_its_cause(slack, sandbox, blocks, cause):
    assert await error_of(slack.blocks_validate(blocks=blocks)) == "invalid_blocks"
    assert cause in sandbox.log.violations[0].detail


@pytest.mark.parametrize(
    "view",
    [
        modal(title="x" * 25),
        modal() | {"private_metadata": "x" * 3001},
        modal(*[{"type": "divider"}] * 101),
        modal(markdown("only in messages")),
        {"type": "modal", "title": plain("No submit"), "blocks": [field("What", "plain_text_input")]},
        {"type": "home", "title": plain("No title here"), "blocks": []},
    ],
)
async def test_a_bad_view_is_refused(slack, view):
    assert await error_of(slack.blocks_validate(view=view)) == "invalid_arguments"
