"""Advice that only whoever runs Cellbot can follow. The terminal shows it, and the bot logs it instead."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

log = logging.getLogger(__name__)

TELL_THE_OPERATOR = "Whoever runs Cellbot can mend that."

_has_users: ContextVar[bool] = ContextVar("has_users", default=False)


@contextmanager
def serving_users() -> Iterator[None]:
    """Whatever is started within it speaks to people in Slack, who can edit no file and no setting."""
    token = _has_users.set(True)
    try:
        yield
    finally:
        _has_users.reset(token)


def remedy(for_operator: str, for_users: str = TELL_THE_OPERATOR) -> str:
    if not _has_users.get():
        return for_operator
    _log_once(for_operator, minute=int(time.monotonic() // 60))
    return for_users


@lru_cache(maxsize=256)
def _log_once(advice: str, minute: int) -> None:
    log.warning("For whoever runs Cellbot: %s", advice)
