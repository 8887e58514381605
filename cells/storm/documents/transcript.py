"""A VTT or SRT transcript, with its cues joined into each speaker's turns."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from unicodedata import normalize

from webvtt import WebVTT

from cells.storm.documents.findings import Findings

_VOICE = re.compile(r"<v(?:\.\S*)?\s+([^>]*)>")
_TAG = re.compile(r"</?[\w:.]+(?:\s[^<>]*)?>|\{\\[^}]*\}")
_NAME = r"[^\W\d_][\w.'’@/-]*,?(?: [^\sa-z:][^\s:]*| (?:de|van|von|der|da|di|la)){0,4}"
_LABEL = re.compile(rf"(?:(?P<dash>-|>>) *(?!\d))?(?:(?P<name>{_NAME}): +)?")


@dataclass(slots=True)
class _Turn:
    speaker: str
    lines: list[str]

    @property
    def is_unfinished(self) -> bool:
        return not self.lines[-1].rstrip("\"”'’)").endswith((".", "!", "?", "。", "！", "？"))


def read(data: bytes, _: Findings) -> Iterator[str]:
    turns: list[_Turn] = []
    latest: _Turn | None = None
    for speaker, starts_turn, line in _lines(normalize("NFC", data.decode()).strip()):
        if latest is None or starts_turn or speaker not in ("", latest.speaker):
            # A sentence that somebody else broke into still belongs together.
            own = (turn for turn in turns[-2:] if speaker and turn.speaker == speaker and turn.is_unfinished)
            latest = next(own, None) if line[0].islower() else None
        if latest is None:
            turns.append(latest := _Turn(speaker, []))
        if latest.lines[-1:] != [line]:  # Rolling captions repeat the line before.
            latest.lines.append(line)
    for turn in turns:
        yield ": ".join(filter(None, [turn.speaker, " ".join(turn.lines)]))


def _lines(text: str) -> Iterator[tuple[str, bool, str]]:
    """Each line's speaker if it names one, whether a dash starts a new turn, and its words."""
    lines = [line if line.isspace() else line.rstrip() for line in text.splitlines()]
    for cue in WebVTT.from_buffer(lines, "vtt" if text.startswith("WEBVTT") else "srt").captions:
        for line in _VOICE.sub(r"\n\g<0>", cue.raw_text).splitlines():
            words = " ".join(html.unescape(_TAG.sub("", line)).split())
            if voice := _VOICE.match(line):
                speaker, starts_turn = html.unescape(voice[1].strip()), False
            else:
                label = _LABEL.match(words)
                assert label is not None
                is_name = label["name"] and not label["name"][0].islower()
                speaker = label["name"] if is_name else ""
                starts_turn = bool(label["dash"]) and not is_name
                words = words[label.end() :] if is_name else words.removeprefix(label["dash"] or "").lstrip()
            if words:
                yield speaker, starts_turn, words
