"""Erases the people whose accounts have been deactivated for `forget_leavers_after_days`."""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmodel import Session, col, select

from bot.services import Services
from bot.slack.api import SlackError
from cells.actions.people.account import forget_leaver
from cells.kit.actor import Actor
from storage.tables.people import Person

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Leavers:
    services: Services
    days: float

    async def forget_due(self) -> None:
        services = self.services
        before, erased = services.clock() - timedelta(days=self.days), False
        for user_id in await services.database.read(self._deactivated_before, before):
            try:
                await services.directory.fetch_profile(user_id)  # A reactivation may have been missed.
            except SlackError as error:
                log.warning("A leaver could not be checked", extra={"user": user_id, "error": error.code})
                continue
            leaver = Actor(services.slack.identity.team_id, user_id)
            erased |= await forget_leaver(services.core, leaver, if_deactivated_before=before)
        if erased:
            await services.database.erase_deleted()

    def _deactivated_before(self, session: Session, before: datetime) -> list[str]:
        ours = select(Person.user_id).where(Person.team_id == self.services.slack.identity.team_id)
        return list(session.exec(ours.where(col(Person.deactivated_at) <= before)))
