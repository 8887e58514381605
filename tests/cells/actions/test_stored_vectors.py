import json
from contextlib import aclosing, asynccontextmanager, closing

import pytest
from sqlmodel import select, update

from cells.actions.core import Core, CoreSettings
from cells.actions.decisions.logs import (
    DecisionQuery,
    Share,
    Unshare,
    find_decisions,
    share_decision,
    unshare_decision,
)
from cells.actions.inputs import Nothing
from cells.actions.items import changing, filing
from cells.actions.people import account
from cells.hyperactive.decisions.scopes import OwnScope, store_vectors
from cells.hyperactive.decisions.search import DecisionSearch
from cells.kit.actor import Actor
from storage.database import Database
from storage.tables.decisions import DecisionVector
from storage.transfer import export_lines, import_all
from tests.support.encoder import loaded_embedded

pytestmark = pytest.mark.encoder

ADA = Actor("T1", "U0ADA")
QUERY = "which database"


class Counting:
    ready = True

    def __init__(self):
        self.texts = []

    async def embed(self, texts):
        self.texts += texts
        return await loaded_embedded().embed(texts)


@asynccontextmanager
async def started(database):
    async def channels_of(*_):
        return frozenset({"C1"})

    async with aclosing(Core(CoreSettings(), database)) as core:
        core.hyperactive.membership.channels_of = core.hyperactive.membership.require_open = channels_of
        core.encoder = Counting()
        core.decision_search = DecisionSearch(database, core.encoder)
        yield core


async def found(core):
    result = await find_decisions(core, ADA, DecisionQuery(words=QUERY))
    assert result.is_by_meaning
    return [decision.choice for decision in result.decisions]


def stored(database):
    with database.transaction() as session:
        return sorted(session.exec(select(DecisionVector.channel)))


@pytest.fixture
async def core(database):
    async with started(database) as core:
        await filing.file_decision(core, ADA, filing.NewDecision(text="Use PostgreSQL"))
        await share_decision(core, ADA, Share(item=1, channel="C1"))
        assert await found(core) == ["Use PostgreSQL"]
        assert stored(database) == ["", "C1"]
        yield core


async def test_no_decision_is_encoded_again_after_a_restart_or_an_import(core, database, tmp_path):
    document = "".join(export_lines(database.reading_engine))
    assert len(json.loads(document)["tables"]["ha_decision_vector"]) == 2
    with closing(Database(f"sqlite:///{tmp_path}/imported.db")) as imported:
        import_all(imported.engine, document.encode())
        for each in (database, imported):
            async with started(each) as restarted:
                assert await found(restarted) == ["Use PostgreSQL"]
                assert restarted.encoder.texts == [QUERY]


async def test_a_spoiled_vector_is_made_again(core, database):
    await database.write(lambda session: session.exec(update(DecisionVector).values(vector="é?")))
    async with started(database) as restarted:
        assert await found(restarted) == ["Use PostgreSQL"]


async def test_a_vector_goes_with_its_words(core, database):
    await changing.edit(core, ADA, changing.Edit(item=1, text="Hire a gardener"))
    assert stored(database) == []
    assert await found(core) == []
    await unshare_decision(core, ADA, Unshare(item=1))
    assert stored(database) == []
    await found(core)
    assert stored(database) == [""]
    await account.forget(core, ADA, await account.ask_to_forget(core, ADA, Nothing()))
    assert stored(database) == []


async def test_a_vector_of_words_that_changed_meanwhile_is_not_stored(core, database):
    before = (await changing.edit(core, ADA, changing.Edit(item=1, text="Use MySQL"))).item
    await changing.edit(core, ADA, changing.Edit(item=1, text="Hire a gardener"))
    await database.write(store_vectors, OwnScope("T1", "U0ADA"), {(before.id, before.revision): "AAAA"})
    assert stored(database) == []
