"""A message such as "remind #general about the retro on friday" proposes a reminder, which a tap sets up."""

import re
from datetime import datetime

from bot.hyperactive.channels import ids
from bot.hyperactive.channels.setting_up import read_reminder, start_reminder
from bot.hyperactive.items.wording import words
from bot.slack.blocks import actions, button, section
from bot.slack.message import Message, notice
from bot.slack.refusals import refusal_headline
from bot.slack.requests import Tap
from bot.slack.text import slack_time
from cells.actions.core import Core
from cells.hyperactive.when import When, WhenReader
from cells.kit.actor import Actor
from cells.kit.errors import Refusal

_REMIND_A_CHANNEL = re.compile(
    r"(?:<@\w+>[\s,:]*)?(?:(?:please|pls|can you|could you|would you)\s+)*remind\s+(?:everyone in\s+)?"
    r"<#(?P<channel>[CG][A-Z0-9]+)>[,:]?(?P<rest>.*?)[?.]?",
    re.I | re.S,
)


def _read_at(reader: WhenReader, said_at: datetime, text: str) -> tuple[When, str]:
    return read_reminder(WhenReader(said_at, reader.zone, reader.work_days, reader.day_first), text)


async def propose_reminder(core: Core, actor: Actor, text: str, said_at: datetime) -> Message | None:
    """None if the message asks for no such thing."""
    if (said := _REMIND_A_CHANNEL.fullmatch(text.strip())) is None:
        return None
    channel, rest = said["channel"], said["rest"].strip()
    try:
        when, about = await core.hyperactive.parse(actor, _read_at, said_at, rest)
    except Refusal as refusal:
        return notice(refusal_headline(str(refusal)))
    zone = await core.hyperactive.parse(actor, lambda reader: reader.zone)
    times = (f"{when.repeat.describe()}, first " if when.repeat else "") + slack_time(when.at, zone)
    question = f"Shall I remind <#{channel}>, in your name, {times}?\n>{words(about, 1_000)}"
    confirm = button("Set it up", ids.CONFIRM_REMINDER, f"{channel} {said_at.isoformat()} {rest}", "primary")
    return Message(question, [section(question), actions(confirm)])


async def confirm_reminder(core: Core, tap: Tap) -> None:
    channel, said_at, rest = tap.value.split(" ", 2)
    when, about = await core.hyperactive.parse(tap.actor, _read_at, datetime.fromisoformat(said_at), rest)
    await tap.replace(await start_reminder(core, tap, channel, when, about))
