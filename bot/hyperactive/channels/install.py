"""Wires a channel's check-ins, reminders and cards into the bot."""

from functools import partial

from sqlmodel import col

from bot.hyperactive.channels import ids
from bot.hyperactive.channels.answering import Answering
from bot.hyperactive.channels.letters import register_letters
from bot.hyperactive.channels.sentences import confirm_reminder
from bot.hyperactive.channels.setting_up import SettingUp
from bot.hyperactive.channels.timer import ChannelTimer
from bot.polling import NOW
from bot.services import Services
from bot.slack.commands import Subcommand
from bot.slack.router import Router
from storage.tables.channels import Round, Schedule


def install_channels(router: Router, services: Services) -> list[Subcommand]:
    setting_up = SettingUp(services.core)
    setting_up.register(router)
    Answering(services).register(router)
    router.action(ids.CONFIRM_REMINDER, partial(confirm_reminder, services), in_order=True)
    register_letters(services.letters, services.core.hyperactive)
    timer = ChannelTimer(services)
    for next_at in (Schedule.next_at, Round.next_at):
        services.polling.while_any(col(next_at) <= NOW, job=timer.tick)
    return setting_up.subcommands()
