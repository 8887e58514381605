"""Fits the weights that tell an action or a decision in minutes: python -m training.notes FOLDER

FOLDER holds `outside-notes.jsonl`, whose sources docs/developing/benchmarks.md credits. In our own examples,
`{a …}` marks an action, `{d …}` a decision, and a line of `====` parts one meeting from the next.
"""

import json
import re
import sys
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from cells.hyperactive.notes.finding.finder import read_statements
from cells.hyperactive.notes.finding.names import COMMON_WORDS
from cells.hyperactive.notes.finding.rating import WEIGHTS, Rater, features_of
from cells.hyperactive.notes.finding.statements import Mark
from training.corpus import EXAMPLES
from training.regression import fit_many_classes

Minutes = dict[str, Any]

PENALTY = 0.3
FEWEST_USES = 2
DOCS = Path(__file__).parents[1] / "docs"
ALSO_NAMES = """
    al amber art bill bob carol chuck dawn dean dev drew ed eve frank grace guy holly hunter iris ivy jack
    jan jay jo joy june lily mark max miles nick pat penny ray reed rich rob robin rose ruby sandy sue
    victor wade abalogun kvoss mbrandt nnamdi rquist
    """
_MARKED = re.compile(r"\{([ad]) ([^{}]*)\}")


def outside_minutes(folder: Path) -> list[Minutes]:
    return [json.loads(line) for line in (folder / "outside-notes.jsonl").read_bytes().splitlines()]


def own_minutes() -> Iterator[Minutes]:
    for path in sorted((EXAMPLES / "notes").glob("*.txt")):
        for marked in path.read_text(encoding="utf-8").split("\n====\n"):
            found = _MARKED.findall(marked)
            yield {
                "text": _MARKED.sub(r"\2", marked),
                "actions": [{"quote": quote} for kind, quote in found if kind == "a"],
                "decisions": [{"quote": quote} for kind, quote in found if kind == "d"],
                "unsure": [],
            }


def examples_in(minutes: Minutes) -> Iterator[tuple[dict[str, float], Mark]]:
    """The statements that the layout leaves open, except those that the labels call doubtful."""
    text, marks = minutes["text"], {"actions": Mark.ACTION, "decisions": Mark.DECISION, "unsure": None}
    spans = [
        (found.start(), found.end(), mark)
        for name, mark in marks.items()
        for label in minutes[name]
        for found in re.finditer(re.escape(label["quote"]), text)
    ]
    statements, _, people = read_statements(text)
    for each in statements:
        met = (mark for start, end, mark in spans if min(end, each.end) - max(start, each.start) > 5)
        if each.mark is None and (label := next(met, Mark.NONE)):
            yield features_of(each, people), label


def fit(minutes: Sequence[Minutes]) -> Rater:
    examples = [example for each in minutes for example in examples_in(each)]
    uses = Counter(name for features, _ in examples for name in features)
    names = sorted(name for name, count in uses.items() if count >= FEWEST_USES)
    rows = np.array([[features.get(name, 0) for name in names] for features, _ in examples], np.float32)
    model = fit_many_classes(rows, np.array([list(Mark).index(label) for _, label in examples]), PENALTY)
    table = np.column_stack([model.bias, model.weights]).astype(float)
    return Rater(dict(zip(["", *names], (table[1:] - table[0]).T.round(2).tolist(), strict=True)))


def common_words(folder: Path) -> list[str]:
    """Those that mostly stand in lower case, in our own texts and in other people's messages."""
    patterns = ("effort-*", "skills-*", "no-skill.txt", "channel-*", "notes/*", "slots/work.txt", "common-*")
    own = [*(path for each in patterns for path in EXAMPLES.glob(each)), *DOCS.rglob("*.md")]
    texts = [path.read_text(encoding="utf-8") for path in own]
    for name in ("outside-effort.jsonl", "outside-promises.jsonl", "outside-intents.jsonl"):
        texts += [json.loads(line)["text"] for line in (folder / name).read_bytes().splitlines()]
    whole = "\n".join(texts)
    lower = Counter(re.findall(r"(?<![\w@/.'<\[\\-])[a-z]{2,}(?![\w'>])", whole))
    capital = Counter(word.lower() for word in re.findall(r"(?<=[a-z,] )[A-Z][a-z]+\b", whole))
    first_names = (EXAMPLES / "slots/people.txt").read_text(encoding="utf-8").partition("\n\n")[0]
    names = {*first_names.lower().split(), *ALSO_NAMES.split()} - {"will"}
    return sorted(word for word, count in lower.items() if count > capital[word] and word not in names)


if __name__ == "__main__":
    COMMON_WORDS.write_text(textwrap.fill(" ".join(common_words(Path(sys.argv[1]))), 110) + "\n", "utf-8")
    rater = fit([*own_minutes(), *outside_minutes(Path(sys.argv[1]))])
    WEIGHTS.write_text(json.dumps(rater.weights, separators=(",", ":")) + "\n", encoding="utf-8")
