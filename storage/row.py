"""The base of every table."""

from sqlmodel import SQLModel


class Row(SQLModel):
    def __setattr__(self, name: str, value: object) -> None:
        # SQLAlchemy's descriptor stores the value and notes the change. SQLModel would have pydantic store it
        # again, which slows every change.
        object.__setattr__(self, name, value)
