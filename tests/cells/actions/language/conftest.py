import pytest

from tests.support.reader import writing


@pytest.fixture
async def ada(database):
    async with writing(database) as writer:
        yield writer


@pytest.fixture
def ben(ada):
    return ada.teammate("UBEN")
