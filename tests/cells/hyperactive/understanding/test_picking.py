import pytest

from cells.hyperactive.language.picking import pick_item
from tests.support.encoder import loaded_embedded
from tests.support.readings import TITLES


async def test_picking_is_sure_only_of_an_item_that_the_words_name():
    titles = {1: "Send Dana the Q3 budget", 2: "Review the Q4 budget", 3: "Call the recruiter"}

    async def picked(words):
        pick = await pick_item(words, titles, None)
        return set(pick.keys), pick.sure

    assert await picked("sent the budget") == ({1}, True)
    assert await picked("the recuiter call") == ({3}, True)
    assert await picked("the budget") == ({1, 2}, False)
    assert await picked("sent Sam the Q3 budget") == ({1}, False)
    assert await picked("sent the invoice") == (set(), False)
    assert await picked("") == (set(), False)


@pytest.mark.encoder
async def test_meaning_finds_an_item_but_only_offers_it():
    pick = await pick_item("the plane tickets", {**TITLES, 6: "Book flights"}, loaded_embedded())
    assert (pick.keys, pick.sure) == ((6,), False)
