"""The program that reads one document, of the kind that its argument names, from standard input.

It writes the text, a NUL, and then JSON: the title and the note, or the fault. Each kind is a module with a
function `read`, which yields the text block by block. Only the module that is needed is imported.
"""

import json
import sys
from importlib import import_module

from cells.kit.errors import Refusal
from cells.storm.documents.findings import Findings
from cells.storm.documents.limits import MAX_MEMORY_BYTES, refuse_too_much_text
from cells.storm.documents.plain_text import printable


def write_text(kind: str, data: bytes) -> Findings:
    findings, size = Findings(), 0
    for block in import_module(f"cells.storm.documents.{kind}").read(data, findings):
        if text := printable(block):
            size += sys.stdout.buffer.write(b"\n\n" * bool(size) + text.encode())
            refuse_too_much_text(size)
    if not size:
        raise Refusal(f"It has no text to be seen. {findings.note or 'Pictures are not read.'}")
    return findings


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    try:
        findings = write_text(sys.argv[1], sys.stdin.buffer.read())
        outcome = {"title": findings.title, "note": findings.note}
    except Refusal as refusal:
        outcome = {"fault": str(refusal)}
    except MemoryError:
        limit = f"the limit of {MAX_MEMORY_BYTES >> 20} MB of memory"
        outcome = {"fault": f"Reading it takes more than {limit}. Add a part of it."}
    sys.stdout.buffer.write(b"\0" + json.dumps(outcome).encode())


if __name__ == "__main__":
    main()
