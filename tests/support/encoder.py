"""One loaded embedded model for each test process. Mark the tests that use it `encoder`."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

from cells.kit.embedded import Embedded, EmbeddedSettings


@cache
def _load_once():
    embedded = Embedded(EmbeddedSettings())
    with ThreadPoolExecutor(1) as thread:  # the caller may be inside an event loop already
        thread.submit(asyncio.run, embedded.load()).result()
    return embedded


def loaded_embedded():
    """The shared model, usable from any event loop; don't close it. Without one, skips (in CI, fails)."""
    embedded = _load_once()
    if not embedded.ready:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(embedded.status)
    return embedded
