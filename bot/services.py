"""What every feature is built from."""

from dataclasses import dataclass, field

from bot.background import Background
from bot.metrics import Metrics
from bot.polling import Polling
from bot.settings import Settings
from bot.slack.api import Slack
from bot.slack.commands import CommandTable
from bot.slack.directory import Directory
from bot.slack.letters import LetterKinds
from cells.actions.core import Core
from cells.kit.chat_models import ChatModels
from cells.kit.clock import Clock
from cells.kit.embedded import Embedded
from storage.database import Database


@dataclass(frozen=True, slots=True)
class Services:
    settings: Settings
    clock: Clock
    database: Database
    slack: Slack
    directory: Directory
    letters: LetterKinds
    background: Background
    polling: Polling
    metrics: Metrics
    models: ChatModels
    embedded: Embedded
    core: Core
    """What actions are called with."""
    commands: dict[str, CommandTable] = field(default_factory=dict)
    """The slash commands that features have installed, by name."""
