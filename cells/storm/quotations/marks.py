"""The marks that the check adds to a report. Their brackets appear in no other text that it returns."""

import re

VERIFIED = "⟦verified⟧"
UNSUPPORTED = "⟦unsupported: {}⟧"
SENTENCE = "⟦whole sentence in passage {}: {}⟧"

_INVISIBLE = re.compile("[\u200b\u2060-\u2064\u202a-\u202e\u2066-\u2069\ufeff\U000e0000-\U000e007f]")
_MARK = re.compile(
    r" ?(?:[⟦〚]\s*(?:verified|unsupported)[^⟦〚⟧〛\n]{0,80}[⟧〛]"
    r"|[\[(【]{1,2}[ ✓✔✅☑\ufe0f]{0,4}verified[ ✓✔✅☑\ufe0f]{0,4}[\])】]{1,2})",
    re.I,
)
_PASSAGE_NUMBER = re.compile(r"(?: ?\[\d+\])+(?=[.,;:]? ?⟦)")
_UNSUPPORTED = re.compile("⟦(unsupported: [^⟧]*)⟧")
_PLAIN_BRACKETS = str.maketrans("⟦〚⟧〛", "[[]]")


def without_marks(text: str) -> str:
    """The text with every mark, and every near copy of one, taken out."""
    text = _MARK.sub("", _INVISIBLE.sub("", text)).translate(_PLAIN_BRACKETS)
    return _MARK.sub("", text)  # taking one out may have joined the halves of another


def in_plain_words(checked: str) -> str:
    """For use away from the panel: no marks or passage numbers, but a failed check is still told."""
    return without_marks(_UNSUPPORTED.sub(r"(\1)", _PASSAGE_NUMBER.sub("", checked)))
