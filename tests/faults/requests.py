"""People who ask each other for things, and tap Accept, all through the fault run."""

import asyncio
from contextlib import suppress
from datetime import timedelta
from functools import partial

from sqlmodel import select

from bot.sandbox.delivery import Unanswered
from cells.hyperactive.items.progress import snooze
from cells.hyperactive.shared.requests import file_request
from cells.kit.clock import system_clock
from storage.tables.hyperactive import SharedItem
from tests.support.company import at_time


class Requests:
    """Each pair shares one request, so that no cap on DMs holds one back."""

    def __init__(self, firm, pairs):
        self._firm = firm
        self._askers, self._asked = firm.hire(pairs, "asker"), firm.hire(pairs, "asked")
        self.people = [*self._askers, *self._asked]
        self.names = [f"request{n}x" for n in range(pairs)]
        # Filed beforehand, as a write from here would wait for a frozen bot. A snooze spreads them out.
        soon = at_time(system_clock() + timedelta(hours=3))  # News of a later deadline would wait for a DM.
        for n, (asker, asked) in enumerate(zip(self._askers, self._asked, strict=True)):
            firm.file(asker, partial(file_request, teammate=asked.id, text=self.names[n], due=soon))
            firm.file(asked, partial(snooze, ref=1, until=at_time(system_clock() + timedelta(seconds=n))))

    async def keep_accepting(self):
        while True:
            for user in self._asked:
                # Only the first copy of a card: one that was tapped is never deleted.
                cards = [dm for dm in user.dms() if "Asking again" not in dm.text][:1] + user.dms(
                    "Asking again"
                )
                for dm in (card for card in cards if "asks this of you" in card.text):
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
