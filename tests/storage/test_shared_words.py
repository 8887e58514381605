"""However a side of a shared item is read, it has the shared words."""

import pytest
from sqlalchemy import func
from sqlalchemy.orm import aliased, load_only
from sqlmodel import col, select

from cells.hyperactive.cards import asking
from cells.hyperactive.items import filing
from storage.tables.hyperactive import SHARED_WORDS, Item, SharedItem
from tests.support.office import Office

QUESTION = "Which region?"
Twin = aliased(Item)
BENS = (Item.owner_id == "ben") & (Item.number == 1)


@pytest.fixture
def session(database):
    office = Office(database)
    office.do(asking.file_card, QUESTION, options=("EU", "US"), recommend="EU", teammate="ben")
    office.do(asking.answer, 1, 1, user="ben")
    office.do(filing.file_promise, "Buy milk")
    with database.transaction() as session:
        yield session


def test_every_way_to_read_a_side_gives_its_words(session):
    text = col(Item.text)
    inner = select(Item.id, Item.text).where(BENS).subquery()
    for query in (
        select(Item.text).where(BENS),
        select(func.max(text)).where(BENS),
        select(text).where(text.contains("region")).distinct(),
        select(text).filter_by(text=QUESTION, owner_id="ben"),
        select(text).where(Item.number > 0).order_by(text.desc()).limit(1),
        select(text).join(SharedItem, SharedItem.id == Item.shared_id).where(BENS),
        select(Twin.text).join(Item, Item.twin_id == Twin.id).where(BENS),
        select(inner.c.text),
    ):
        assert session.exec(query).all() == [QUESTION], query
    assert sorted(session.exec(select(text).where(Item.number > 0))) == ["Buy milk", QUESTION, QUESTION]
    partly = select(Item).where(BENS).options(load_only(Item.text))
    assert session.exec(partly).one().text == QUESTION


def test_each_shared_column_reads_as_the_loaded_item_does(session):
    card = session.exec(select(Item).where(BENS)).one()
    columns = select(*(getattr(Item, name) for name in SHARED_WORDS)).where(BENS)
    assert session.exec(columns).one()._asdict() == {name: getattr(card, name) for name in SHARED_WORDS}
    assert (card.options, card.answer) == (["EU", "US"], "US")
    session.expire(card)
    assert card.text == QUESTION
