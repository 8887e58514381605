"""The base of every table, and of a row's frozen copy."""

from typing import Self

from sqlmodel import SQLModel


class Row(SQLModel):
    def __setattr__(self, name: str, value: object) -> None:
        # SQLAlchemy's descriptor stores the value and notes the change. SQLModel would have pydantic store it
        # again, which slows every change.
        object.__setattr__(self, name, value)


class Frozen(Row):
    """A row as it stood at one moment, which is what results hold."""

    @classmethod
    def of(cls, row: Row) -> Self:
        # Not `model_validate`, which is many times slower, and a morning's DMs copy thousands.
        loaded = vars(row)
        values = {name: loaded[name] if name in loaded else getattr(row, name) for name in cls.model_fields}
        copy = object.__new__(cls)
        copy.__setstate__({"__dict__": values, "__pydantic_fields_set__": set(values)})
        return copy

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{name} can't be changed in a frozen copy.")
