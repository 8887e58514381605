"""What `cellbot doctor` and retention need from the three judging cells."""

import asyncio
from contextlib import aclosing
from datetime import datetime
from os import environ

from sqlmodel import Session

from bot.settings import Settings
from bot.switchyard.setup import build_switchyard, check_skills
from cells.adaptive import history
from cells.adaptive.scorer import Scorer
from cells.effortless import turn_efforts
from cells.effortless.chain import Chain
from cells.kit.embedded import Embedded
from cells.kit.judges import Check, Judges
from cells.switchyard import tasks


async def check_judges(settings: Settings, embedded: Embedded) -> list[Check]:
    """Puts a sample question to each judge in use, and reads the skills."""
    async with aclosing(Judges(environ, embedded)) as judges:
        chain = Chain(settings.effortless, judges)
        scorer = Scorer(settings.adaptive, judges, settings.effortless.effort_ceiling)
        switchyard = build_switchyard(settings, judges)
        in_chain = chain.in_use if settings.effortless.enabled else []
        roles = [
            *(("effortless", judge) for judge in in_chain),
            ("adaptive", scorer.judge),
            ("switchyard", switchyard.judge),
        ]
        # Turning the embedded model off is a choice, not a fault.
        checks = [
            judge.check(role)
            for role, judge in roles
            if judge.destination is not None or settings.embedded.enabled
        ]
        return await asyncio.gather(*checks, check_skills(switchyard.library))


def prune_verdicts(session: Session, before: datetime) -> int:
    """Deletes the logs of efforts and routes that are older than `before`, and counts them."""
    return turn_efforts.prune(session, before) + history.prune(session, before) + tasks.prune(session, before)
