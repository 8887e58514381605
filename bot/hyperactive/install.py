"""Wires hyperactive into the bot."""

from functools import partial

from sqlmodel import col

from bot.actions.taps import ReplyTaps
from bot.hyperactive import action_ids
from bot.hyperactive.channels.install import install_channels
from bot.hyperactive.commands import Commands
from bot.hyperactive.decisions.install import install_decisions
from bot.hyperactive.forms.handlers import Forms
from bot.hyperactive.forms.submissions import Submissions
from bot.hyperactive.home.tab import Home
from bot.hyperactive.items.reactions import Reactions
from bot.hyperactive.items.taps import ItemTaps
from bot.hyperactive.lists.review import review_on_tap
from bot.hyperactive.notes.handlers import install_notes
from bot.hyperactive.noticing.commands import Watching
from bot.hyperactive.noticing.listener import Listener
from bot.hyperactive.people.handlers import AccountHandlers
from bot.hyperactive.people.held_letters import release_held_letters
from bot.hyperactive.reminders.overdue import OverdueTaps
from bot.hyperactive.reminders.pulse import PulseLetter, Ticker
from bot.hyperactive.shared.install import install_shared
from bot.polling import NOW
from bot.services import Services
from bot.slack.router import Router
from cells.hyperactive.reminders.pulse import PULSE_LETTER
from storage import once
from storage.tables.hyperactive import Profile
from storage.tables.outbox import HeldLetter


def install(router: Router, services: Services) -> None:
    cell = services.core.hyperactive
    home = Home(services)
    taps = ItemTaps(services.core, services.slack, home.after_tap)
    submissions = Submissions(services, taps, home)
    forms = Forms(services.core, services.directory, submissions)
    account = AccountHandlers(services, home, submissions)
    watching = Watching(services, Listener(services))
    for part in (home, taps, watching, forms, account, ReplyTaps(services), Reactions(services)):
        part.register(router)
    OverdueTaps(services.core).register(router)
    router.action(action_ids.REVIEW, partial(review_on_tap, services))
    install_shared(router, services, submissions)
    extra = [
        *install_decisions(router, services, taps),
        *forms.subcommands(),
        *install_notes(router, services),
        *install_channels(router, services),
        *watching.subcommands(),
        *account.subcommands(),
    ]
    router.command(Commands(services).table(extra))
    services.background.every(once.PRUNE_SECONDS, partial(services.database.write, once.prune))

    ticker = Ticker(cell, services.directory)
    services.letters.register(PULSE_LETTER, PulseLetter(cell))
    services.directory.on_change(ticker.person_changed)
    services.background.at_start(ticker.adopt_settings)
    services.polling.while_any(col(Profile.next_pulse_at) <= NOW, job=ticker.tick)
    services.polling.while_any(
        col(HeldLetter.look_at).is_(None) | (col(HeldLetter.look_at) <= NOW),
        job=partial(release_held_letters, services),
    )
