"""One of each kind of view, for Slack itself to validate."""

from bot.hyperactive.home.samples import home_samples
from bot.slack.blocks import View
from bot.slack.markdown import markdown_messages
from bot.slack.message import Message
from bot.slack.router import Router

MARKDOWN = "# Heading\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n```python\nprint(1)\n```"


def sample_views(router: Router) -> dict[str, Message | View]:
    return {
        **{f"{name} help": table.help() for name, table in router.commands.items()},
        **home_samples(),
        "a model's answer": markdown_messages(MARKDOWN)[0],
    }
