"""One of each kind of view, for Slack itself to validate."""

from bot.hyperactive.home.samples import home_samples
from bot.slack.blocks import View, table
from bot.slack.markdown import markdown_messages
from bot.slack.message import Message
from bot.slack.router import Router
from bot.storm.forms import panel_form

MARKDOWN = "# Heading\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n```python\nprint(1)\n```"
ANSWER = markdown_messages(MARKDOWN)[0]
TABLE = Message("A table", [table([["Claim", "A seat"], ["Ship on Friday", "agrees"]])])
FILE_FORM = panel_form(["provider/model"], "provider/model", None)


def sample_views(router: Router) -> dict[str, Message | View]:
    return {
        **{f"{name} help": commands.help() for name, commands in router.commands.items()},
        **home_samples(),
        "a model's answer": ANSWER,
    }
