import re
from importlib import import_module

from tests.docs.reference import DOCS

PAGE = (DOCS / "architecture.md").read_text(encoding="utf-8")
EXAMPLES = (DOCS / "developing" / "extending.md").read_text(encoding="utf-8")


def test_every_file_that_it_names_exists():
    paths = set(
        re.findall(r"`((?:bot|cells|storage|tests|training|\.ci)/[^`\s]*|\w+\.yml)`", PAGE + EXAMPLES)
    )
    real = {path for path in paths if not re.search("tally|FEATURE|CELL", path)}
    assert len(real) > 40
    assert sorted(path for path in real if not (DOCS.parent / path).exists()) == []


def test_every_name_that_it_calls_public_can_be_imported():
    rows = re.findall(r"^\| `(\w+\.[\w.]+)` \| (.+) \|$", PAGE, re.MULTILINE)
    rows += re.findall(r"^ +from ((?:bot|cells|storage)\.[\w.]+) import (.+)$", EXAMPLES, re.MULTILINE)
    names = [(module, name) for module, listed in rows for name in re.findall(r"\w+", listed)]
    names = [each for each in names if "tally" not in str(each)]
    assert len(names) >= 25
    assert [each for each in names if not hasattr(import_module(each[0]), each[1])] == []
