"""A person's data as two files: everything as JSON, and their items as CSV."""

import csv
import io
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from cells.hyperactive.context import PersonContext
from cells.hyperactive.people.export import ITEM_COLUMNS, export
from storage.forget import owned_tables, rows_of

FORMAT = "cellbot-personal-export/1"
CSV_COLUMNS = [*ITEM_COLUMNS, "repeat", "goal_number", "goal"]
ALREADY_TOLD = frozenset({"ha_item", "ha_change", "ha_pulse", "ha_profile"})
"""The cell's own export has these, in a form that people can read."""
BOOKKEEPING = frozenset({"outbox", "receipt", "ha_home", "ha_decision_vector", "forgetting"})
WITHHELD_COLUMNS = frozenset({"team_id", "owner_id", "lease_token", "secret_hash", "links"})
"""A panel's links, until they have been read, may hold a password."""

# Where the list separator is a semicolon, a spreadsheet starts a new cell at each one, quoted or not.
_FORMULA_START = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"\u200b\ufeff]*[=+\-@＝＋－＠])")


@dataclass(frozen=True, slots=True)
class NamedFile:
    name: str
    title: str
    content: bytes


def export_files(ctx: PersonContext) -> list[NamedFile]:
    kept = export(ctx)
    others = {
        table.name: [_without_withheld(row) for row in rows_of(ctx.session, table, *ctx.key)]
        for table in owned_tables()
        if table.name not in ALREADY_TOLD | BOOKKEEPING
    }
    person = ctx.person.model_dump()
    document = {"format": FORMAT, "exported_at": ctx.now, "person": person, **kept, "records": others}
    text = json.dumps(document, ensure_ascii=False, indent=2, default=datetime.isoformat)
    day = ctx.hours.day_of(ctx.now)
    return [
        NamedFile(f"cellbot-{day}.json", "All your data (JSON)", text.encode()),
        NamedFile(f"cellbot-items-{day}.csv", "Your items (CSV)", items_csv(kept["items"])),
    ]


def items_csv(items: Sequence[Mapping[str, Any]]) -> bytes:
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(CSV_COLUMNS)
    writer.writerows([_cell(item[column]) for column in CSV_COLUMNS] for item in items)
    return sheet.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after this mark.


def _cell(value: object) -> str:
    text = "\n".join(value) if isinstance(value, list) else "" if value is None else str(value)
    return _FORMULA_START.sub("'", text)


def _without_withheld(row: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in row.items() if name not in WITHHELD_COLUMNS}
