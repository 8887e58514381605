"""Checks an export's rows, since SQLite would store any value in any column."""

import json
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Any, TypeAlias
from zoneinfo import ZoneInfo

from pydantic import TypeAdapter
from sqlalchemy import JSON, Column, DateTime, Table

from storage.row import Row

Reader: TypeAlias = Callable[[Any], Any]
ValueChecks: TypeAlias = Mapping[str, Reader]
"""By "table.column": a function that raises for a value that can't be used."""

LONGEST_QUOTED = 60
EXPECTED: dict[object, str] = {int: "a whole number", float: "a number", bool: "true or false", str: "text"}


class BadRow(Exception):
    """Its words follow the row's name: "has the wrong columns: tz"."""


def row_reader(table: Table, checks: ValueChecks) -> Callable[[Mapping[str, Any]], dict[str, Any]]:
    """Turns an exported row into the values to store. `table` has the export's own schema."""
    readers = {column.name: _value_reader(column, checks) for column in table.columns}

    def read(row: Mapping[str, Any]) -> dict[str, Any]:
        if odd := readers.keys() ^ row.keys():
            raise BadRow(f"has the wrong columns: {', '.join(sorted(odd))}")
        return {name: readers[name](value) for name, value in row.items()}

    return read


def _value_reader(column: Column[Any], checks: ValueChecks) -> Reader:
    convert, expected = _type_of(column)
    check, known = checks.get(f"{column.table.name}.{column.name}"), "a value that Cellbot knows"
    if column.name == "tz":
        check, known = ZoneInfo, "a time zone"

    def attempt(step: Reader, value: object, wanted: str) -> Any:
        try:
            return step(value)
        except Exception as error:  # Each reader has its own way to refuse.
            quoted = json.dumps(value)
            quoted = quoted if len(quoted) <= LONGEST_QUOTED else quoted[:LONGEST_QUOTED] + "…"
            raise BadRow(f"has {quoted} as its {column.name}, which is not {wanted}") from error

    def read(value: object) -> Any:
        if value is None and column.nullable:
            return None
        value = attempt(convert, value, expected)
        if check:
            attempt(check, value, known)
        return value

    return read


def _type_of(column: Column[Any]) -> tuple[Reader, str]:
    if isinstance(column.type, DateTime):
        return _instant, "a time with its offset, such as 2027-01-31T09:00:00+00:00"
    kind = _json_shape(column) if isinstance(column.type, JSON) else column.type.python_type
    return TypeAdapter(kind).validate_python, EXPECTED.get(kind, f"of the shape {kind}")


def _json_shape(column: Column[Any]) -> Any:
    for model in (mapper.class_ for mapper in Row._sa_registry.mappers):
        if model.__tablename__ == column.table.name and column.name in model.model_fields:
            return model.model_fields[column.name].annotation
    return Any


def _instant(text: str) -> datetime:
    instant = datetime.fromisoformat(text)
    if instant.tzinfo is None:
        raise ValueError("It would be read in the zone of whichever machine imports it.")
    return instant.astimezone(UTC)
