"""Puts effortless and adaptive into the bot."""

from datetime import timedelta
from functools import partial

from bot.effort.adaptive import MODE_ACTION, AdaptiveCommand
from bot.effort.effortless import EffortlessCommand
from bot.effort.think import SET_ACTION, ThinkCommand
from bot.effort.upkeep import prune_verdicts
from bot.services import Services
from bot.slack.router import Router

PRUNE_SECONDS = 3600


def install(router: Router, services: Services) -> None:
    settings = services.settings
    adaptive, think = AdaptiveCommand(services), ThinkCommand(services)
    router.command(EffortlessCommand(services).table())
    router.command(adaptive.table())
    router.command(think.table())
    router.action(MODE_ACTION, adaptive.on_mode_tap, in_order=True)
    router.action(SET_ACTION, think.on_tap, in_order=True)
    services.background.at_start(services.core.judges.warm)
    if settings.retention_days:
        services.background.every(PRUNE_SECONDS, partial(_prune, services))


async def _prune(services: Services) -> None:
    before = services.clock() - timedelta(days=services.settings.retention_days)
    await services.database.write(prune_verdicts, before)
