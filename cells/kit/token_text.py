"""What an agent's token looks like, so that one which is pasted somewhere can be taken out."""

import re

PREFIX = "cbt_"
SHAPE = rf"{PREFIX}[0-9a-f]{{32,}}"


def without_tokens(text: str) -> str:
    return re.sub(SHAPE, f"{PREFIX}…", text)
