"""What people have filled in on a PDF's page, put beside the words that ask for it."""

import ctypes
from collections.abc import Callable, Iterator
from typing import Any

import pypdfium2.raw as raw

from cells.storm.documents.pdf_pages import Box, Character, annotations

_TICKED = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_PASSWORD_FLAG = 1 << 13
_FARTHEST_LABEL = 200
_FARTHEST_TICK_LABEL = 25


def fill_in(page: Any, characters: list[Character]) -> None:
    """A value with no words on its line goes to the page's end, after its field's name."""
    inked = [each for each in characters if each.text.strip()]
    for name, value, box in sorted(_entries(page), key=lambda entry: (-round(entry[2].top), entry[2].left)):
        beside = [each for each in inked if box.bottom <= (each.box.bottom + each.box.top) / 2 <= box.top]
        lead_up = [each for each in beside if 0 < box.left - each.box.left <= _FARTHEST_LABEL]
        follow = [each for each in beside if -2 <= each.box.left - box.right <= _FARTHEST_TICK_LABEL]
        if follow and value in ("☑", "☐"):
            first = min(follow, key=lambda each: each.box.left)
            first.text = f" {value} {first.text}"
        elif lead_up:
            max(lead_up, key=lambda each: each.box.right).text += f" {value} "
        else:
            characters.append(Character(f"\n{name}: {value}" if name else f"\n{value}", box))


def _entries(page: Any) -> Iterator[tuple[str, str, Box]]:
    for typed, box in annotations(page, raw.FPDF_ANNOT_FREETEXT):
        if value := _string(raw.FPDFAnnot_GetStringValue, typed, b"Contents"):
            yield "", value, box
    form = page.formenv
    for field, box in annotations(page, raw.FPDF_ANNOT_WIDGET) if form else ():
        name = _string(raw.FPDFAnnot_GetFormFieldAlternateName, form, field)
        name = name or _string(raw.FPDFAnnot_GetFormFieldName, form, field)
        kind = raw.FPDFAnnot_GetFormFieldType(form, field)
        if kind in _TICKED:
            if kind == raw.FPDF_FORMFIELD_RADIOBUTTON:
                name += f" {_string(raw.FPDFAnnot_GetFormFieldExportValue, form, field)}"
            yield name, "☑" if raw.FPDFAnnot_IsChecked(form, field) else "☐", box
        elif not raw.FPDFAnnot_GetFormFieldFlags(form, field) & _PASSWORD_FLAG and (
            value := _value(form, field)
        ):
            yield name, value, box


def _value(form: Any, field: Any) -> str:
    """A list shows the labels of what is chosen, and stores their codes."""
    options = range(raw.FPDFAnnot_GetOptionCount(form, field))
    chosen = [place for place in options if raw.FPDFAnnot_IsOptionSelected(form, field, place)]
    labels = ", ".join(_string(raw.FPDFAnnot_GetOptionLabel, form, field, place) for place in chosen)
    return labels or _string(raw.FPDFAnnot_GetFormFieldValue, form, field)


def _string(get: Callable[..., int], *arguments: object) -> str:
    buffer = ctypes.create_string_buffer(get(*arguments, None, 0))
    get(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), len(buffer))
    return buffer.raw.decode("utf-16-le", "replace").strip("\0 ")
