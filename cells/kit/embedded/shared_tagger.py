"""The one tagger of a process. It ships in the package, so it does not depend on the embedded encoder."""

import logging
import threading
from functools import cache

from cells.kit.embedded.tagger import Tagger

log = logging.getLogger(__name__)

_LOADING = threading.Lock()


def shared_tagger() -> Tagger | None:
    """Blocks until it has loaded. None if its files are missing or damaged."""
    with _LOADING:
        return _load()


@cache
def _load() -> Tagger | None:
    try:
        return Tagger()
    except Exception:
        log.exception("The model that reads sentences could not load. Install Cellbot again.")
        return None
