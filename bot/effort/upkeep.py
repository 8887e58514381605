"""What `cellbot doctor` and retention need from the three judging cells."""

import asyncio
from datetime import datetime

from sqlmodel import Session

from bot.switchyard.views import check_skills
from cells.actions.core import Core
from cells.adaptive import history
from cells.effortless import turn_efforts
from cells.kit.judges import Check
from cells.switchyard import learned, tasks


async def check_judges(core: Core) -> list[Check]:
    """Puts a sample question to each judge in use, and reads the skills."""
    in_chain = core.effortless.in_use if core.settings.effortless.enabled else []
    roles = [
        *(("effortless", judge) for judge in in_chain),
        ("adaptive", core.adaptive.judge),
        ("switchyard", core.switchyard.judge),
    ]
    # Turning the embedded model off is a choice, not a fault.
    checks = [
        judge.check(role)
        for role, judge in roles
        if judge.destination is not None or core.settings.embedded.enabled
    ]
    return await asyncio.gather(*checks, check_skills(core.switchyard.library))


def prune_verdicts(session: Session, before: datetime) -> int:
    """Deletes the logs of efforts and routes that are older than `before`, and counts them."""
    return sum(log.prune(session, before) for log in (turn_efforts, history, tasks, learned))
