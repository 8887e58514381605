"""Prints how the tagger reads messages, marked as its examples are: python -m training.tagger.show TEXT..."""

import argparse
import sys
from pathlib import Path

from cells.kit.embedded.tagger import SHIPPED, Tagged, Tagger


def marked(text: str, tagged: Tagged) -> str:
    parts = []
    for clause in tagged.clauses:
        parts.append(f" <{clause.action} {clause.confidence:.2f}> ")
        at = clause.start
        for span in clause.spans:
            parts += [text[at : span.start], f"[{span.label} {span.text}]"]
            at = span.end
        parts.append(text[at : clause.end])
    return "".join(parts).strip()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="*", help="with none, the lines of standard input")
    parser.add_argument("--model", type=Path, default=SHIPPED)
    options = parser.parse_args()
    tagger = Tagger(options.model)
    for line in options.texts or sys.stdin.read().splitlines():
        print(marked(line, tagger.read(line)))
