"""A vector as it is stored. Rounding it to bytes moves a likeness by about a thousandth."""

from base64 import b64decode, b64encode

import numpy as np

from cells.kit.embedded.encoder import DIMENSIONS, Floats

SCALE = 400
"""This encoder's unit vectors seldom pass 0.3 in any dimension."""


def packed(vector: Floats) -> str:
    return b64encode(np.clip(np.rint(vector * SCALE), -127, 127).astype(np.int8).tobytes()).decode()


def unpacked(text: str | None) -> Floats | None:
    """None if there is none, or an edited export has spoiled it."""
    try:
        return (np.frombuffer(b64decode(text or ""), np.int8).reshape(DIMENSIONS) / SCALE).astype(np.float32)
    except ValueError:
        return None
