"""The question before a person's data is deleted, and the word after."""

from bot.hyperactive.forms import ids
from bot.slack.blocks import actions, button, context, section
from bot.slack.message import Message, notice
from cells.actions.account import Forgotten

WHAT_GOES = (
    "*Delete everything I hold about you?*\n"
    "That is your goals, promises, decisions, check-ins and cards, your settings, your storm panels, "
    "our conversations and my copy of your Slack profile. It can't be undone."
)
WHAT_STAYS = (
    "Messages already in Slack stay there. Cards that you put to teammates are taken back. "
    "If you have used a model, I keep one number: how many calls you made on the last day that you did."
)


def forgotten_message(forgotten: Forgotten) -> Message:
    exception = ", except a day's count of your model calls" if forgotten.kept_call_count else ""
    delay = " My database is busy, so traces stay on disk for now. I'll erase them once it is free."
    done = f"🧹 Done. I've deleted everything I held about you{exception}."
    return notice(done if forgotten.is_erased else done + delay)


def forget_message(ticket: str) -> Message:
    choices = actions(
        button("Delete everything", ids.FORGET, ticket, "danger"),
        button("Export first", ids.EXPORT),
        button("Keep my data", ids.KEEP_DATA, ticket),
    )
    return Message("Delete everything I hold about you?", [section(WHAT_GOES), context(WHAT_STAYS), choices])
