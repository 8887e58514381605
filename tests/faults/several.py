"""People who each ask three teammates at once, and get a comment back, all through the fault run."""

import asyncio
from contextlib import suppress

from sqlmodel import select

from bot.sandbox.delivery import Unanswered
from storage.tables.comments import Comment
from storage.tables.hyperactive import SharedItem

ASKED = 3


class RequestsToSeveral:
    """A command that the bot died on may be lost, and its writer sees that. What it stored must be whole."""

    def __init__(self, firm, count):
        self._firm = firm
        self._askers, asked = firm.hire(count, "lead"), firm.hire(count * ASKED, "member")
        self._teams = [asked[n * ASKED : (n + 1) * ASKED] for n in range(count)]
        self.people = [*self._askers, *asked]

    async def keep_asking(self):
        waiting = []
        for n, (asker, team) in enumerate(zip(self._askers, self._teams, strict=True)):
            people = " ".join(f"<@{user.id}>" for user in team)
            await self._type(asker, f"request {people} batch{n}x")
            waiting.append((n, team[0]))
            for each in [each for each in waiting if each[1].dms()]:
                await self._type(each[1], f"comment 1 remark{each[0]}x")
                waiting.remove(each)
            await asyncio.sleep(1)

    async def _type(self, user, text):
        for _ in range(20):
            if self._firm.sandbox.sockets.live:
                break
            await asyncio.sleep(0.5)
        with suppress(Unanswered):
            await user.command(f"/hyperactive {text}", wait=False)

    def owed(self):
        """A name for each person of each request that was stored for anybody."""
        with self._firm.database.transaction() as session:
            stored = set(session.exec(select(SharedItem.text)))
        filed = [team for n, team in enumerate(self._teams) if f"batch{n}x" in stored]
        return [user.id for team in filed for user in team]

    def asked(self):
        asked = (user for team in self._teams for user in team)
        return [user.id for user in asked for dm in user.dms("asks this of you") if "again" not in dm.text]

    def written(self):
        with self._firm.database.transaction() as session:
            return session.exec(select(Comment.text)).all()

    def read(self):
        return [dm.text for user in self._askers for dm in user.dms("wrote under")]
