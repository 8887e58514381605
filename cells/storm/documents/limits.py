"""How large a document may be. Each refusal names the limit that was passed."""

from cells.kit.errors import Refusal

MAX_SOURCE_BYTES = 10 << 20
MAX_UNPACKED_BYTES = 50 << 20
MAX_TEXT_BYTES = 30 << 20
MAX_MEMORY_BYTES = 500 << 20
"""Of the process that reads one document."""


def refuse_too_large(size: int) -> None:
    if size > MAX_SOURCE_BYTES:
        raise Refusal(f"It's larger than the limit of {MAX_SOURCE_BYTES >> 20} MB a source.")


def refuse_too_much_text(size: int) -> None:
    if size > MAX_TEXT_BYTES:
        raise Refusal(
            f"Its text comes to more than the limit of {MAX_TEXT_BYTES >> 20} MB. Add a part of it."
        )
