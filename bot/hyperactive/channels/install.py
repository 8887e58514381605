"""Wires a channel's check-ins, reminders and polls into the bot."""

from functools import partial

from sqlmodel import col

from bot.hyperactive.channels import ids
from bot.hyperactive.channels.answering import Answering
from bot.hyperactive.channels.letters import register_letters
from bot.hyperactive.channels.member_checks import MemberChecks
from bot.hyperactive.channels.running import Running
from bot.hyperactive.channels.sentences import confirm_reminder
from bot.hyperactive.channels.setting_up import SettingUp
from bot.hyperactive.channels.timer import ChannelTimer
from bot.hyperactive.channels.voting import Voting
from bot.polling import NOW
from bot.services import Services
from bot.slack.commands import Subcommand
from bot.slack.router import Router
from cells.hyperactive.channels import polls
from storage.tables.channels import ChannelCard, Round, Schedule


def install_channels(router: Router, services: Services) -> list[Subcommand]:
    members, running = MemberChecks(), Running(services.core)
    setting_up, voting = SettingUp(services.core, running), Voting(services.core, members)
    for handlers in (setting_up, running, voting, Answering(services, members)):
        handlers.register(router)
    router.action(ids.CONFIRM_REMINDER, partial(confirm_reminder, services), in_order=True)
    register_letters(services.letters, services.core.hyperactive)
    timer = ChannelTimer(services)
    for next_at in (Schedule.next_at, Round.next_at):
        services.polling.while_any(col(next_at) <= NOW, job=timer.tick)
    services.polling.while_any(col(ChannelCard.closes_at) <= NOW, job=partial(_close_polls, services))
    return [*setting_up.subcommands(), *voting.subcommands()]


async def _close_polls(services: Services) -> None:
    await services.database.write(polls.close_due, services.slack.identity.team_id, services.clock())
