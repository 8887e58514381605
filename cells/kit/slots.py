"""A limit on work in flight that is shared between people, so that nobody can take all of it."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from storage.people import PersonKey
from storage.threads import current_person

HELD_PER_FREE = 3
"""A person gets another slot while they hold fewer than this for each free one: alone, 48 of 64."""


@contextmanager
def working_for(person: PersonKey | None) -> Iterator[None]:
    """Counts the slots and units of work inside, also of the tasks started there, as this person's."""
    token = current_person.set(person)
    try:
        yield
    finally:
        current_person.reset(token)


class Slots:
    """Work in flight can't be interrupted, so some slots stay free for whoever comes next.

    A slot that comes free goes to the person who holds fewest, and among equals to each in turn.
    Work that is done for nobody, as in the terminal, may take them all.
    """

    def __init__(self, count: int) -> None:
        self._free = count
        self._held: Counter[PersonKey | None] = Counter()
        self._waiting: dict[PersonKey | None, deque[asyncio.Event]] = {}

    @asynccontextmanager
    async def one(self) -> AsyncIterator[None]:
        person, granted = current_person.get(), asyncio.Event()
        self._waiting.setdefault(person, deque()).append(granted)
        try:
            self._grant()
            await granted.wait()
            yield
        finally:
            if granted.is_set():
                self._free += 1
                self._held -= Counter([person])
                if person in self._waiting:
                    self._waiting[person] = self._waiting.pop(person)  # Behind the others who wait.
                self._grant()
            else:
                self._waiting[person].remove(granted)
                if not self._waiting[person]:
                    del self._waiting[person]

    def _grant(self) -> None:
        while entitled := list(filter(self._may_take_one, self._waiting)):
            person = min(entitled, key=self._held.__getitem__)
            queue = self._waiting[person]
            queue.popleft().set()
            self._free -= 1
            self._held[person] += 1
            if not queue:
                del self._waiting[person]

    def _may_take_one(self, person: PersonKey | None) -> bool:
        return (self._held[person] if person else 0) < HELD_PER_FREE * self._free
