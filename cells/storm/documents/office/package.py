"""The parts of an Office file. Names are matched without their namespace, which differs in strict files."""

import io
import posixpath
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from cells.kit.errors import Refusal
from cells.storm.documents.limits import MAX_UNPACKED_BYTES

Element: TypeAlias = Any
_PARSING = {"resolve_entities": False, "remove_comments": True, "remove_pis": True, "huge_tree": True}


@dataclass(frozen=True)
class Part:
    archive: ZipFile
    name: str

    def xml(self) -> Element:
        return etree.fromstring(self.archive.read(self.name), etree.XMLParser(**_PARSING))

    @property
    def root_name(self) -> str:
        _, root = next(etree.iterparse(self.archive.open(self.name), events=["start"], **_PARSING))
        return name_of(root)

    def stream(self, *names: str) -> Iterator[Element]:
        """The outermost elements of these names, each let go of once it has been looked at."""
        tags = [f"{{*}}{name}" for name in names]
        for _, element in etree.iterparse(self.archive.open(self.name), tag=tags, **_PARSING):
            if next(element.iterancestors(tags), None) is None:
                yield element
                element.clear(keep_tail=True)
                while element.getprevious() is not None:
                    del element.getparent()[0]

    def linked(self, link_id: str | None) -> "Part | None":
        return self._links[link_id][1] if link_id in self._links else None

    def related(self, kind: str) -> list["Part"]:
        return [part for each, part in self._links.values() if each == kind]

    @cached_property
    def _links(self) -> dict[str, tuple[str, "Part"]]:
        """By id, the kind of each link and its part. A link to a part that isn't there is none."""
        folder, file = posixpath.split(self.name)
        names = {name.lower(): name for name in self.archive.namelist()}
        listing = names.get(posixpath.join(folder, "_rels", f"{file}.rels").lower())
        links = {}
        for link in Part(self.archive, listing).xml() if listing else ():
            target = posixpath.normpath(posixpath.join(folder, unquote(link.get("Target", ""))))
            if name := names.get(target.lstrip("/").lower()):
                links[link.get("Id")] = link.get("Type").rpartition("/")[2], Part(self.archive, name)
        return links


def open_main_part(data: bytes) -> Part | None:
    archive = ZipFile(io.BytesIO(data))
    for part in archive.infolist():  # Some programs write Windows paths.
        part.filename = part.filename.replace("\\", "/")
        archive.NameToInfo[part.filename] = part
    markup = (part for part in archive.infolist() if part.filename.endswith((".xml", ".rels")))
    if sum(part.file_size for part in markup) > MAX_UNPACKED_BYTES:
        raise Refusal(f"It unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB.")
    return next(iter(Part(archive, "").related("officeDocument")), None)


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def find(element: Element, path: str) -> Element:
    """The first descendant on a path such as `rPr/strike`, or None."""
    for name in path.split("/"):
        if element is None:
            return None
        element = next(element.iterchildren(f"{{*}}{name}"), None)
    return element


def qualified(element: Element, name: str) -> str | None:
    """An attribute that has a namespace, such as `w:val` or `r:id`."""
    attributes = () if element is None else element.items()
    return next((value for key, value in attributes if key.endswith(f"}}{name}")), None)


def value_of(element: Element, path: str) -> str | None:
    return qualified(find(element, path), "val")


def is_on(value: str | None) -> bool:
    return value in ("1", "true", "on")


def outermost(parent: Element, *names: str) -> Iterator[Element]:
    """Of a thing that is stored in two ways, for newer and for older programs, only the first."""
    for child in parent:
        name = name_of(child)
        if name in names:
            yield child
        elif name != "Fallback":
            yield from outermost(child, *names)
