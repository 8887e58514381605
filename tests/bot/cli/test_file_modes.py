import os
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from platformdirs import user_data_path

from bot.open_database import open_database
from bot.settings import Settings
from storage.people import lock_person
from tests.support.bot import CELLBOT
from tests.support.forking import fork_cellbot


@pytest.fixture(autouse=True)
def _generous_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def modes(folder):
    return {path.name: path.stat().st_mode & 0o777 for path in (folder, *folder.rglob("*"))}


async def test_what_cellbot_makes_is_its_owners_and_what_it_finds_is_left(tmp_path):
    (shared := tmp_path / "shared").mkdir(0o755)
    with closing(await open_database(f"sqlite:///{shared}/a/b/c.db")) as database:
        await database.write(lock_person, "T1", "U1")
        files = dict.fromkeys(["c.db", "c.db-wal", "c.db-shm"], 0o600)
        assert modes(shared) == {"shared": 0o755, "a": 0o700, "b": 0o700} | files


async def test_an_earlier_releases_files_are_closed_to_others():
    url, folder = Settings().database_url, user_data_path("cellbot")
    with closing(await open_database(url)):
        for path in (folder, *folder.iterdir()):
            path.chmod(0o755 if path.is_dir() else 0o644)
        with closing(await open_database(url)):
            assert sorted(modes(folder).values()) == [0o600, 0o600, 0o600, 0o700]


async def test_an_export_is_its_owners_however_it_is_written():
    with closing(await open_database(Settings().database_url)) as database:
        await database.write(lock_person, "T1", "U1")
    Path("replaced.json").touch(0o644)
    assert await (await fork_cellbot("export", "replaced.json")).wait() == 0
    with Path("redirected.json").open("w") as output:
        subprocess.run([CELLBOT, "export"], stdout=output, check=True)
    assert [path.stat().st_mode & 0o777 for path in Path().glob("*.json")] == [0o600, 0o600]
