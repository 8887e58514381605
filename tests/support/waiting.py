"""Waiting for a condition, which keeps tests quick on a quiet machine and steady on a busy one."""

import asyncio
import inspect
import time

PATIENCE = 15.0


async def eventually(condition, *, timeout=PATIENCE, explain=None):
    """Returns the first truthy result of `condition`, which may be async. `explain()` words the failure."""
    deadline, pause = time.monotonic() + timeout, 0.01
    while True:
        result = condition()
        if inspect.isawaitable(result):
            result = await result
        if result:
            return result
        if time.monotonic() > deadline:
            reason = explain() if explain else f"still false: {inspect.getsource(condition).strip()}"
            raise AssertionError(f"After {timeout:g} s, {reason}")
        await asyncio.sleep(pause)
        pause = min(1.2 * pause, 0.05)  # A long wait need not keep a core busy.
