"""A workspace made from a seed, in which Ada acts. After each act it is put back as it was."""

import logging
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from random import Random

import aiohttp
from sqlalchemy import delete, func, select, update

from bot.sandbox.wire import TEAM_ID
from cells.actions.catalogue import catalogue
from cells.actions.items import changing
from cells.actions.tools import Tool
from cells.hyperactive.cards import asking
from cells.hyperactive.channels.letters import DIGEST
from cells.hyperactive.items import filing, progress
from cells.hyperactive.shared import requests
from cells.hyperactive.vocabulary import Horizon, Status
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.tables import metadata
from storage.tables.agents import Token
from storage.tables.conversation import Proposal
from storage.tables.hyperactive import Change, Item
from storage.tables.outbox import Letter
from tests.benchmarks.actions.inputs import STATES, arguments_for
from tests.benchmarks.actions.meter import MeteredBot, metered_bot
from tests.benchmarks.actions.steps import UNDECLARED
from tests.support.agents import Agent
from tests.support.bot import credentials_of, settings_for_tests
from tests.support.company import ANY_HOUR, Company, company, on_day
from tests.support.model_server import ModelServer
from tests.support.panel_models import PanelModels
from tests.support.waiting import eventually
from tests.support.workspace import User, Workspace

VERBS = ("Send", "Review", "Draft", "Finish", "Update", "Check", "Prepare", "Sign", "Present", "Fix")
THINGS = ("deck", "budget", "contract", "roadmap", "invoice", "report", "offer", "forecast", "survey", "plan")
AREAS = ("hiring", "billing", "launch", "board", "security", "pricing", "support", "travel", "legal", "sales")
SYLLABLES = ("ka", "lo", "mi", "ter", "van", "su", "dor", "pel", "ri", "zen", "bro", "nu", "fay", "tol")
OTHERS_ITEMS = 20
SHARED_PART, TEAMMATES = 0.3, 16


def text_and_day(ctx, n, chance):
    firm = "".join(chance.choices(SYLLABLES, k=3)).title()
    text = f"{chance.choice(VERBS)} the {chance.choice(AREAS)} {THINGS[n % len(THINGS)]} for {firm}"
    return text, on_day(ctx.now + timedelta(days=chance.randint(2, 300)))


def file_items(ctx, count, chance):
    """Of each twenty: a goal, 2 follow-ups, 3 decisions, a card and 13 promises, of which 3 are done."""
    for n in range(count):
        (text, when), place = text_and_day(ctx, n, chance), n % 20
        if place == 0:
            goal = filing.file_goal(ctx, text, Horizon.QUARTER).item.number
        elif place <= 2:
            filing.file_follow_up(ctx, text, when, goal=goal)
        elif place <= 5:
            filing.file_decision(ctx, text, revisit=when, why=f"{text.split()[-1]} asked for it")
        elif place == 6:
            card = asking.file_card(ctx, f"{text}?", options=["yes", "no"]).item.number
            ctx.numbered(card).snoozed_until = when.at  # Or the bot would begin by asking them all.
            ctx.replan(ctx.numbered(card))
        else:
            filed = filing.file_promise(ctx, text, due=when, goal=goal if place % 2 else None)
            if place >= 17:
                progress.done(ctx, filed.item.number)


def share_items(firm, user, teammates, count, chance):
    """Accepted requests, to and from the teammates in turn. Their news counts as told."""

    def request(ctx, n, asked):
        text, when = text_and_day(ctx, n, chance)
        requests.file_request(ctx, asked.id, text, due=when)

    def forget_news(ctx):
        for item in ctx.session.exec(ctx.open_items().where(Item.notice.is_not(None))).all():
            item.notice = None
            ctx.replan(item)

    for n in range(count):
        teammate = teammates[n // 2 % len(teammates)]
        asker, asked = (user, teammate) if n % 2 else (teammate, user)
        firm.file(asker, partial(request, n=n, asked=asked))
        firm.file(asked, lambda ctx: requests.accept(ctx, ctx.profile.last_number))
    for person in (user, *teammates):
        firm.file(person, forget_news)


@dataclass
class Stage:
    firm: Company
    bot: MeteredBot
    ada: User
    http: aiohttp.ClientSession
    agent: Agent

    async def read(self, action, arguments, name="ada"):
        """The action's input."""
        arguments = {key: _with_ids(value) for key, value in arguments.items()}
        return await self.bot.run(Tool(action).read(self.bot.core, _actor(name), arguments))

    async def call(self, action, arguments, name="ada"):
        given = await self.read(action, arguments, name)
        return await self.bot.run(action(self.bot.core, _actor(name), given))

    async def perform(self, action, given):
        """An action that is in no catalogue, as Ada."""
        return await self.bot.run(action(self.bot.core, _actor(), given))

    async def look(self, work, *arguments):
        return await self.bot.run(self.bot.core.hyperactive.look(_actor(), work, *arguments))

    async def change(self, work, *arguments):
        return await self.bot.run(self.bot.core.hyperactive.change(_actor(), work, *arguments))

    def latest(self, column, **where):
        with self.firm.database.reading_engine.connect() as connection:
            return connection.scalar(select(func.max(column)).filter_by(**where)) or 0

    @asynccontextmanager
    async def prepared(self, state):
        """Gives the number or id of what the state's calls made."""
        last_item, last_change, subject = self.latest(Item.id), self.latest(Change.id), 1
        try:
            for name, more, *caller in STATES.get(state, ()):
                if name in UNDECLARED:
                    await UNDECLARED[name](self, subject)
                    continue
                action = catalogue()[name]
                if action.agent_only:
                    subject = (await self.agent.call(Tool(action).name, **arguments_for(action, 1)))["card"]
                    continue
                result = await self.call(action, arguments_for(action, subject) | more, *caller)
                made = getattr(result, "schedule", result)
                subject = getattr(made, "id", None) or self.latest(Item.number, owner_id=self.ada.id)
            await self.bot.quiet()
            self._clear_screen()
            yield subject
        finally:
            await self._put_back(last_item, last_change)

    async def _put_back(self, last_item, last_change):
        with suppress(Refusal):
            while self.latest(Change.id, owner_id=self.ada.id, undoable=True, undone=False) > last_change:
                await self.perform(changing.undo, changing.LastChange())
        await eventually(lambda: not self.latest(Letter.id, kind=DIGEST))  # Its round is about to go.
        with self.firm.database.engine.begin() as connection:
            closed = {"status": Status.WITHDRAWN, "next_at": None, "last_call_at": None, "notice": None}
            connection.execute(update(Item).where(Item.id > last_item).values(closed))
            connection.execute(delete(Token).where(Token.id > 1))
            for table in reversed(metadata.sorted_tables):
                if table.name.startswith(("ha_channel", "ha_watched", "ha_note", Proposal.__tablename__)):
                    connection.execute(delete(table))

    def _clear_screen(self):
        messages = self.firm.sandbox.workspace.messages
        for message in messages.in_channel(self.ada.dm, self.ada.id):
            messages.remove(message)
        self.firm.sandbox.workspace.views.close_all(self.ada.id)


def _actor(name="ada"):
    return Actor(TEAM_ID, f"U0{name.upper()}")


def _with_ids(value):
    return {"@ben": "<@U0BEN>", "@ada": "<@U0ADA>"}.get(value, value) if isinstance(value, str) else value


@asynccontextmanager
async def staged(items, people, seed):
    """Ada has `items`, some of them shared. Each of the other people has twenty promises and the like."""
    async with AsyncExitStack() as stack:
        firm, chance = await stack.enter_async_context(company()), Random(seed)
        models = await stack.enter_async_context(ModelServer())
        PanelModels(models)
        first, *others = firm.hire(people - 3)
        ada = Workspace(firm.sandbox).user("ada")
        firm.file(first, lambda ctx: file_items(ctx, OTHERS_ITEMS, chance))
        firm.copy_items(first, others)
        shared = int(items * SHARED_PART)
        firm.file(ada, lambda ctx: file_items(ctx, items - shared, chance))
        share_items(firm, ada, others[:TEAMMATES], shared, chance)
        settings = settings_for_tests(
            database_url=firm.database_url,
            hyperactive=ANY_HOUR,
            embedded={"enabled": True},
            agents={"port": 0, "messages_per_hour": 100_000},
            providers={"alpha": models.provider()},
            storm={"lineup": ["alpha/a", "alpha/b"], "judge": "alpha/a"},
        )
        logging.disable(logging.WARNING)
        bot = await stack.enter_async_context(metered_bot(settings, credentials_of(firm.sandbox)))
        http = await stack.enter_async_context(aiohttp.ClientSession())
        yield Stage(firm, bot, ada, http, await Agent.of(ada))
