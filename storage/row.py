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
        values, names = vars(row).copy(), cls.model_fields.keys()
        del values["_sa_instance_state"]
        if len(values) < len(names):  # Some are not loaded yet.
            values = {name: getattr(row, name) for name in names}
        copy = object.__new__(cls)
        copy.__setstate__({"__dict__": values, "__pydantic_fields_set__": set()})
        return copy

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{name} can't be changed in a frozen copy.")
