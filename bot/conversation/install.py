"""Wires the conversation into the bot."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from sqlmodel import col

from bot.conversation.answers import OVER_DRAFT, THINK_HARDER, AnswerOverDraft
from bot.conversation.intake import Intake
from bot.conversation.responder import Responder
from bot.conversation.unsaved import RETRY_SECONDS, Unsaved
from bot.conversation.worker import Worker
from bot.polling import REAL_NOW
from bot.services import Services
from bot.slack.router import Router
from bot.switchyard.views import RUN_ACTION
from cells.kit.chat_models import ChatModels
from cells.kit.errors import Refusal
from storage.conversations import prune
from storage.tables.conversation import Turn

PRUNE_SECONDS = 3600


def install(router: Router, services: Services) -> None:
    worker = Worker(services, Responder(services).answer)
    intake = Intake(services, worker.wake, Unsaved(services.slack))
    router.event("message", intake.on_message)
    router.event("app_mention", intake.on_message)
    router.action(THINK_HARDER, intake.think_harder)
    router.action(RUN_ACTION, intake.run_with_skill)
    services.letters.register(OVER_DRAFT, AnswerOverDraft())
    services.polling.while_any(col(Turn.available_at) <= REAL_NOW, job=worker.take_turns, least_gap=1)
    services.background.every(RETRY_SECONDS, intake.unsaved.try_again)
    services.background.at_start(partial(_warm_up, services.models))

    if kept := timedelta(days=services.settings.retention_days):
        services.background.every(
            PRUNE_SECONDS, lambda: services.database.write(prune, services.clock() - kept)
        )


async def _warm_up(models: ChatModels) -> None:
    """Spares the first message the seconds that a vendor's library takes to load."""
    if models.settings.model:
        with suppress(Refusal):  # Whoever writes first is told.
            await models.open()
