"""What a probe reads and writes: a case, which is one JSON object."""

from collections.abc import Awaitable, Callable, Mapping
from typing import TypeAlias

from cells.kit.errors import Refusal, refuse_if_longer

Case: TypeAlias = Mapping[str, object]
Probe: TypeAlias = Callable[[Case], Awaitable[Case]]


def required_text(case: Case, longest: int) -> str:
    text = case.get("text")
    if not isinstance(text, str) or not text.strip():
        raise Refusal("“text” must be a string with something in it.")
    refuse_if_longer(text, longest, "“text”")
    return text
