"""The fine-tuned encoder that cuts a message into clauses, names each one's action and tags its spans."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from cells.kit.embedded.encoder import END, START, Floats, open_session
from cells.kit.embedded.linear import WEIGHTS, softmax
from cells.kit.embedded.words import Vocabulary, Word, split_words

SHIPPED = WEIGHTS / "tagger"
NETWORK, TOKENIZER, LABELS = "network.onnx", "tokenizer.json", "labels.json"
MESSAGE_TOKENS = 128


@dataclass(frozen=True)
class Span:
    label: str
    start: int
    end: int
    text: str
    confidence: float
    """The chance, for the least sure of its words, that the word has this label."""


@dataclass(frozen=True)
class Clause:
    """One wish. A message's clauses follow each other, and together hold all of the words that were read."""

    start: int
    end: int
    actions: dict[str, float]
    """The chance of every action, likeliest first."""
    spans: tuple[Span, ...]
    filler_confidence: float
    """The chance, for the least sure word outside the spans, that it belongs in none."""

    @property
    def action(self) -> str:
        return next(iter(self.actions))

    @property
    def confidence(self) -> float:
        return self.actions[self.action]

    def texts(self, label: str) -> list[str]:
        return [span.text for span in self.spans if span.label == label]


@dataclass(frozen=True)
class Tagged:
    clauses: tuple[Clause, ...]
    """Never empty."""
    clause_confidence: float
    """The chance, for the least sure word, that a clause was rightly started or not started there."""
    is_too_long: bool
    """Only the start of the message was read."""


class Tagger:
    """Blocking, and safe to share between threads."""

    def __init__(self, folder: Path = SHIPPED, threads: int = 1) -> None:
        names = json.loads((folder / LABELS).read_bytes())
        self.actions: list[str] = names["actions"]
        self.labels: list[str] = names["spans"]
        self._vocabulary = Vocabulary(folder / TOKENIZER)
        self._session = open_session(folder / NETWORK, threads)

    def read(self, text: str) -> Tagged:
        words = split_words(text)
        ids, firsts = encode(words, self._vocabulary)
        is_too_long, words = len(firsts) < len(words), words[: len(firsts)]
        actions, tags, starts = (rows[0] for rows in self._session.run(None, {"ids": np.array([ids])}))
        if not words:
            return Tagged((Clause(0, 0, self._ranked(actions), (), 1.0),), 1.0, is_too_long)
        tags, starts = softmax(tags[firsts]), softmax(starts[firsts[1:]])
        edges = [0, *(np.flatnonzero(starts.argmax(axis=1)) + 1).tolist(), len(words)]
        token_edges = [0, *(firsts[edge] for edge in edges[1:-1]), len(ids)]
        clauses = tuple(
            self._clause(text, words[first:end], actions[slice(*tokens)], tags[first:end])
            for (first, end), tokens in zip(pairwise(edges), pairwise(token_edges), strict=True)
        )
        return Tagged(clauses, float(starts.max(axis=1).min(initial=1)), is_too_long)

    def _ranked(self, scores: Floats) -> dict[str, float]:
        chances = softmax(scores.mean(axis=0)).tolist()
        return dict(sorted(zip(self.actions, chances, strict=True), key=lambda pair: -pair[1]))

    def _clause(self, text: str, words: Sequence[Word], actions: Floats, tags: Floats) -> Clause:
        path = _likeliest_tags(tags)
        spans = []
        for first, end in pairwise([*(n for n, tag in enumerate(path) if tag % 2 or not tag), len(path)]):
            if tag := path[first]:
                start, stop = words[first].start, words[end - 1].end
                confidence = float(tags[first:end, tag : tag + 2].sum(axis=1).min())
                spans.append(Span(self.labels[tag // 2], start, stop, text[start:stop], confidence))
        filler = float(tags[np.equal(path, 0), 0].min(initial=1))
        return Clause(words[0].start, words[-1].end, self._ranked(actions), tuple(spans), filler)


def encode(words: Sequence[Word], vocabulary: Vocabulary) -> tuple[list[int], list[int]]:
    """The tokens of as many words as fit, and where each word's first token stands."""
    ids, firsts = [START], []
    for word in words:
        tokens = vocabulary.tokens(word.spelling)
        if len(ids) + len(tokens) > MESSAGE_TOKENS:
            break
        firsts.append(len(ids))
        ids += tokens
    return [*ids, END], firsts


def _likeliest_tags(chances: Floats) -> list[int]:
    """Viterbi's path. Tag 0 is no span; 2n + 1 begins label n, and 2n + 2 can only continue it."""
    scores = np.log(np.maximum(chances, 1e-12))
    scores[0, 2::2] = -np.inf
    for before, now in pairwise(scores):
        reached = np.full_like(now, before.max())
        reached[2::2] = np.maximum(before[1::2], before[2::2])
        now += reached
    path = [int(scores[-1].argmax())]
    for before in scores[-2::-1]:
        tag = path[-1]
        is_continued = tag > 0 and tag % 2 == 0
        path.append(tag - int(before[tag - 1] > before[tag]) if is_continued else int(before.argmax()))
    return path[::-1]
