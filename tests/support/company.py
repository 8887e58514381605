"""A large workspace: its people in the sandbox, and their items in a database."""

from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import insert
from sqlmodel import select

from bot.manifest import load_manifest
from bot.sandbox import Sandbox
from bot.sandbox.wire import TEAM_ID
from cells.hyperactive.schedule import open_context
from cells.hyperactive.settings import HyperactiveSettings
from cells.hyperactive.when import When
from cells.kit.actor import Actor
from cells.kit.clock import system_clock
from storage.database import Database
from storage.migrate import migrate
from storage.tables.hyperactive import Item, Profile
from storage.tables.people import Person
from tests.support.bot import BotProcess
from tests.support.databases import fresh_database
from tests.support.workspace import Workspace

ANY_HOUR = {"quiet_hours": "", "work_hours": ""}


def at_time(instant):
    return When(at=instant, has_time=True, has_day=True, fixed=True, repeat=None)


def on_day(instant):
    return When(at=instant, has_time=False, has_day=True, fixed=False, repeat=None)


@dataclass
class Company:
    sandbox: Sandbox
    database: Database
    database_url: str
    folder: Path
    stack: AsyncExitStack
    settings: HyperactiveSettings = field(default_factory=lambda: HyperactiveSettings(**ANY_HOUR))

    def hire(self, count, prefix="p"):
        """People whom the bot has met before: it knows their zone and DM."""
        workspace = Workspace(self.sandbox)
        users = [workspace.add_user(f"{prefix}{n:05}") for n in range(count)]
        known = {"team_id": TEAM_ID, "profile_checked_at": system_clock()}
        with self.database.transaction() as session:
            session.add_all(Person(user_id=user.id, dm_channel=user.dm, **known) for user in users)
        return users

    def file(self, user, work):
        with (
            self.database.transaction() as session,
            open_context(session, Actor(TEAM_ID, user.id), self.settings, system_clock()) as ctx,
        ):
            work(ctx)

    def copy_items(self, model, others):
        """Gives the others what was filed for `model`, far faster than filing it for each."""
        with self.database.transaction() as session:
            for table in (Profile, Item):
                rows = [
                    row.model_dump(exclude={"id"})
                    for row in session.exec(select(table).filter_by(owner_id=model.id))
                ]
                for start in range(0, len(others), 500):
                    copies = [
                        row | {"owner_id": user.id} for user in others[start : start + 500] for row in rows
                    ]
                    session.connection().execute(insert(table), copies)

    async def launch(self, **settings):
        bot = await BotProcess.launch(
            self.sandbox, self.folder, database_url=self.database_url, hyperactive=ANY_HOUR, **settings
        )
        self.stack.push_async_callback(bot.kill)
        return bot

    async def start_bot(self, **settings):
        return await (await self.launch(**settings)).running()


@asynccontextmanager
async def company(*, rate_limits=False, postgres=None):
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        url = stack.enter_context(fresh_database(folder, postgres, has_schema=not postgres))
        database = stack.enter_context(closing(Database(url)))
        migrate(database.engine)
        sandbox = Sandbox(load_manifest(), rate_limits=rate_limits)
        await sandbox.start()
        stack.push_async_callback(sandbox.stop)
        yield Company(sandbox, database, url, folder, stack)


def watch_messages(sandbox, on_message):
    """Calls `on_message` with each message as the sandbox takes it."""
    messages = sandbox.workspace.messages
    add = messages.add

    def add_and_tell(draft):
        on_message(message := add(draft))
        return message

    messages.add = add_and_tell
