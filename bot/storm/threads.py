"""A panel's thread in Slack: its link, and the answers to messages in it."""

from contextlib import suppress

from sqlmodel import Session

from bot.services import Services
from bot.slack.api import Slack, SlackError
from bot.slack.letters import queue_message
from bot.slack.message import notice
from bot.slack.text import escape
from cells.actions.storm.panels import PanelPost, PanelQuestion, ask_follow_up, find_panel
from cells.hyperactive.language.addressee import is_for_own_list
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from cells.storm.follow_ups.remarks import is_courtesy
from storage.once import first_submission
from storage.tables.conversation import Turn
from storage.tables.storm import PanelData

WELCOME = "Any time."
SUM_UP = "Sum up the panel."


async def permalink(slack: Slack, panel: PanelData) -> str | None:
    if panel.channel and panel.ts:
        with suppress(SlackError):
            reply = await slack.hurried.chat_getPermalink(channel=panel.channel, message_ts=panel.ts)
            return str(reply["permalink"])
    return None


async def answer_for_panel(services: Services, actor: Actor, turn: Turn) -> bool:
    """False if the message is not for a panel. Else an answer, or why there is none, is queued once."""
    if not turn.thread_ts:
        return False
    channel, text = turn.channel, turn.text
    panel = await find_panel(services.core, actor, PanelPost(channel=channel, ts=turn.thread_ts))
    if panel is None or await _is_for_hyperactive(services, actor, text):
        return False

    def say_once(session: Session, mrkdwn: str) -> None:
        if first_submission(session, actor, f"storm.refusal/{channel}/{turn.key}"):
            queue_message(session, actor, notice(mrkdwn), channel=channel, thread_ts=turn.thread_ts)

    if is_courtesy(text):
        await services.database.write(say_once, WELCOME)
        return True
    try:
        asked = PanelQuestion(panel=panel, channel=channel, text=text.strip() or SUM_UP, key=turn.key)
        await ask_follow_up(services.core, actor, asked)
    except Refusal as refusal:
        await services.database.write(say_once, f":warning: <@{actor.user_id}> {escape(str(refusal))}")
    return True


async def _is_for_hyperactive(services: Services, actor: Actor, text: str) -> bool:
    return await services.core.hyperactive.parse(actor, lambda reader: is_for_own_list(text, reader))
