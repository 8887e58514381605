"""Actions and decisions found in real minutes, each project by weights that were fitted without it.

python -m tests.benchmarks.notes FOLDER, where FOLDER holds `outside-notes.jsonl`.
"""

import re
import sys
from collections import Counter
from pathlib import Path

from cells.hyperactive.notes.finding.finder import find_in
from cells.hyperactive.notes.finding.found import Found
from cells.hyperactive.notes.finding.statements import Mark
from training.notes import fit, outside_minutes, own_minutes

KEYWORDS = re.compile(r"^.*(?:\b(?:ACTION|AI|TODO)\b|\[ \]|\b[A-Z]\w+ (?:to|will) ).*$", re.M)


def by_keywords(text):
    return [Found(Mark.ACTION, *line.span(), line[0]) for line in KEYWORDS.finditer(text)]


def meets(text, label, found):
    """They share a third of the longer of the two."""
    spans = (each.span() for each in re.finditer(re.escape(label["quote"]), text))
    size = found.end - found.start
    return any(min(b, found.end) - max(a, found.start) >= max(b - a, size) / 3 for a, b in spans)


def is_same_owner(label, found):
    one, other = (
        "".join(re.findall(r"[^\W_]", name.lower())) for name in (label["owner"] or "", found.owner)
    )
    return one == other or bool(one and other and (one in other or other in one))


def count(minutes, found):
    counts, text = Counter(), minutes["text"]
    for kind in (Mark.ACTION, Mark.DECISION):
        left = list(minutes[f"{kind}s"])
        counts[kind, "labelled"] += len(left)
        for each in (each for each in found if each.kind is kind):
            if label := next((label for label in left if meets(text, label, each)), None):
                left.remove(label)
                counts[kind, "right"] += 1
                counts["owners"] += kind is Mark.ACTION and is_same_owner(label, each)
            elif not any(meets(text, label, each) for label in minutes["unsure"]):
                counts[kind, "wrong"] += 1
    return counts


def shown(counts):
    kinds = (
        f"{kind}s: {counts[kind, 'right']} of {counts[kind, 'labelled']} found, {counts[kind, 'wrong']} wrong"
        for kind in (Mark.ACTION, Mark.DECISION)
    )
    return f"{'; '.join(kinds)}; {counts['owners']} owners right"


def main(folder):
    outside, total = outside_minutes(folder), Counter()
    for project in sorted({each["repo"] for each in outside}):
        rater = fit([*own_minutes(), *(each for each in outside if each["repo"] != project)])
        held = [each for each in outside if each["repo"] == project]
        counts = sum((count(each, find_in(each["text"], rater)) for each in held), Counter())
        total += counts
        print(f"{project}: {shown(counts)}")
    print(f"All: {shown(total)}")
    print(f"Keywords: {shown(sum((count(each, by_keywords(each['text'])) for each in outside), Counter()))}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
