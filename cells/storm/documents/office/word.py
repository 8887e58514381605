"""A Word document, with its tracked changes accepted."""

from collections.abc import Iterable, Iterator

from cells.storm.documents.findings import HIDDEN, STRUCK, Findings
from cells.storm.documents.office.equations import equation
from cells.storm.documents.office.package import (
    Element,
    Part,
    find,
    is_on,
    name_of,
    outermost,
    qualified,
    value_of,
)
from cells.storm.documents.plain_text import single_spaced
from cells.storm.documents.tables import table

_MARKS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = {"vanish": HIDDEN, "strike": STRUCK, "dstrike": STRUCK}
_NOTES = {"footnoteReference": "footnote", "endnoteReference": "endnote"}


def read_word(main: Part, findings: Findings) -> Iterator[str]:
    word = _Word(main, findings)
    margins = (*main.related("header"), *main.related("footer"))
    yield from word.blocks(main.stream("p", "tbl"))
    for kind in _NOTES.values():
        for note in (note for part in main.related(f"{kind}s") for note in part.xml()):
            if (kind, qualified(note, "id")) in word.notes_shown:
                yield from word.blocks_in(note)
    yield from dict.fromkeys(block for part in margins for block in word.blocks_in(part.xml()))
    findings.count_left_out("chart", len(main.related("chart")))


class _Word:
    def __init__(self, main: Part, findings: Findings) -> None:
        self._findings = findings
        styles = (style for part in main.related("styles") for style in part.xml().iter("{*}style"))
        self._styles = {qualified(style, "styleId") or "": style for style in styles}
        self._style_effects: dict[str | None, dict[str, bool]] = {None: {}}
        self.notes_shown: set[tuple[str, str | None]] = set()

    def blocks_in(self, parent: Element) -> Iterator[str]:
        return self.blocks(outermost(parent, "p", "tbl"))

    def blocks(self, elements: Iterable[Element]) -> Iterator[str]:
        for element in elements:
            if name_of(element) == "tbl":
                yield table(self._rows(element))
            else:
                yield from self._paragraph(element)

    def _paragraph(self, paragraph: Element) -> Iterator[str]:
        inherited = self._effects_of_style(value_of(paragraph, "pPr/pStyle"))
        boxes: list[Element] = []

        def run_text(run: Element) -> str:
            if cause := self._why_unseen(run, paragraph, inherited):
                if any(name_of(part) in ("t", "delText") and (part.text or "").strip() for part in run):
                    self._findings.leave_out(cause)
                return ""
            text = ""
            for part in run:
                name = name_of(part)
                text += (part.text or "") if name == "t" else _MARKS.get(name, "")
                if name in _NOTES:
                    self.notes_shown.add((_NOTES[name], qualified(part, "id")))
                elif name != "rPr":
                    boxes.extend(outermost(part, "txbxContent"))
            is_power = text.lstrip("-−").isdigit() and value_of(run, "rPr/vertAlign") == "superscript"
            return f"^{text}" if is_power else text  # 10² is not 102.

        pieces = (equation(each, run_text) for each in outermost(paragraph, "r", "oMath", "oMathPara"))
        text = single_spaced("".join(pieces))
        yield f"- {text}" if text.strip() and find(paragraph, "pPr/numPr") is not None else text
        for box in boxes:
            yield from self.blocks_in(box)

    def _why_unseen(self, run: Element, paragraph: Element, inherited: dict[str, bool]) -> str | None:
        if next(run.iterancestors("{*}del"), find(run, "del")) is not None:
            return STRUCK
        if next(run.iterancestors("{*}moveFrom"), None) is not None:
            return STRUCK
        # A run of an equation has two sets of properties.
        own = next(run.iterchildren(paragraph.tag.removesuffix("p") + "rPr"), None)
        effects = inherited | self._effects_of_style(value_of(own, "rStyle")) | _effects(own)
        cause = next((_UNSEEN[effect] for effect, applies in effects.items() if applies), None)
        return cause or (HIDDEN if _is_white_on_white(own, paragraph) else None)

    def _effects_of_style(self, style_id: str | None) -> dict[str, bool]:
        if style_id not in self._style_effects:
            self._style_effects[style_id] = {}  # Ends a loop of styles that are based on each other.
            style = self._styles.get(style_id or "")
            based_on = self._effects_of_style(value_of(style, "basedOn"))
            self._style_effects[style_id] = based_on | _effects(find(style, "rPr"))
        return self._style_effects[style_id]

    def _rows(self, grid: Element) -> Iterator[list[str]]:
        above: list[str] = []
        for row in outermost(grid, "tr"):
            if find(row, "trPr/del") is not None or _is_set(find(row, "trPr/hidden")):
                self._findings.leave_out(HIDDEN if find(row, "trPr/del") is None else STRUCK)
                continue
            cells = [""] * int(value_of(row, "trPr/gridBefore") or 0)
            for cell in outermost(row, "tc"):
                merge = find(cell, "tcPr/vMerge")
                continues = (
                    merge is not None and qualified(merge, "val") != "restart" and len(cells) < len(above)
                )
                cells.append(above[len(cells)] if continues else " ".join(self.blocks_in(cell)))
                cells += [""] * (int(value_of(cell, "tcPr/gridSpan") or 1) - 1)
            yield (above := cells)


def _effects(properties: Element) -> dict[str, bool]:
    """Those that keep a run from being read, each switched on or off."""
    given = () if properties is None else properties
    return {name_of(each): _is_set(each) for each in given if name_of(each) in _UNSEEN}


def _is_set(switch: Element) -> bool:
    return switch is not None and is_on(qualified(switch, "val") or "1")


def _is_white_on_white(properties: Element, paragraph: Element) -> bool:
    """Only where nothing can have given it a background."""
    if (value_of(properties, "color") or "").upper() != "FFFFFF" or name_of(paragraph.getparent()) != "body":
        return False
    body = paragraph.getparent()
    backgrounds = (
        *(find(properties, name) for name in ("shd", "highlight", "rStyle")),
        *(find(paragraph, path) for path in ("pPr/shd", "pPr/pStyle")),
        find(body.getparent(), "background"),
    )
    return all(each is None for each in backgrounds)
