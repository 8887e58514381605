"""Each person's stack of open modals, and their Home tab."""

import secrets
from collections import defaultdict
from dataclasses import dataclass, field, replace

from bot.sandbox.changes import Changes
from bot.sandbox.wire import APP_ID, BOT_ID, TEAM_ID, ApiError, Json, new_id

_DEEPEST_STACK = 3


@dataclass(frozen=True, slots=True)
class View:
    user: str
    definition: Json
    """The view as the bot sent it, with ids given to the blocks and elements that had none."""
    id: str = field(default_factory=lambda: new_id("V"))
    hash: str = field(default_factory=lambda: secrets.token_hex(8))
    below: tuple[str, ...] = ()
    """The ids of the modals under this one, from the bottom."""
    errors: dict[str, str] = field(default_factory=dict)
    revision: int = 0

    @property
    def blocks(self) -> list[Json]:
        blocks: list[Json] = self.definition["blocks"]
        return blocks

    def to_wire(self, values: Json | None = None) -> Json:
        return {
            "private_metadata": "",
            "callback_id": "",
            "external_id": "",
            "clear_on_close": False,
            "notify_on_close": False,
            **self.definition,
            "id": self.id,
            "team_id": TEAM_ID,
            "app_id": APP_ID,
            "app_installed_team_id": TEAM_ID,
            "bot_id": BOT_ID,
            "hash": self.hash,
            "state": {"values": values or {}},
            "root_view_id": self.below[0] if self.below else self.id,
            "previous_view_id": self.below[-1] if self.below else None,
        }


class Views:
    def __init__(self, changes: Changes) -> None:
        self._changes = changes
        self._views: dict[str, View] = {}
        self._stacks: defaultdict[str, list[str]] = defaultdict(list)
        self._homes: dict[str, str] = {}

    def get(self, view_id: str) -> View:
        if view_id not in self._views:
            raise ApiError("not_found", f"no open view has the id {view_id}")
        return self._views[view_id]

    def find(self, view_id: str) -> View | None:
        return self._views.get(view_id)

    def with_external_id(self, external_id: str) -> View | None:
        return next((v for v in self._views.values() if v.definition.get("external_id") == external_id), None)

    def modals(self, user_id: str) -> list[View]:
        return [self._views[view_id] for view_id in self._stacks[user_id]]

    def home(self, user_id: str) -> View | None:
        return self._views.get(self._homes.get(user_id, ""))

    def publish(self, user_id: str, definition: Json) -> View:
        return self._put(View(user_id, definition, id=self._homes.setdefault(user_id, new_id("V"))))

    def push(self, user_id: str, definition: Json) -> View:
        stack = self._stacks[user_id]
        if len(stack) == _DEEPEST_STACK:
            raise ApiError("push_limit_reached", f"a stack holds {_DEEPEST_STACK} modals")
        view = self._put(View(user_id, definition, below=tuple(stack)))
        stack.append(view.id)
        return view

    def update(self, view: View, definition: Json) -> View:
        return self._put(View(view.user, definition, id=view.id, below=view.below))

    def show_errors(self, view: View, errors: dict[str, str]) -> None:
        self._put(replace(self.get(view.id), errors=errors))

    def close(self, view: View) -> None:
        if self._views.pop(view.id, None):
            self._stacks[view.user].remove(view.id)
            self._changes.bump()

    def close_all(self, user_id: str) -> None:
        for view in self.modals(user_id):
            self.close(view)

    def _put(self, view: View) -> View:
        self._views[view.id] = replace(view, revision=self._changes.bump())
        return self._views[view.id]
