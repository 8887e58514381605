"""A counter of everything that could alter a screen, which pages and tests can wait on."""

import asyncio
from contextlib import suppress


class Changes:
    def __init__(self) -> None:
        self.revision = 0
        self._changed = asyncio.Event()

    def bump(self) -> int:
        self.revision += 1
        self._changed.set()
        self._changed.clear()
        return self.revision

    async def wait(self, past: int, timeout: float) -> None:
        """Returns once the revision differs from `past`, or after `timeout` seconds."""
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                while self.revision == past:
                    await self._changed.wait()
