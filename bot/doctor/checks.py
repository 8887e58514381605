"""Every check in turn: the database, Slack, each model and each judge."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, closing

from pydantic_ai.direct import model_request
from pydantic_ai.messages import ModelRequest

from bot.app import build_router, build_services
from bot.doctor.findings import Finding, Health
from bot.doctor.samples import sample_views
from bot.doctor.slack_checks import check_slack
from bot.effort.upkeep import check_judges
from bot.open_database import database_label, open_database
from bot.settings import Settings
from bot.slack.api import Slack
from bot.startup import credentials_as_set
from cells.kit.chat_models import ChatModels
from cells.kit.chat_models.catalog import NO_MODEL
from cells.kit.clock import system_clock
from cells.kit.errors import Refusal
from storage.database import Database
from storage.outbox import count_open

MODEL_SECONDS = 60
MODEL_TOKENS = 256


async def run_checks(settings: Settings, dm_user: str | None) -> AsyncIterator[Finding]:
    yield Finding(Health.GOOD, "Settings", "Every key and value is valid.")
    yield await _check_database(settings.database_url)
    # The other checks store nothing, and go on if the database is at fault: theirs is never opened.
    with closing(Database("sqlite:///unopened.db")) as unused:
        slack = Slack(credentials_as_set(), settings.slack)
        services = build_services(settings, unused, slack, system_clock)
        async with aclosing(slack), aclosing(services.models):
            async for finding in check_slack(services, sample_views(build_router(services)), dm_user):
                yield finding
            if not settings.model:
                yield Finding(Health.NOTE, "Chat model", NO_MODEL)
            for finding in await asyncio.gather(
                *(_check_model(services.models, n) for n in services.models.named)
            ):
                yield finding
        with closing(services.embedded) as embedded:
            await embedded.load()
            for check in await check_judges(settings, embedded):
                yield Finding(Health.GOOD if check.ok else Health.FAULT, check.name, check.detail)


async def _check_database(url: str) -> Finding:
    try:
        with closing(await open_database(url)) as database:
            owed = await database.write(count_open)
    except Refusal as refusal:
        return Finding(Health.FAULT, "Database", str(refusal))
    return Finding(
        Health.GOOD, "Database", f"{database_label(url)} is up to date. Messages waiting to go: {owed}."
    )


async def _check_model(models: ChatModels, name: str) -> Finding:
    try:
        chat = await models.open(name)
    except Refusal as refusal:
        return Finding(Health.FAULT, name, str(refusal))
    question = [ModelRequest.user_text_prompt("Answer with the one word: ready")]
    try:
        async with asyncio.timeout(MODEL_SECONDS):
            await model_request(
                chat.model, question, model_settings=chat.request_settings(max_tokens=MODEL_TOKENS)
            )
    except Exception as error:
        return Finding(Health.FAULT, name, " ".join(chat.describe(error)))
    efforts = f"takes the efforts {', '.join(chat.efforts)}" if chat.efforts else "is sent no effort"
    return Finding(Health.GOOD, name, f"It answers, and {efforts}.")
