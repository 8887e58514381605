"""Starts the background work that deletes data."""

from datetime import timedelta
from functools import partial

from bot.admin.leavers import Leavers
from bot.services import Services
from cells.actions.people.forgetting import finish_interrupted
from storage import audit

FORGETTING_SECONDS = 60
"""How often to go on with a deletion that was interrupted, or an erasing that had to wait."""
LEAVERS_SECONDS = 600
PRUNE_SECONDS = 3600


def install(services: Services) -> None:
    settings, background = services.settings, services.background
    background.every(FORGETTING_SECONDS, partial(finish_interrupted, services.core))
    if settings.forget_leavers_after_days:
        background.every(LEAVERS_SECONDS, Leavers(services, settings.forget_leavers_after_days).forget_due)
    if kept := timedelta(days=settings.retention_days):
        background.every(PRUNE_SECONDS, lambda: services.database.write(audit.prune, services.clock() - kept))
