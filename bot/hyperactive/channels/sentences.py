"""A Set it up button that an earlier release posted under a channel reminder."""

from dataclasses import replace
from datetime import datetime

from bot.actions.taps import ReplyTaps
from bot.hyperactive.channels.setting_up import read_reminder
from bot.services import Services
from bot.slack.requests import Tap
from cells.actions.channels.schedules import NewChannelReminder, start_reminder
from cells.actions.core import Core
from cells.actions.declaration import ActionCall
from cells.actions.proposals.answering import Answer, answer
from cells.actions.proposals.proposing import propose_call
from cells.kit.actor import Actor


async def _call(core: Core, actor: Actor, channel: str, words: str, said_at: datetime) -> ActionCall:
    when, about = await core.hyperactive.parse(
        actor, lambda reader: read_reminder(replace(reader, now=said_at), words)
    )
    return start_reminder.on(NewChannelReminder(channel=channel, when=when, text=about))


async def confirm_reminder(services: Services, tap: Tap) -> None:
    """For a Set it up that is already posted, and carries its words in place of a proposal's id."""
    core = services.core
    channel, said_at, words = tap.value.split(" ", 2)
    call = await _call(core, tap.actor, channel, words, datetime.fromisoformat(said_at))
    proposed = await propose_call(core, tap.actor, call)
    await ReplyTaps(services).show(tap, await answer(core, tap.actor, Answer(proposed.id, 0)))
