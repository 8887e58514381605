"""The embedded judge: a small encoder in the process, with no key and no text leaving the machine."""

from cells.kit.embedded.examples import NO_SKILL, ExampleTasks
from cells.kit.embedded.routing import ROUTE_THRESHOLDS, RouteThresholds, SkillScores
from cells.kit.embedded.service import Embedded, EmbeddedUnavailable
from cells.kit.embedded.settings import EmbeddedSettings

__all__ = [
    "NO_SKILL",
    "ROUTE_THRESHOLDS",
    "Embedded",
    "EmbeddedSettings",
    "EmbeddedUnavailable",
    "ExampleTasks",
    "RouteThresholds",
    "SkillScores",
]
