"""Starts the background work that the admin's settings ask for."""

from datetime import timedelta

from bot.admin.leavers import Leavers
from bot.services import Services
from storage import audit

LEAVERS_SECONDS = 600
PRUNE_SECONDS = 3600


def install(services: Services) -> None:
    settings, background = services.settings, services.background
    if settings.forget_leavers_after_days:
        background.every(LEAVERS_SECONDS, Leavers(services, settings.forget_leavers_after_days).forget_due)
    if kept := timedelta(days=settings.retention_days):
        background.every(PRUNE_SECONDS, lambda: services.database.write(audit.prune, services.clock() - kept))
