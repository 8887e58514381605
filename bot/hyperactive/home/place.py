"""Where in App Home a person is."""

import json
from dataclasses import asdict, dataclass

HOME_SURFACE = "ha.home"
OVERVIEW = "overview"
DUE = "due"
AHEAD = "ahead"


@dataclass(frozen=True, slots=True)
class Place:
    listing: str = OVERVIEW
    """`OVERVIEW`, `DUE` or a kind."""
    offset: int = 0
    item_id: int = 0
    """The item that was last tapped or saved. It stays in view, with Undo, even if it has left its list."""
    shelf: str = ""
    """The list in which it was tapped. With none, it stands at the top."""
    expanded: bool = False

    @classmethod
    def from_text(cls, text: str) -> "Place":
        return cls(**json.loads(text or "{}"))

    def to_text(self) -> str:
        return json.dumps(asdict(self))
