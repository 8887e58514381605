"""Holds the bulk of an index: in memory while it is small, and else in a nameless temporary file."""

import threading
import weakref
from collections.abc import Callable
from functools import partial
from tempfile import SpooledTemporaryFile

_IN_MEMORY_BYTES = 4 << 20


class Spool:
    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY_BYTES)  # noqa: SIM115
        self._turn = threading.Lock()
        weakref.finalize(self, self._file.close)

    def put(self, data: bytes) -> Callable[[], bytes]:
        """Gives the function that reads it back."""
        with self._turn:
            return partial(self._read, self._file.seek(0, 2), self._file.write(data))

    def _read(self, start: int, size: int) -> bytes:
        with self._turn:
            self._file.seek(start)
            return self._file.read(size)
