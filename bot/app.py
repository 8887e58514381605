"""Builds the whole bot from its settings, and runs it."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial

from sqlmodel import col

from bot.agents.address import AgentAddress
from bot.agents.install import install as install_agents
from bot.background import Background
from bot.features import install_features
from bot.metrics import Metrics
from bot.open_database import open_database
from bot.polling import REAL_NOW, Polling
from bot.services import Services
from bot.settings import Settings
from bot.slack.api import Credentials, Slack, SlackError
from bot.slack.delivery.poster import Poster
from bot.slack.delivery.sender import Sender
from bot.slack.delivery.sweeper import Sweeper
from bot.slack.directory import HAS_EXPIRED_PROFILE, Directory
from bot.slack.letters import LetterKinds
from bot.slack.router import Router
from bot.slack.socket_mode import Socket
from bot.startup import sign_in, slack_refused
from bot.storm.attachments import SlackAttachments
from bot.web import WebServer
from cells.actions.core import Core
from cells.kit.clock import Clock, system_clock
from cells.kit.embedded.shared_tagger import shared_tagger
from cells.kit.errors import Refusal
from cells.kit.remedies import serving_users
from storage.database import Database
from storage.tables.outbox import Letter

log = logging.getLogger(__name__)

GRACE_SECONDS = 5
SWEEP_SECONDS = 1
PROFILE_SECONDS = 1


@dataclass(frozen=True, slots=True)
class RunningBot:
    services: Services
    port: int | None
    agents_url: str | None = None


def build_services(
    settings: Settings, database: Database, slack: Slack, clock: Clock, *, is_metered: bool = True
) -> Services:
    metrics = Metrics()
    background = Background(metrics)
    directory = Directory(database, slack, clock, background, settings.allowed_people)
    core = Core(settings, database, clock, SlackAttachments(slack, directory).open, is_metered=is_metered)
    return Services(
        settings=settings,
        clock=clock,
        database=database,
        slack=slack,
        directory=directory,
        letters=LetterKinds(),
        background=background,
        polling=Polling(database, clock, background),
        metrics=metrics,
        models=core.models,
        embedded=core.embedded,
        core=core,
    )


def build_router(services: Services, agents: AgentAddress | None = None) -> Router:
    router = Router(services)
    router.event("user_change", services.directory.on_user_change)
    router.event("dnd_updated_user", services.directory.on_dnd_change)
    install_features(router, services)
    install_agents(router, services, agents or AgentAddress(services.settings.agents))
    return router


@asynccontextmanager
async def running_bot(
    settings: Settings, credentials: Credentials, clock: Clock = system_clock, *, http: bool = False
) -> AsyncIterator[RunningBot]:
    """Raises a Refusal if it can't start. On leaving, it takes no more requests and finishes what it has."""
    async with AsyncExitStack() as stack:
        starting = stack.enter_context(ExitStack())
        starting.enter_context(serving_users())  # Each task that starts here inherits it.
        database = await open_database(settings.database_url)
        stack.callback(database.close)
        slack = Slack(credentials, settings.slack)
        stack.push_async_callback(slack.aclose)
        services = build_services(settings, database, slack, clock)
        stack.push_async_callback(services.core.aclose)
        agents = AgentAddress(services.settings.agents)
        app = build_router(services, agents).bolt_app()
        await sign_in(slack)
        await database.write(services.directory.adopt_pilot)
        _start_working(stack, services)

        socket = None if http else Socket(app, slack, settings.slack.ping_seconds)
        port = None
        if settings.port is not None:
            server = WebServer(services, app, socket)
            stack.push_async_callback(server.close)
            port = await server.open(settings.host, settings.port)
        if settings.agents.port is not None:
            if settings.agents.port == port:
                raise Refusal(f"agents.port and port are both {port}. Agents need a port of their own.")
            from bot.agents.server import AgentServer

            await stack.enter_async_context(AgentServer(services, agents).serving())
        if socket:
            stack.push_async_callback(socket.close)
            try:
                await socket.open()
            except (SlackError, TimeoutError) as error:
                raise slack_refused("SLACK_APP_TOKEN", error, credentials) from error
        log.info("Cellbot is running", extra={"mode": "http" if http else "socket", "port": port})
        starting.close()
        yield RunningBot(services, port, agents.url)
        log.info("Cellbot is stopping")


def _start_working(stack: AsyncExitStack, services: Services) -> None:
    poster = Poster(services.slack, services.directory)
    sender = Sender(services, poster)
    sender.start()
    stack.push_async_callback(sender.stop)
    background = services.background
    services.polling.while_any(col(Letter.available_at) <= REAL_NOW, job=sender.wake)
    services.polling.while_any(
        col(Letter.sweep_at) <= REAL_NOW, job=Sweeper(services, poster).sweep, least_gap=SWEEP_SECONDS
    )
    services.polling.while_any(
        HAS_EXPIRED_PROFILE, job=services.directory.refresh_oldest_profile, least_gap=PROFILE_SECONDS
    )
    background.at_start(partial(asyncio.to_thread, shared_tagger))
    background.at_start(services.embedded.load)
    background.start()
    stack.push_async_callback(background.stop, GRACE_SECONDS)
