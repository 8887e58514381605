"""Whether a Slack status says that its owner is away."""

import re
from contextlib import suppress
from datetime import date

from cells.hyperactive.when import UnreadableWhen
from cells.hyperactive.when.reading import find_period

_AWAY = re.compile(
    r"\b(?:vacation(?:ing)?|holidays?|sick(?! of)|ill|unwell|ooo|pto|out of (?:the )?office|(?:day|time) off"
    r"|(?:on|annual|parental|maternity|paternity|medical|family) leave|sabbatical)\b",
    re.I,
)
_NOT_NOW = re.compile(
    r"\b(?:back from|upcoming|soon|before|after|need|planning|party|happy|not|no|catching up)\b", re.I
)
_AWAY_EMOJI = (":palm_tree:", ":face_with_thermometer:")


def says_away(text: str, emoji: str, today: date) -> bool:
    """Slack's own "Vacationing" and "Out sick" do. "OOO next week" is only a notice."""
    if not text.strip():
        return emoji in _AWAY_EMOJI
    if not _AWAY.search(text) or _NOT_NOW.search(text):
        return False
    with suppress(UnreadableWhen):
        if found := find_period(text, today):
            return today in found[0]
    return True
