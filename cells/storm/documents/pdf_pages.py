"""The characters of a PDF's page that a person can see. A PDF only draws: it marks none as hidden."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple
from unicodedata import bidirectional

import pypdfium2.raw as raw

from cells.storm.documents.findings import HIDDEN, STRUCK, Findings

_THICKEST_LINE = 4
_SMALLEST_TYPE = 1.5
_STAMP_LENGTH = 60
"""A scan may still bear a page number or a stamp as text."""
_LINE_END_HYPHENS = (2, 0xFFFE)


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    def holds_middle_of(self, other: "Box") -> bool:
        x, y = (other.left + other.right) / 2, (other.bottom + other.top) / 2
        return self.left <= x <= self.right and self.bottom <= y <= self.top

    def touches(self, other: "Box") -> bool:
        return (
            self.left <= other.right
            and other.left <= self.right
            and self.bottom <= other.top
            and other.bottom <= self.top
        )


@dataclass(slots=True)
class Character:
    text: str
    box: Box


def seen_characters(page: Any, findings: Findings) -> list[Character]:
    drawing, text, rectangle = _Drawing(page), page.get_textpage(), raw.FS_RECTF()
    sheet, characters = Box(*page.get_bbox()), []
    for place in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text.raw, place)
        raw.FPDFText_GetLooseCharBox(text.raw, place, rectangle)
        box = Box(rectangle.left, rectangle.bottom, rectangle.right, rectangle.top)
        character = Character("-\n" if code in _LINE_END_HYPHENS else chr(code), box)
        if character.text.isspace() or (
            sheet.touches(box)
            and max(box.top - box.bottom, box.right - box.left) >= _SMALLEST_TYPE
            and drawing.shows(raw.FPDFText_GetTextObject(text.raw, place), box)
        ):
            characters.append(character)
        else:
            findings.leave_out(HIDDEN)
    for struck in _struck(page, drawing.lines, characters):
        findings.leave_out(STRUCK)
        struck.text = ""
    return list(_in_reading_order(characters))


def _in_reading_order(characters: list[Character]) -> Iterator[Character]:
    """PDFium gives some Arabic words as they were drawn, from left to right."""
    for is_leftward, run in groupby(
        characters, lambda each: bidirectional(each.text[:1] or " ") in ("R", "AL")
    ):
        word = list(run)
        yield from reversed(word) if is_leftward and word[0].box.left < word[-1].box.left else word


def is_scan(page: Any, text: str) -> bool:
    width, height = page.get_size()
    pictures = map(_box_on_page, page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((box.right - box.left) * (box.top - box.bottom) for box in pictures)
    return len(text) < _STAMP_LENGTH and area > (width * height / 2 if text else 0)


def annotations(page: Any, *kinds: int) -> Iterator[tuple[Any, Box]]:
    """Those of these kinds that are shown."""
    for place in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation, at = raw.FPDFPage_GetAnnot(page, place), raw.FS_RECTF()
        is_hidden = raw.FPDFAnnot_GetFlags(annotation) & (
            raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
        )
        if raw.FPDFAnnot_GetSubtype(annotation) in kinds and not is_hidden:
            raw.FPDFAnnot_GetRect(annotation, at)
            yield annotation, _around([at.left, at.right], [at.bottom, at.top])
        raw.FPDFPage_CloseAnnot(annotation)


class _Drawing:
    """The page's objects, in the order in which they are painted."""

    def __init__(self, page: Any) -> None:
        self.lines: list[Box] = []
        self._covers: list[tuple[int, Box]] = []
        self._texts: dict[int, tuple[int, bool]] = {}
        backdrops: list[Box] = []
        pictures = list(map(_box_on_page, page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])))
        for order, each in enumerate(page.get_objects()):
            if each.type == raw.FPDF_PAGEOBJ_TEXT:
                self._texts[_address(each.raw)] = order, _has_ink(each, backdrops, pictures)
            elif each.type != raw.FPDF_PAGEOBJ_FORM:
                box, is_path = _box_on_page(each), each.type == raw.FPDF_PAGEOBJ_PATH
                if is_path and box.top - box.bottom <= _THICKEST_LINE:
                    self.lines.append(box)
                    continue
                if is_path and _is_opaque_rectangle(each):
                    self._covers.append((order, box))
                if not (is_path and (_is_white(each) or not _is_filled(each))):
                    backdrops.append(box)

    def shows(self, text_object: Any, box: Box) -> bool:
        order, has_ink = self._texts.get(_address(text_object), (0, True))
        for painted, cover in reversed(self._covers):
            if painted < order:
                break
            if cover.holds_middle_of(box):
                return False
        return has_ink


def _has_ink(text: Any, backdrops: list[Box], pictures: list[Box]) -> bool:
    mode = raw.FPDFTextObj_GetTextRenderMode(text)
    if mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or (
        mode == raw.FPDF_TEXTRENDERMODE_FILL and not _fill(text)[3]
    ):
        return any(map(_box_on_page(text).touches, pictures))  # What OCR read in a scan is invisible too.
    return not (mode == raw.FPDF_TEXTRENDERMODE_FILL and _is_white(text)) or any(
        map(_box_on_page(text).touches, backdrops)
    )


def _struck(page: Any, lines: list[Box], characters: list[Character]) -> list[Character]:
    inked = [each for each in characters if not each.text.isspace()]
    struck = [each for area in _strike_out_areas(page) for each in inked if area.holds_middle_of(each.box)]
    by_height: dict[int, list[Character]] = {}
    for each in inked if lines else ():
        size = each.box.top - each.box.bottom  # An underline passes below this band.
        for height in range(round(each.box.bottom + 0.3 * size), round(each.box.bottom + 0.62 * size) + 1):
            by_height.setdefault(height, []).append(each)
    for line in lines:
        level = by_height.get(round((line.bottom + line.top) / 2), [])
        crossed = [each for each in level if line.left <= (each.box.left + each.box.right) / 2 <= line.right]
        # A chart's grid line, or a table's rule, runs on far beyond the words that it crosses.
        fits = sum(each.box.right - each.box.left for each in crossed) > 0.6 * (line.right - line.left)
        # A line through one symbol is part of a formula or a diagram.
        if fits and (len(crossed) > 1 or crossed[0].text.isdigit()):
            struck += crossed
    return struck


def _strike_out_areas(page: Any) -> Iterator[Box]:
    for annotation, whole in annotations(page, raw.FPDF_ANNOT_STRIKEOUT):
        count, corners = raw.FPDFAnnot_CountAttachmentPoints(annotation), raw.FS_QUADPOINTSF()
        for place in range(count):
            raw.FPDFAnnot_GetAttachmentPoints(annotation, place, corners)
            yield _around(*([getattr(corners, f"{axis}{n}") for n in range(1, 5)] for axis in "xy"))
        if not count:
            yield whole


def _around(xs: list[float], ys: list[float]) -> Box:
    return Box(min(xs), min(ys), max(xs), max(ys))


def _box_on_page(drawn: Any) -> Box:
    bounds = drawn.get_bounds()
    while drawn := drawn.container:
        bounds = drawn.get_matrix().on_rect(*bounds)
    return Box(*bounds)


def _address(pointer: Any) -> int:
    return ctypes.addressof(pointer.contents) if pointer else 0


def _fill(drawn: Any) -> list[int]:
    """Red, green, blue and opacity, up to 255. A pattern counts as opaque black."""
    parts = [ctypes.c_uint() for _ in range(4)]
    return [part.value for part in parts] if raw.FPDFPageObj_GetFillColor(drawn, *parts) else [0, 0, 0, 255]


def _is_white(drawn: Any) -> bool:
    return min(_fill(drawn)[:3]) >= 250


def _is_filled(path: Any) -> bool:
    fill_mode, is_stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, fill_mode, is_stroked)
    return bool(fill_mode.value)


def _is_opaque_rectangle(path: Any) -> bool:
    """Such as a black bar over a name. One that is clipped or nested may cover less than it seems."""
    is_clipped = raw.FPDFClipPath_CountPaths(raw.FPDFPageObj_GetClipPath(path)) > 0
    is_plain = not (is_clipped or path.container or raw.FPDFPageObj_HasTransparency(path))
    return is_plain and _is_filled(path) and raw.FPDFPath_CountSegments(path) == 5
