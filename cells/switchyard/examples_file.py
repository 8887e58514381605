"""Reads a skill's examples.txt: one task a line."""

import re
from pathlib import Path

from cells.kit.errors import Refusal
from cells.switchyard.skill_file import text_of

EXAMPLES_FILE = "examples.txt"
MAX_EXAMPLES = 200

COMMENT = re.compile(r"#+(\s|$)")
LIST_MARK = re.compile(r"^([-*•–]|\d{1,3}[.)])\s+")
QUOTED = re.compile(r'^["“](.*)["”],?$')


def read_examples_file(path: Path) -> tuple[str, ...]:
    """Each task once, without the marks of a list. Raises Refusal with what is wrong with the file."""
    lines = (" ".join(line.split()) for line in text_of(path, EXAMPLES_FILE).splitlines())
    tasks = (QUOTED.sub(r"\1", LIST_MARK.sub("", line)) for line in lines if not COMMENT.match(line))
    examples = tuple(dict.fromkeys(task for task in tasks if re.search(r"\w", task)))
    if len(examples) > MAX_EXAMPLES:
        raise Refusal(f"{EXAMPLES_FILE} holds {len(examples):,} tasks; the limit is {MAX_EXAMPLES}.")
    return examples
