"""The conversation, and what each person has spent on models."""

from sqlmodel import Field, SQLModel


class Allowance(SQLModel, table=True):
    """The model calls that a person made on the last day that they made any."""

    team_id: str = Field(primary_key=True)
    owner_id: str = Field(primary_key=True)
    day: str
    """An ISO date in the person's zone."""
    calls: int = 0
