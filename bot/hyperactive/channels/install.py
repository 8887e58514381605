"""Wires a channel's check-ins, reminders and cards into the bot."""

from functools import partial

from bot.hyperactive.channels import ids
from bot.hyperactive.channels.answering import Answering
from bot.hyperactive.channels.letters import register_letters
from bot.hyperactive.channels.sentences import confirm_reminder
from bot.hyperactive.channels.setting_up import SettingUp
from bot.hyperactive.channels.timer import TICK_SECONDS, ChannelTimer
from bot.hyperactive.people.held_letters import RELEASE_SECONDS, release_held_letters
from bot.services import Services
from bot.slack.commands import Subcommand
from bot.slack.router import Router


def install_channels(router: Router, services: Services) -> list[Subcommand]:
    setting_up = SettingUp(services.core)
    setting_up.register(router)
    Answering(services).register(router)
    router.action(ids.CONFIRM_REMINDER, partial(confirm_reminder, services), in_order=True)
    register_letters(services.letters, services.core.hyperactive)
    services.background.every(TICK_SECONDS, ChannelTimer(services).tick)
    services.background.every(RELEASE_SECONDS, partial(release_held_letters, services))
    return setting_up.subcommands()
