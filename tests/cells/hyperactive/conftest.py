import pytest

from tests.support.office import Office


@pytest.fixture
def office(database):
    """It is Monday 11 January 2027, 10:00, in UTC."""
    return Office(database)
