"""The pulse in Slack: the tick that finds who is due, and the letter that carries their DM."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy.exc import OperationalError
from sqlmodel import Session

from bot.hyperactive.pulse_view import pulse_message
from bot.slack.directory import Directory
from bot.slack.letters import LetterKind
from bot.slack.message import Message
from cells.hyperactive import pulse
from cells.hyperactive.delivery import record_delivery
from cells.hyperactive.drawing import draw_pulses
from cells.hyperactive.service import Hyperactive
from storage.tables.outbox import Letter
from storage.tables.people import Person

log = logging.getLogger(__name__)

TICK_SECONDS = 0.5
PEOPLE_PER_BATCH = 500


@dataclass(frozen=True, slots=True)
class Ticker:
    cell: Hyperactive
    directory: Directory

    async def adopt_settings(self) -> None:
        await self.cell.database.write(pulse.adopt_settings, self.cell.settings, self.cell.clock())

    async def tick(self) -> None:
        while keys := await self.cell.database.read(pulse.people_due, self.cell.clock(), PEOPLE_PER_BATCH):
            await self.directory.refresh_dnd(keys)
            await self.cell.database.write(pulse.run_pulse, keys, self.cell.clock())
            if len(keys) < PEOPLE_PER_BATCH:
                return

    def person_changed(self, session: Session, person: Person) -> None:
        key, now = (person.team_id, person.user_id), self.cell.clock()
        try:
            with session.begin_nested():
                pulse.person_changed(session, key, self.cell.settings, now)
        except OperationalError:
            raise
        except Exception:
            # Do Not Disturb is stored for many people at once, and their next pulse will try this again.
            log.exception("A person's items could not be planned", extra={"user": person.user_id})


class PulseLetter(LetterKind):
    def __init__(self, cell: Hyperactive) -> None:
        self._cell = cell

    def draw(self, session: Session, letter: Letter) -> Message | None:
        return self.draw_all(session, [letter])[0]

    def draw_all(self, session: Session, letters: Sequence[Letter]) -> Sequence[Message | None]:
        digests = draw_pulses(session, letters, self._cell.settings, self._cell.clock())
        return [pulse_message(digest) if digest else None for digest in digests]

    def delivered_all(self, session: Session, letters: Sequence[Letter]) -> None:
        record_delivery(session, letters, self._cell.settings, self._cell.clock())

    def abandoned(self, session: Session, letter: Letter, error: str) -> None:
        pulse.push_back(session, (letter.team_id, letter.owner_id), self._cell.clock())
