"""A person's previews of meeting notes, and what they filed from each. The whole text is not kept."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, Index
from sqlmodel import Field

from storage.row import Frozen, Row


class NotesData(Row):
    id: int = Field(default=None, primary_key=True)
    team_id: str
    owner_id: str
    meeting: str
    link: str | None = None
    channel: str | None = None
    """Where the notes were posted, if that was in a channel."""
    shares_decisions: bool = False
    remark: str = ""
    """What the person should know of how they were read."""
    revision: int = 0
    created_at: datetime
    run: list[int] = Field(default=[], sa_type=JSON)
    """While they are filed: the start and the stop of the changes that Undo takes back."""


class Notes(NotesData, table=True):
    __tablename__ = "ha_notes"
    __table_args__ = (Index(None, "team_id", "owner_id"), {"sqlite_autoincrement": True})


class FrozenNotes(Frozen, NotesData):
    pass


class NoteRowData(Row):
    """One decision, or one person's action."""

    id: int = Field(default=None, primary_key=True)
    team_id: str
    owner_id: str
    notes_id: int = Field(index=True)
    fingerprint: str
    """The same for this row in another copy of the notes."""
    is_decision: bool
    quote: str
    text: str
    link: str | None = None
    assignee_name: str = ""
    """As the notes give it. With no `assignee_id`, the row becomes a private wait."""
    assignee_id: str | None = None
    due: dict[str, Any] | None = Field(default=None, sa_type=JSON(none_as_null=True))
    is_ticked: bool = True
    caveat: str = ""
    item_id: int | None = None


class NoteRow(NoteRowData, table=True):
    __tablename__ = "ha_note_row"
    __table_args__ = (Index(None, "team_id", "owner_id", "fingerprint"), {"sqlite_autoincrement": True})


class FrozenNoteRow(Frozen, NoteRowData):
    pass
