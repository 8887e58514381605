"""What a reader learns of a document beside its text."""

from collections import Counter
from dataclasses import dataclass, field

STRUCK = "struck text"
HIDDEN = "hidden text"


@dataclass(slots=True)
class Findings:
    title: str = ""
    _left_out: Counter[str] = field(default_factory=Counter)

    def leave_out(self, what: str) -> None:
        self._left_out[what] += 0

    def count_left_out(self, noun: str, count: int = 1) -> None:
        if count:
            self._left_out[noun] += count

    @property
    def note(self) -> str:
        """Such as "Left out: struck text, 2 hidden slides."."""
        parts = [
            f"{count:,} {what}{'s' * (count > 1)}" if count else what
            for what, count in sorted(self._left_out.items(), key=lambda each: bool(each[1]))
        ]
        return f"Left out: {', '.join(parts)}." if parts else ""
