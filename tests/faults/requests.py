"""People who ask each other for things, and tap Accept, all through the fault run."""

import asyncio
from contextlib import suppress
from functools import partial

from sqlmodel import select

from bot.sandbox.delivery import Unanswered
from cells.hyperactive.requests import file_request
from storage.tables.hyperactive import SharedItem


class Requests:
    """Each pair shares one request, so that no cap on DMs holds one back."""

    def __init__(self, firm, pairs):
        self._firm = firm
        self._askers, self._asked = firm.hire(pairs, "asker"), firm.hire(pairs, "asked")
        self.people = [*self._askers, *self._asked]
        self.names = []

    async def keep_asking_and_accepting(self):
        waiting = list(zip(self._askers, self._asked, strict=True))
        while True:
            if waiting:
                asker, asked = waiting.pop()
                self.names.append(f"request{len(self.names)}x")
                # Stored before the loop is yielded to, so that the end of the run can't cut it short.
                self._firm.file(asker, partial(file_request, teammate=asked.id, text=self.names[-1]))
            for user in self._asked:
                for dm in user.dms("asks this of you"):
                    with suppress(Unanswered, AssertionError):  # The bot is down, or has just drawn it again.
                        await user.tap(dm, "Accept", wait=False)
            await asyncio.sleep(1)

    def asked(self):
        """The first DM to each person, and any copy of it. A card that is asked again says so."""
        return [dm.text for user in self._asked for dm in user.dms() if "Asking again" not in dm.text]

    def accepted(self):
        with self._firm.database.transaction() as session:
            return session.exec(select(SharedItem.text).where(SharedItem.is_accepted)).all()

    def answered(self):
        return [dm.text for user in self._askers for dm in user.dms("accepted")]
