"""A decision's reasons are stored as one text. Each part but the why is a line with its own label."""

import re
from dataclasses import dataclass

DISSENT = "Dissent: "
WOULD_CHANGE = "What would change it: "
PANEL = re.compile(r"Panel #\d+: ")


@dataclass(frozen=True, slots=True)
class Reasons:
    why: str
    dissent: str = ""
    would_change: str = ""
    """A fact that the revisit asks about."""
    panel: str = ""
    """The whole line that names the panel behind the decision."""

    @classmethod
    def read(cls, text: str) -> "Reasons":
        why, dissent = why_and_dissent(text)
        lines = why.splitlines()
        fact = next((line for line in lines if line.startswith(WOULD_CHANGE)), None)
        panel = next(filter(PANEL.match, lines), None)
        rest = "\n".join(line for line in lines if line not in (fact, panel))
        return cls(rest, dissent, (fact or "").removeprefix(WOULD_CHANGE), panel or "")

    @property
    def text(self) -> str:
        fact = self.would_change and WOULD_CHANGE + self.would_change
        return "\n".join(filter(None, [with_dissent(self.why, self.dissent), fact, self.panel]))


def with_dissent(why: str, dissent: str) -> str:
    return "\n".join(filter(None, [why, dissent and DISSENT + " ".join(dissent.split())]))


def why_and_dissent(reasons: str) -> tuple[str, str]:
    lines = reasons.splitlines()
    return (
        "\n".join(line for line in lines if not line.startswith(DISSENT)),
        "\n".join(line.removeprefix(DISSENT) for line in lines if line.startswith(DISSENT)),
    )
