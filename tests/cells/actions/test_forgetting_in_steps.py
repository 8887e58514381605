from contextlib import aclosing

import pytest
from sqlmodel import select

from cells.actions.core import Core, CoreSettings
from cells.actions.inputs import Nothing
from cells.actions.people import account, forgetting
from cells.hyperactive.items import filing
from cells.hyperactive.shared.requests import file_request
from cells.kit.actor import Actor
from storage.forget import owned_tables, rows_of
from storage.tables import metadata
from storage.tables.admin import AuditEntry
from storage.tables.hyperactive import Item
from tests.support.office import TEAM, Office

ADA = Actor(TEAM, "ada")


class Crash(Exception):
    pass


@pytest.fixture
async def core(database, monkeypatch):
    monkeypatch.setattr(forgetting, "SIDES_A_STEP", 2)
    monkeypatch.setattr(forgetting, "ROWS_A_STEP", 4)
    office = Office(database)
    office.do(filing.file_promise, "Ben's own", user="ben")
    for n in range(5):
        office.do(filing.file_promise, f"okapi promise {n}")
        office.do(file_request, "ben", f"okapi request {n}")
    async with aclosing(Core(CoreSettings(), database)) as core:
        yield core


def assert_forgotten_once(database):
    with database.transaction() as session:
        assert [table.name for table in owned_tables() if rows_of(session, table, TEAM, "ada")] == []
        assert "okapi" not in str([session.execute(table.select()).all() for table in metadata.sorted_tables])
        assert session.exec(select(Item.text).where(Item.kind != "review")).all() == ["Ben's own"]
        assert session.exec(select(AuditEntry.detail)).all() == ["by the person"]


async def forget(core):
    return await account.forget(core, ADA, await account.ask_to_forget(core, ADA, Nothing()))


@pytest.mark.parametrize("steps", [0, 3, 4])
async def test_the_next_start_finishes_what_a_crash_interrupted(core, database, monkeypatch, steps):
    left = iter(range(steps))

    async def crash_after_some():
        if next(left, None) is None:
            raise Crash

    with monkeypatch.context() as patch, pytest.raises(Crash):
        patch.setattr(database, "give_way", crash_after_some)
        await forget(core)
    await forgetting.finish_interrupted(core)
    assert_forgotten_once(database)


async def test_another_process_may_finish_it_first(core, database, monkeypatch):
    async def overtake():
        monkeypatch.undo()
        await forgetting.finish_interrupted(core)

    monkeypatch.setattr(database, "give_way", overtake)
    assert (await forget(core)).is_erased
    assert_forgotten_once(database)
