import pytest

from cells.storm.documents.reading import Document, read_document


@pytest.fixture
def seen():
    """A file's text, and the note on what was left out of it."""

    async def seen(data, name="download"):
        document = await read_document(Document(name, data.encode() if isinstance(data, str) else data))
        return document.text, document.note

    return seen
