"""Wires hyperactive into the bot."""

from bot.hyperactive.commands import Commands
from bot.hyperactive.pulse import TICK_SECONDS, PulseLetter, Ticker
from bot.hyperactive.taps import ItemTaps
from bot.services import Services
from bot.slack.router import Router
from cells.hyperactive.pulse import PULSE_LETTER
from cells.hyperactive.service import Hyperactive


def install(router: Router, services: Services) -> Hyperactive:
    cell = Hyperactive(services.database, services.settings.hyperactive, services.clock)
    router.command(Commands(cell, services.directory).table())
    ItemTaps(cell, services.slack).register(router)

    ticker = Ticker(cell, services.directory)
    services.letters.register(PULSE_LETTER, PulseLetter(cell))
    services.directory.on_change(ticker.person_changed)
    services.background.at_start(ticker.adopt_settings)
    services.background.every(TICK_SECONDS, ticker.tick)
    return cell
