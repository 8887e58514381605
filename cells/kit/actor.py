"""Who is acting."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Actor:
    """The person on whose behalf a function runs. It may touch only this person's rows."""

    team_id: str
    user_id: str
    is_outsider: bool = False
    """A guest, or a person of another organisation."""
