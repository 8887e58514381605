"""Small Office files, made in code."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

import xlsxwriter


def saved(document):
    document.save(out := io.BytesIO())
    return out.getvalue()


def workbook(write, **options):
    with xlsxwriter.Workbook(out := io.BytesIO(), {"in_memory": True, **options}) as book:
        write(book, book.add_worksheet("Costs"))
    return out.getvalue()


def zipped(parts):
    with ZipFile(out := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return out.getvalue()


def rewritten(data, *replacements, without=(), adding=()):
    """The file with these (old, new) bytes replaced in every part, and some parts removed or added."""
    archive = ZipFile(io.BytesIO(data))
    parts = {name: archive.read(name) for name in archive.namelist() if name not in without}
    for old, new in replacements:
        parts = {name: part.replace(old, new) for name, part in parts.items()}
    return zipped(parts | dict(adding))


def strict(data):
    """As "Strict Open XML" saves it, with other namespaces."""
    kinds = ("wordprocessingml", "spreadsheetml", "presentationml", "drawingml", "officeDocument")
    old, new = "http://schemas.openxmlformats.org/{}/2006/", "http://purl.oclc.org/ooxml/{}/"
    return rewritten(data, *((old.format(kind).encode(), new.format(kind).encode()) for kind in kinds))
