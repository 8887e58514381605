"""People who paste notes, and tap the preview until they are filed, all through the fault run."""

import asyncio
from collections import Counter
from contextlib import suppress

from sqlmodel import select

from bot.sandbox.delivery import Unanswered
from storage.tables.hyperactive import Item

ROWS = ("I'll send the {}", "@{who} to check the {}", "We decided to keep the {}")


class Notes:
    def __init__(self, firm, writers):
        self._firm = firm
        self._writers, self._owners = firm.hire(writers, "writer"), firm.hire(writers, "owner")
        self.people = [*self._writers, *self._owners]
        self._pasted = 0

    async def keep_filing(self):
        while True:
            if self._pasted < len(self._writers):
                await self._paste(self._pasted)
                self._pasted += 1
            await self.tap_all()
            await asyncio.sleep(1)

    async def _paste(self, n):
        owner = self._owners[n].id[2:].lower()
        rows = (row.format(name, who=owner) for row, name in zip(ROWS, _names(n), strict=True))
        await self._writers[n].say("\n- ".join(["Weekly sync", *rows]))

    async def tap_all(self):
        """Twice over, as a person does who sees nothing happen."""
        for user in self._writers:
            for preview in user.dms("Only you see this")[:1] * 2:
                with suppress(Unanswered, AssertionError):  # The bot is down, or has just drawn it again.
                    await user.tap(preview, "Send and file", wait=False)

    @property
    def expected(self):
        """Each row for its writer, and the request for its owner too."""
        rows = [(self._writers[n].id, name) for n in range(self._pasted) for name in _names(n)]
        return rows + [(self._owners[n].id, _names(n)[1]) for n in range(self._pasted)]

    def filed(self):
        with self._firm.database.transaction() as session:
            items = session.exec(select(Item.owner_id, Item.text).where(Item.text.like("%noted%"))).all()
        return Counter((owner, text.split()[-1]) for owner, text in items)


def _names(n):
    return [f"noted{n * len(ROWS) + row}x" for row in range(len(ROWS))]
