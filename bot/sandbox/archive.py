"""What outlives the process: JSON records in a small SQLite file, or nothing where there is no file."""

import json
import sqlite3
from dataclasses import asdict, is_dataclass
from pathlib import Path
from typing import Any

from storage.private_files import make_folder, prepare_sqlite_file


class Archive:
    """Writes go to the operating system at once, so they survive a kill, but never wait for the disk."""

    def __init__(self, path: Path | None) -> None:
        self._db = _open(path) if path else None

    def load(self, kind: str) -> list[Any]:
        if self._db is None:
            return []
        rows = self._db.execute("SELECT value FROM record WHERE kind = ? ORDER BY key", [kind])
        return [json.loads(value) for (value,) in rows]

    def save(self, kind: str, key: str, record: object) -> None:
        if self._db is not None:
            value = asdict(record) if is_dataclass(record) and not isinstance(record, type) else record
            self._db.execute("REPLACE INTO record VALUES (?, ?, ?)", [kind, key, json.dumps(value)])

    def delete(self, kind: str, key: str) -> None:
        if self._db is not None:
            self._db.execute("DELETE FROM record WHERE kind = ? AND key = ?", [kind, key])

    def close(self) -> None:
        if self._db is not None:
            self._db.close()
            self._db = None


def _open(path: Path) -> sqlite3.Connection:
    make_folder(path.parent)
    prepare_sqlite_file(path)
    db = sqlite3.connect(path, isolation_level=None)
    db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
        "CREATE TABLE IF NOT EXISTS record (kind TEXT, key TEXT, value TEXT, PRIMARY KEY (kind, key));"
    )
    return db
