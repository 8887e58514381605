"""A strict local stand-in for Slack, which the demo, the tests and the benchmarks all run against."""

from bot.sandbox.directory import SandboxPerson
from bot.sandbox.faults import Fault
from bot.sandbox.server import Sandbox

__all__ = ["Fault", "Sandbox", "SandboxPerson"]
