"""The pulse in Slack: the tick that finds who is due, and the letter that carries their DM."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy.exc import OperationalError
from sqlmodel import Session

from bot.hyperactive.reminders.pulse_view import pulse_message
from bot.slack.directory import Directory
from bot.slack.letters import BatchLetterKind
from bot.slack.message import Message
from cells.hyperactive.reminders import pulse
from cells.hyperactive.reminders.composing import prepare_pulses
from cells.hyperactive.reminders.delivery import record_delivery
from cells.hyperactive.service import Hyperactive
from storage.people import PersonKey
from storage.tables.outbox import Letter
from storage.tables.people import Person

log = logging.getLogger(__name__)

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
        key = (person.team_id, person.user_id)
        # Do Not Disturb is stored for many people at once: one of them must not undo it for the rest.
        with _pushing_back(session, [key], self.cell):
            pulse.person_changed(session, key, self.cell.settings, self.cell.clock())


@dataclass
class PulseLetter(BatchLetterKind):
    cell: Hyperactive

    def prepare_all(self, session: Session, letters: Sequence[Letter]) -> Sequence[Message | None]:
        with _pushing_back(session, _owners(letters), self.cell):
            dms = prepare_pulses(session, letters, self.cell.settings, self.cell.clock())
            return [pulse_message(dm) if dm else None for dm in dms]
        return [None]

    def delivered_all(self, session: Session, letters: Sequence[Letter]) -> None:
        with _pushing_back(session, _owners(letters), self.cell):
            record_delivery(session, letters, self.cell.settings, self.cell.clock())

    def abandoned(self, session: Session, letter: Letter, error: str) -> None:
        pulse.push_back(session, (letter.team_id, letter.owner_id), self.cell.clock())


def _owners(letters: Sequence[Letter]) -> list[PersonKey]:
    return [(letter.team_id, letter.owner_id) for letter in letters]


@contextmanager
def _pushing_back(session: Session, keys: Sequence[PersonKey], cell: Hyperactive) -> Iterator[None]:
    """One person whose rows raise is pushed back. A batch raises on, to be tried a person at a time."""
    if len(keys) > 1:
        yield
        return
    try:
        with session.begin_nested():
            yield
    except OperationalError:
        raise
    except Exception:
        log.exception("A person's pulse failed", extra={"user": keys[0][1]})
        pulse.push_back(session, keys[0], cell.clock())
