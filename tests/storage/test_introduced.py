"""An upgrade introduces Cellbot to nobody who has met it."""

from contextlib import closing

from sqlmodel import select

from storage.database import Database
from storage.migrate import migrate
from storage.tables.people import Person
from tests.storage.test_goal_cycles import old_tables
from tests.support.office import MONDAY


def test_only_a_person_who_was_merely_looked_up_is_still_new(database_url):
    with closing(Database(database_url)) as database:
        migrate(database.engine, "0019")
        tables = old_tables(database.engine)
        people = [
            Person(team_id="T1", user_id=user, dm_channel=dm).model_dump(include={*tables["person"].c.keys()})
            for user, dm in (("U_MESSAGED", "D1"), ("U_AT_HOME", None), ("U_LOOKED_UP", None))
        ]
        home = {"team_id": "T1", "owner_id": "U_AT_HOME", "place": "", "change_id": 0, "pulse_id": 0}
        with database.engine.begin() as connection:
            connection.execute(tables["person"].insert(), people)
            connection.execute(tables["ha_home"].insert(), home | {"used_at": MONDAY, "drawn_at": MONDAY})
        migrate(database.engine)
        with database.transaction() as session:
            assert session.exec(select(Person.user_id).filter_by(is_introduced=False)).all() == [
                "U_LOOKED_UP"
            ]
