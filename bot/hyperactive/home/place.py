"""Where in App Home a person is."""

import json
from dataclasses import asdict, dataclass

from bot.slack.blocks import Block
from bot.slack.requests import Tap
from cells.actions.lists.home import OVERVIEW, UNDER, Screen

HOME_SURFACE = "ha.home"
FOOTER = "footer"


@dataclass(frozen=True, slots=True)
class Place:
    listing: str = OVERVIEW
    offset: int = 0
    item_id: int = 0
    """The item that was last tapped. It stays where it was, with Undo, even if it has left its list."""
    home_list: str = ""
    """The list in which it was tapped, or `FOOTER`. With none, it stands at the top."""
    expanded: bool = False
    row: int = 0
    saved_id: int = 0
    """The item that a form has just saved. Like `notice`, it is shown where the person tapped."""
    notice: Block | None = None
    """Why a tap was refused, or what has changed in the settings."""

    @classmethod
    def from_text(cls, text: str) -> "Place":
        return cls(**json.loads(text or "{}"))

    def to_text(self) -> str:
        return json.dumps(asdict(self))

    @property
    def screen(self) -> Screen:
        return Screen.model_validate({name: getattr(self, name) for name in Screen.model_fields})

    def at(self, surface: str, item_id: int) -> "Place":
        """After a tap on that surface. A tap on what is under a goal leads to that goal's own list."""
        _, home_list, row = [*surface.split(), "", ""][:3]
        if home_list.startswith(UNDER) and home_list != self.listing:
            return Place(home_list, 0, item_id, home_list, row=int(row or 0))
        return Place(self.listing, self.offset, item_id, home_list, row=int(row or 0))


def surface_of(home_list: str, row: int = 0) -> str:
    """It leads a row's block ids, so that a tap tells where it was."""
    return f"{HOME_SURFACE} {home_list} {row}"


def tapped_in(tap: Tap) -> tuple[str, int]:
    """The surface of a tap in App Home, and the id of its row's item or else 0."""
    surface, item_id = [*tap.action.get("block_id", "").split("/"), ""][:2]
    return surface if is_in_home(surface) else HOME_SURFACE, int(item_id) if item_id.isdecimal() else 0


def is_in_home(surface: str) -> bool:
    return surface.partition(" ")[0] == HOME_SURFACE
