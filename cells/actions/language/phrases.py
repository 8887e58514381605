"""The replies that are always the same words."""

from enum import StrEnum


class Phrase(StrEnum):
    GREETING = "greeting"
    THANKS = "thanks"
    HELP = "help"
    CHAT = "chat"
    """Only a chat model could answer."""
    FOREIGN = "foreign"
    TOO_LONG = "too long"
    NO_READER = "no reader"

    @property
    def is_a_failure(self) -> bool:
        return self not in (Phrase.GREETING, Phrase.THANKS, Phrase.HELP)
