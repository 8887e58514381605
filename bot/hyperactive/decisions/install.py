"""Wires the channels' logs into the bot."""

from functools import partial

from bot.hyperactive.decisions.letters import DecisionLetter
from bot.hyperactive.decisions.membership import SlackMembership, members_of
from bot.hyperactive.decisions.reading import DecisionCommands
from bot.hyperactive.decisions.sharing import Sharing
from bot.hyperactive.items.taps import ItemTaps
from bot.services import Services
from bot.slack.commands import Subcommand
from bot.slack.router import Router
from cells.hyperactive.decision_log.posts import DECISION_LETTER


def install_decisions(router: Router, services: Services, taps: ItemTaps) -> list[Subcommand]:
    membership, slack = services.core.hyperactive.membership, SlackMembership(services.slack)
    membership.channels_of, membership.require_open = slack.channels_of, slack.require_open
    membership.channel_names, membership.require_member = slack.channel_names, slack.require_member
    membership.store_profile, membership.roster = services.directory.person, services.directory.roster.current
    membership.members_of = partial(members_of, services)
    services.letters.register(DECISION_LETTER, DecisionLetter())
    reading, sharing = DecisionCommands(services), Sharing(services.core, taps)
    reading.register(router)
    sharing.register(router)
    return [*reading.subcommands(), *sharing.subcommands()]
