"""A PowerPoint deck: the slides that are shown, with their speaker notes."""

from collections.abc import Iterator

from cells.storm.documents.findings import HIDDEN, STRUCK, Findings
from cells.storm.documents.office.equations import equation
from cells.storm.documents.office.package import Element, Part, find, is_on, name_of, outermost, qualified
from cells.storm.documents.plain_text import single_spaced
from cells.storm.documents.tables import table


def read_slides(main: Part, findings: Findings) -> Iterator[str]:
    deck = main.xml()
    for number, entry in enumerate(deck.iterfind("{*}sldIdLst/{*}sldId"), 1):
        if (part := main.linked(qualified(entry, "id"))) is None:
            continue
        slide = part.xml()
        if not is_on(slide.get("show", "1")):
            findings.count_left_out("hidden slide")
            continue
        reader = _Slide(part, find(deck, "sldSz"), findings)
        blocks = [block for block in reader.blocks(slide) if block.strip()]
        if notes := "\n".join(reader.speaker_notes()).strip():
            blocks.append(f"Speaker notes: {notes}")
        if blocks:
            yield from (f"## Slide {number}", *blocks)
        findings.count_left_out("chart", len(part.related("chart")))


class _Slide:
    def __init__(self, part: Part, size: Element, findings: Findings) -> None:
        self._part = part
        self._size = size
        self._findings = findings

    def blocks(self, parent: Element) -> Iterator[str]:
        for shape in outermost(parent, "sp", "grpSp", "graphicFrame"):
            if is_on(next(shape.iter("{*}cNvPr")).get("hidden")) or self._is_off_the_slide(shape):
                if any((text.text or "").strip() for text in shape.iter("{*}t")):
                    self._findings.leave_out(HIDDEN)
            elif name_of(shape) == "grpSp":
                yield from self.blocks(shape)
            else:
                yield from self._contents(shape)

    def speaker_notes(self) -> Iterator[str]:
        for page in self._part.related("notesSlide"):
            for shape in page.xml().iter("{*}sp"):
                if shape.find("{*}nvSpPr/{*}nvPr/{*}ph[@type='body']") is not None:
                    yield from self._contents(shape)

    def _contents(self, parent: Element) -> Iterator[str]:
        for each in outermost(parent, "p", "tbl", "relIds"):
            if name_of(each) == "tbl":
                yield table(self._rows(each))
            elif name_of(each) == "p":
                pieces = outermost(each, "r", "fld", "br", "oMath", "oMathPara")
                yield single_spaced("".join(map(self._piece, pieces)))
            elif smart_art := self._part.linked(qualified(each, "dm")):
                yield from self._contents(smart_art.xml())

    def _piece(self, piece: Element) -> str:
        if name_of(piece).startswith("oMath"):
            return equation(piece, self._piece)
        text = "\n" if name_of(piece) == "br" else piece.findtext("{*}t") or ""
        style = {key: value for each in piece.iterchildren("{*}rPr") for key, value in each.items()}
        if style.get("strike", "noStrike") != "noStrike" and text.strip():
            self._findings.leave_out(STRUCK)
            return ""
        is_power = text.isdigit() and style.get("baseline", "0")[0] not in "0-"
        return f"^{text}" if is_power else text

    def _rows(self, grid: Element) -> Iterator[list[str]]:
        above: list[str] = []
        for row in grid.iterchildren("{*}tr"):
            above = [
                ""
                if is_on(cell.get("hMerge"))
                else above[column]
                if is_on(cell.get("vMerge"))
                else " ".join(self._contents(cell))
                for column, cell in enumerate(row.iterchildren("{*}tc"))
            ]
            yield above

    def _is_off_the_slide(self, shape: Element) -> bool:
        """Within a group, places are counted in the group's own way."""
        corner, extent = shape.find("{*}spPr/{*}xfrm/{*}off"), shape.find("{*}spPr/{*}xfrm/{*}ext")
        if None in (corner, extent, self._size) or name_of(shape.getparent()) != "spTree":
            return False
        return any(
            not -int(extent.get(f"c{axis}")) <= int(corner.get(axis)) < int(self._size.get(f"c{axis}"))
            for axis in "xy"
        )
