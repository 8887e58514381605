"""Every check in turn: the database, Slack, each model and each judge."""

from collections.abc import AsyncIterator
from contextlib import aclosing, closing

from sqlalchemy.exc import DBAPIError

from bot.app import build_router, build_services
from bot.doctor.findings import Finding, Health
from bot.doctor.model_checks import check_models
from bot.doctor.samples import sample_views
from bot.doctor.slack_checks import check_slack
from bot.effort.upkeep import check_judges
from bot.open_database import database_label, open_database
from bot.settings import Settings
from bot.slack.api import Slack
from bot.startup import credentials_as_set
from cells.kit.chat_models.catalog import NO_MODEL
from cells.kit.clock import system_clock
from cells.kit.errors import Refusal
from storage.database import Database
from storage.once import prove_writable
from storage.outbox import count_open


async def run_checks(settings: Settings, dm_user: str | None) -> AsyncIterator[Finding]:
    yield Finding(Health.GOOD, "Settings", "Every key and value is valid.")
    yield await _check_database(settings.database_url)
    # The other checks store nothing, and go on if the database is at fault: theirs is never opened.
    with closing(Database("sqlite:///unopened.db")) as unused:
        slack = Slack(credentials_as_set(), settings.slack)
        services = build_services(settings, unused, slack, system_clock, is_metered=False)
        async with aclosing(slack), aclosing(services.core):
            async for finding in check_slack(services, sample_views(build_router(services)), dm_user):
                yield finding
            if not settings.model:
                yield Finding(Health.NOTE, "Chat model", NO_MODEL)
            for finding in await check_models(services.models):
                yield finding
            await services.embedded.load()
            for check in await check_judges(services.core):
                yield Finding(Health.GOOD if check.ok else Health.FAULT, check.name, check.detail)


async def _check_database(url: str) -> Finding:
    try:
        with closing(await open_database(url)) as database:
            owed = await database.read(count_open)
            await database.write(prove_writable)
    except Refusal as refusal:
        return Finding(Health.FAULT, "Database", str(refusal))
    except DBAPIError as error:
        cause = str(error.orig).splitlines()[0]
        mend = "Check its permissions and free space, and that it is not a read-only replica."
        return Finding(Health.FAULT, "Database", f"Can't write to {database_label(url)}: {cause}. {mend}")
    return Finding(
        Health.GOOD,
        "Database",
        f"{database_label(url)} is up to date and writable. Messages owed: {owed}.",
    )
