"""The people whose data is being deleted."""

from sqlmodel import Field

from storage.row import Row


class Forgetting(Row, table=True):
    """It goes with the last of the person's rows. Until then, any process carries on with the work."""

    __tablename__ = "forgetting"

    team_id: str = Field(primary_key=True)
    owner_id: str = Field(primary_key=True)
    how: str
    """For the audit log."""
    is_own_wish: bool = False
    with_logs: bool = False
