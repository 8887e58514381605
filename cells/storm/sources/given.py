"""What can be given to a panel, what reading it yields, and the limits on both."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path

from cells.kit.errors import Refusal
from cells.storm.sources.packed_text import PackedText

MAX_SOURCES = 20
MAX_PANEL_TEXT_BYTES = 200 << 20


@dataclass(frozen=True)
class Link:
    url: str = field(repr=False)  # may hold credentials


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes = field(repr=False)


@dataclass(frozen=True, repr=False)
class Source:
    """`origin` is safe to show: a link without its credentials, or a file's name."""

    title: str
    origin: str
    text: PackedText = PackedText()
    note: str = field(default="", compare=False)
    """How `text` differs from the file, such as "Left out: 2 hidden slides."."""


@dataclass(frozen=True)
class UnreadSource:
    """`reason` is a plain sentence that names the cause."""

    origin: str
    reason: str


@dataclass(frozen=True)
class SourcesRead:
    sources: tuple[Source, ...]
    unread: tuple[UnreadSource, ...]


@dataclass(frozen=True)
class Unopened:
    """A file or a thread that is downloaded only when its turn comes."""

    name: str
    open: Callable[[], Awaitable["Given"]]


Given = Link | Upload | Path | Source | Unopened


def refuse_too_many(count: int) -> None:
    if count > MAX_SOURCES:
        raise Refusal(f"That's {count} sources; the limit is {MAX_SOURCES} a panel.")
