"""Messages and views as a person reads them."""

import html
import re
from dataclasses import dataclass

from bot.sandbox.blockkit.blocks import controls_of, objects_in
from bot.sandbox.blockkit.elements import options_of
from bot.sandbox.forms import entry_of
from bot.sandbox.views import View

_BROADCAST = re.compile(r"<!(?:channel|here|everyone)\b")
_BARE_BROADCAST = re.compile(r"(?<!\w)@(?:channel|here|everyone)\b")


@dataclass(frozen=True)
class Control:
    """A button, an option of a menu, or a picker."""

    label: str
    block_index: int
    block_id: str
    element: dict
    value: str | None = None

    @property
    def is_in_a_menu(self):
        return self.element["type"] == "overflow"

    @property
    def action_id(self):
        """In a row's menu, that of the button for which it stands."""
        return self.value.partition(" ")[0] if self.is_in_a_menu else self.element["action_id"]


def words_of(block):
    """A block's text without its controls' labels. mrkdwn keeps its marks, but `&amp;` reads as `&`."""
    readable = {name: part for name, part in block.items() if name not in ("accessory", "element")}
    if block["type"] == "actions":
        return ""
    parts = [part.get("text", part.get("alt_text")) for part in objects_in(readable)]
    return html.unescape("\n".join(part for part in parts if isinstance(part, str)))


def _controls(index, block):
    for element in controls_of(block):
        if options := options_of(element):
            labelled = [(option["text"]["text"], option["value"]) for option in options]
        else:
            label = element.get("text") or element.get("placeholder") or block.get("label")
            labelled = [(label["text"] if label else element["action_id"], None)]
        for label, value in labelled:
            yield Control(html.unescape(label), index, block["block_id"], element, value)


class Shown:
    """A message, modal or Home tab. It is live: `text` and the rest follow the bot's later edits."""

    def __init__(self, workspace, source, *, live=True):
        self._workspace = workspace
        self._source = source
        self._live = live

    def __repr__(self):
        kind = self._source.definition["type"] if self.is_view else f"message in {self.channel}"
        errors = f" errors={self.errors}" if self.is_view and self.errors else ""
        return f"<{kind}: {self.text!r} buttons={self.buttons} options={self.options}{errors}>"

    def __eq__(self, other):
        return isinstance(other, Shown) and self._key == other._key

    def __hash__(self):
        return hash(self._key)

    @property
    def _key(self):
        return self._source.id if self.is_view else self._source.ts

    def _stored(self):
        if self.is_view:
            return self._workspace.views.find(self._source.id)
        return self._workspace.messages.find(self._source.channel, self._source.ts)

    @property
    def source(self):
        """The sandbox's own Message or View: as it is now, or as it last was."""
        if self._live:
            self._source = self._stored() or self._source
        return self._source

    def frozen(self):
        """A copy that stays as it is now, like a phone that has not refreshed."""
        return Shown(self._workspace, self.source, live=False)

    @property
    def is_view(self):
        return isinstance(self._source, View)

    @property
    def is_gone(self):
        return self._stored() is None

    @property
    def blocks(self):
        return self.source.blocks

    @property
    def text(self):
        if self.is_view:
            return "\n".join(filter(None, [self.title, *map(words_of, self.blocks)]))
        return "\n".join(filter(None, map(words_of, self.blocks))) or html.unescape(self.source.text)

    @property
    def controls(self):
        return [control for index, block in enumerate(self.blocks) for control in _controls(index, block)]

    @property
    def buttons(self):
        """With those that are folded into a row's menu."""
        return [each.label for each in self.controls if each.element["type"] in ("button", "overflow")]

    @property
    def buttons_in_sight(self):
        return [control.label for control in self.controls if control.element["type"] == "button"]

    @property
    def options(self):
        return [
            control.label
            for control in self.controls
            if control.value is not None and not control.is_in_a_menu
        ]

    def control(self, label, near=None):
        """The control with this label, or else containing it; with `near`, the first from those words on."""
        controls = self.controls
        if near is not None:
            starts = [i for i, block in enumerate(self.blocks) if near.lower() in words_of(block).lower()]
            assert starts, f"{near!r} is not in {self!r}"
            controls = [control for control in controls if control.block_index >= starts[0]]
        found = [each for each in controls if each.label == label]
        found = found or [each for each in controls if label.lower() in each.label.lower()]
        assert found, f"Nothing is labelled {label!r} in {self!r}"
        assert near is not None or len(found) == 1, (
            f"{label!r} is there {len(found)} times; give near=: {self!r}"
        )
        return found[0]

    # Messages only.

    @property
    def ts(self):
        return self.source.ts

    @property
    def channel(self):
        return self.source.channel

    @property
    def thread_ts(self):
        return self.source.thread_ts

    @property
    def is_ephemeral(self):
        return self.source.only_for is not None

    @property
    def notification(self):
        """The fallback text, as it was sent."""
        return self.source.text

    @property
    def reactions(self):
        return list(self.source.reactions)

    @property
    def metadata(self):
        return self.source.metadata

    @property
    def files(self):
        """Each has a `name`, a `title` and its `content`."""
        return [self._workspace.files.get(file_id) for file_id in self.source.file_ids or []]

    @property
    def pings_everyone(self):
        marked = [part for part in objects_in(self.blocks) if part.get("type") in ("mrkdwn", "markdown")]
        parsed = [part["text"] for part in marked if part["type"] == "mrkdwn" and not part.get("verbatim")]
        texts = [self.notification, *(part["text"] for part in marked)]
        return any(map(_BROADCAST.search, texts)) or any(map(_BARE_BROADCAST.search, parsed))

    # Views only.

    @property
    def title(self):
        return self.source.definition.get("title", {}).get("text", "")

    @property
    def inputs(self):
        """The input blocks, by label."""
        return {block["label"]["text"]: block for block in self.blocks if block["type"] == "input"}

    @property
    def values(self):
        """What each input is filled in with, by label. An option is given by its value."""
        return {label: entry_of(block, block["element"], {}) for label, block in self.inputs.items()}

    @property
    def errors(self):
        """What is wrong with each input, by label."""
        errors = {} if self.is_gone else self.source.errors
        labels = {block["block_id"]: label for label, block in self.inputs.items()}
        return {labels[block_id]: error for block_id, error in errors.items()}
