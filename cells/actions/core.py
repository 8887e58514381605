"""The cells and what they share, each built once. Nothing here knows Slack."""

from dataclasses import dataclass

from cells.hyperactive.service import Hyperactive


@dataclass(frozen=True, slots=True)
class Core:
    hyperactive: Hyperactive
