"""One tagged clause: how sure its reading is, and its spans as values."""

from dataclasses import dataclass, field
from datetime import timedelta
from itertools import pairwise

from cells.hyperactive.language.words import as_title, words_of
from cells.hyperactive.when import Period, UnreadableWhen, When, WhenReader
from cells.hyperactive.when.spans import read_period, read_span, within
from cells.hyperactive.when.warning import is_warning
from cells.kit.embedded.tagger import Clause, Span

# `python -m tests.benchmarks.intent` prints what these let through.
SURE_OF_ACTION = 0.8
SURE_OF_WORD = 0.5
LIKELY = 0.4

PROMISES = frozenset({"promise", "promise_stated"})
QUESTIONS = frozenset({"list", "search", "show", "between", "decisions", "due"})
_ALIKE = (
    PROMISES,
    QUESTIONS,
    frozenset({"snooze", "reschedule"}),
    frozenset({"pause", "away"}),
    frozenset({"accept", "answer"}),
)
"""Little is lost if one of these is taken for another, so their chances add up."""
_CHECKED = frozenset({"item", "goal", "person", "channel", "time", "repeat", "warning"})
"""A span of these must fit something that exists, or the time grammar, so a wrong one is found out."""


def alike(action: str) -> frozenset[str]:
    return next((actions for actions in _ALIKE if action in actions), frozenset({action}))


@dataclass
class ReadClause:
    """It notes which spans were taken, so that no word is dropped in silence."""

    message: str
    tagged: Clause
    reader: WhenReader
    action: str
    is_cut_surely: bool = True
    shared_time: When | None = None
    """One that the message gives for all of its tasks."""
    when_read: tuple[When | None, str] | None = None
    taken: set[str] = field(default_factory=set)

    @property
    def text(self) -> str:
        return self.message[self.tagged.start : self.tagged.end]

    @property
    def chance(self) -> float:
        return sum(self.tagged.actions.get(action, 0.0) for action in alike(self.action))

    @property
    def is_sure(self) -> bool:
        chances = [span.confidence for span in self.tagged.spans if span.label not in _CHECKED]
        chances.append(self.tagged.filler_confidence)
        is_whole = self.is_cut_surely and not self.has("unread")
        return is_whole and self.chance >= SURE_OF_ACTION and min(chances) >= SURE_OF_WORD

    @property
    def left_out(self) -> list[str]:
        return [span.text for span in self.tagged.spans if span.label not in self.taken]

    def spans(self, *labels: str) -> list[Span]:
        return [span for span in self.tagged.spans if span.label in labels]

    def has(self, *labels: str) -> bool:
        return bool(self.spans(*labels))

    def take(self, *labels: str) -> list[str]:
        self.taken.update(labels)
        return [span.text for span in self.spans(*labels)]

    def words(self, label: str) -> str:
        """Its pieces joined, with whatever stands between them unless that is another span."""
        pieces, spans = self.take(label)[:1], self.spans(label)
        for before, span in pairwise(spans):
            is_parted = any(before.end <= other.start < span.start for other in self.tagged.spans)
            pieces.append(f" {span.text}" if is_parted else self.message[before.end : span.end])
        return " ".join("".join(pieces).split())

    @property
    def title(self) -> str:
        return as_title(self.words("title"))

    def without(self, *labels: str) -> str:
        """The clause's text, less those spans."""
        edges = [edge for span in self.spans(*labels) for edge in (span.start, span.end)]
        edges = [self.tagged.start, *edges, self.tagged.end]
        kept = (self.message[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
        return " ".join(" ".join(kept).split()).replace(" ,", ",")

    def says(self, *words: str) -> bool:
        """Whether one of these stands outside the spans."""
        return not set(words).isdisjoint(words_of(self.without(*(span.label for span in self.tagged.spans))))

    def words_before(self, label: str) -> list[str]:
        spans = self.spans(label)
        return words_of(self.message[self.tagged.start : spans[0].start]) if spans else []

    def when(self) -> When | None:
        """Its time and its repeat, read whole. Raises UnreadableWhen."""
        self.take("time", "repeat")
        when, problem = self.when_read or self.read_time()
        if problem:
            raise UnreadableWhen(problem)
        return when

    def read_time(self) -> tuple[When | None, str]:
        """The time, or why it can't be read. It is kept, so that one read on a thread serves the loop."""
        said = " ".join(span.text for span in self.spans("time", "repeat") if not self._is_warning(span))
        try:
            own = read_span(self.reader, said, repeats=self.has("repeat")) if said else None
            self.when_read = within(own, self.shared_time, self.reader), ""
        except UnreadableWhen as problem:
            self.when_read = None, str(problem)
        return self.when_read

    def when_or_problem(self) -> tuple[When | None, str]:
        try:
            return self.when(), ""
        except UnreadableWhen as problem:
            return None, str(problem)

    @property
    def warnings(self) -> list[str]:
        return [span.text for span in self.tagged.spans if self._is_warning(span)]

    def warning(self) -> timedelta | None:
        """Raises UnreadableWhen."""
        self.take("warning")
        return self.reader.warning(" ".join(self.warnings)) if self.warnings else None

    def days(self, label: str = "time") -> Period | None:
        """Raises UnreadableWhen."""
        pieces = self.take(label)
        return read_period(self.reader, " and ".join(pieces)) if pieces else None

    def _is_warning(self, span: Span) -> bool:
        """ "An hour before" is sometimes tagged as a time."""
        return span.label == "warning" or (
            span.label == "time" and self.action != "reschedule" and is_warning(span.text)
        )
