"""Every reply that has been paid for, kept in a file under what was asked, so that none is asked twice."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from pydantic import BaseModel, ValidationError

from cells.bench.scores import Spent
from cells.kit.errors import Refusal


class Entry(BaseModel):
    key: str
    question: str
    by: str
    """With `question`, for a person who reads the file."""
    reply: str | None = None
    """None while its panel is under way."""
    spent: Spent = Spent()
    panel: int = 0
    seed: str = ""
    """The id and the shuffle seed of its panel, if it has one."""


def key_of(*asked: object) -> str:
    """Give it everything that shapes the reply."""
    return sha256(json.dumps(asked, default=str).encode()).hexdigest()[:32]


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._entries: dict[str, Entry] = {}
        try:
            stored = path.read_bytes() if path.exists() else b""
        except OSError as error:
            raise Refusal(f"Can't read {path}: {error.strerror}.") from error
        for line in stored.splitlines():
            with suppress(ValidationError):  # A crash may cut a line short.
                entry = Entry.model_validate_json(line)
                self._entries[entry.key] = entry
        if stored.strip() and not stored.lstrip().startswith(b'{"key"'):
            raise Refusal(f"{path} is not a file of replies. Name another with --replies.")
        self._ends_mid_line = bool(stored) and not stored.endswith(b"\n")

    def get(self, key: str) -> Entry | None:
        return self._entries.get(key)

    def answered(self, key: str) -> Entry | None:
        entry = self.get(key)
        return entry if entry and entry.reply is not None else None

    def check_writable(self) -> None:
        self._append("")

    def keep(self, entry: Entry) -> Entry:
        self._append("\n" * self._ends_mid_line + entry.model_dump_json(exclude_defaults=True) + "\n")
        self._ends_mid_line = False
        self._entries[entry.key] = entry
        return entry

    def _append(self, text: str) -> None:
        try:
            self.path.touch(mode=0o600)
            with self.path.open("a", encoding="utf-8") as file:
                file.write(text)
        except OSError as error:
            cause = f"Can't write {self.path}: {error.strerror}."
            raise Refusal(f"{cause} Name another file with --replies.") from error
