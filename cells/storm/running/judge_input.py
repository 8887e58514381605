"""The reports as the judge gets them: blinded, shuffled, and fitted to its context in the open."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256

from cells.kit.chat_models.tokens import count_tokens
from cells.kit.errors import Refusal
from cells.storm.panels.record import PanelRecord, author_of, citations_of
from cells.storm.quotations.marks import SENTENCE, without_marks
from cells.storm.running.anonymising import Anonymiser
from cells.storm.running.prompts import Prompt
from cells.storm.verdicts.verdict import Author
from storage.tables.storm import PanelCallData, PanelData, Step

FRAME_TOKENS = 50
"""A paper's number, tags and notes."""
SMALLEST_SHARE = 40
LEFT_OUT = "\n[…]\n"
OWN_TAG = re.compile(r"<(?=\s*/?\s*(?:report|rebuttal)\b)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Bundle:
    text: str
    condensed: int
    shortened: int


def prompt_tokens(prompt: Prompt) -> int:
    return count_tokens(prompt.instructions) + count_tokens(prompt.text)


def room_for_reports(model_room: int | None, panel: PanelData, frame: Prompt) -> int | None:
    """What the judge's context leaves beside the rest of the prompt; None if no limit is known."""
    limits = [limit for limit in (model_room, panel.judge_room) if limit]
    return min(limits) - prompt_tokens(frame) if limits else None


def summary_key(paper: PanelCallData) -> str:
    return f"{Step.SUMMARY}/{paper.key}"


class JudgeInput:
    """The finished reports and rebuttals of a panel. A model that is their `ranker` gets none of its own."""

    def __init__(self, record: PanelRecord, ranker: str | None = None) -> None:
        panel = record.panel
        subject = "\n".join([panel.question, *(seat.line for seat in record.seats)])
        self._anonymiser = Anonymiser([*panel.lineup, panel.judge], subject)
        self._summaries: Mapping[str, PanelCallData] = {
            call.key: call for call in record.finished(Step.SUMMARY)
        }
        self.calls: Sequence[PanelCallData] = sorted(
            (call for call in record.finished(Step.REPORT, Step.REBUTTAL) if call.model != ranker),
            key=lambda call: (
                call.step == Step.REBUTTAL,
                sha256(f"{panel.shuffle_seed}{ranker or ''}{call.key}".encode()).digest(),
            ),
        )

    @property
    def authors(self) -> list[Author]:
        """The seat and model of each report, in the order of the numbers that the judge sees."""
        return [author_of(call) for call in self.calls if call.step == Step.REPORT]

    def share(self, room: int | None) -> int | None:
        """The most tokens that one paper may take, the short ones going whole. None if all fit."""
        if room is None:
            return None
        sizes = sorted(count_tokens(_with_sentences(call)) for call in self.calls)
        room -= FRAME_TOKENS * len(sizes)
        for done, size in enumerate(sizes):
            share = room // (len(sizes) - done)
            if size > share:
                if share < SMALLEST_SHARE:
                    raise Refusal(
                        f"The judge’s context is too small for {len(sizes)} reports, even as summaries."
                    )
                return share
            room -= size
        return None

    def over(self, share: int | None) -> list[PanelCallData]:
        return [call for call in self.calls if share and count_tokens(_with_sentences(call)) > share]

    def bundle(self, room: int | None) -> Bundle:
        """A paper that is over its share goes as its summary, if it has one, and else without its middle."""
        share = self.share(room)
        too_long = {call.key for call in self.over(share)}
        parts, condensed, shortened = [], 0, 0
        for number, call in enumerate(self.calls, 1):
            text, notes = _with_sentences(call), ["cut off before its end"] if call.cut_off else []
            if call.key in too_long and (summary := self._summaries.get(summary_key(call))):
                text, condensed = _with_sentences(summary), condensed + 1
                notes.append("a summary")
            if share and count_tokens(text) > share:
                text, shortened = _without_middle(text, share), shortened + 1
                notes.append("its middle left out")
            note = f' note="{", ".join(notes)}"' if notes else ""
            body = OWN_TAG.sub("‹", self._anonymiser.cover(text))
            label = f"Report {number}\n" if call.step == Step.REPORT else ""
            parts.append(f'{label}<{call.step} seat="{call.seat}"{note}>\n{body}\n</{call.step}>')
        return Bundle("\n\n".join(parts), condensed, shortened)


def _with_sentences(paper: PanelCallData) -> str:
    excerpts = [each for each in citations_of(paper) if each.is_excerpt]
    sentences = (SENTENCE.format(each.passage, without_marks(each.sentence)) for each in excerpts)
    return "\n".join([paper.text, *dict.fromkeys(sentences)])


def _without_middle(text: str, tokens: int) -> str:
    kept = len(text) * tokens // count_tokens(text) - len(LEFT_OUT)
    return text[: kept * 2 // 3] + LEFT_OUT + text[-(kept // 3) :]
