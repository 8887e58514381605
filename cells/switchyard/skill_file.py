"""Reads one SKILL.md in the Agent Skills format."""

import re
import textwrap
from pathlib import Path
from typing import NamedTuple

import yaml

from cells.kit.errors import Refusal, refuse_if_longer

MAX_NAME = 64
MAX_DESCRIPTION = 1024
"""The format's limit. Widely used skills pass it, so a description is kept up to MAX_KEPT_DESCRIPTION."""
MAX_KEPT_DESCRIPTION = 4096
MAX_FILE_BYTES = 200_000

FRONT_MATTER = re.compile(r"\A\s*^---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$(.*)", re.DOTALL | re.MULTILINE)
# A value runs on to the next key or comment, whether or not its further lines were indented.
ENTRY = re.compile(r"""^["']?([\w-]+)["']?[ \t]*:(.*(?:\n(?!#|["']?[\w-]+["']?[ \t]*:).*)*)""", re.MULTILINE)
YAML_SYNTAX = re.compile(r"""["'|>{]|\[(?![^\]]*\]\s*\w)""")


class SkillFile(NamedTuple):
    name: str
    description: str
    prose: str


def read_skill_file(path: Path) -> SkillFile:
    """Raises Refusal with what is wrong with it."""
    parts = FRONT_MATTER.match(text_of(path, "SKILL.md"))
    if parts is None:
        raise Refusal("SKILL.md must open with front matter between two --- lines.")
    # Each key is read alone: other tools' keys often hold things that are not valid YAML.
    entries = {key.lower(): value for key, value in ENTRY.findall(textwrap.dedent(parts[1]))}
    name = _scalar("name", re.sub(r"\s#.*", "", entries.get("name", "")), MAX_NAME)
    description = _scalar("description", entries.get("description", ""), MAX_KEPT_DESCRIPTION)
    return SkillFile(name, description, parts[2].strip())


def text_of(path: Path, name: str) -> str:
    try:
        if (size := path.stat().st_size) > MAX_FILE_BYTES:
            raise Refusal(f"{name} is {size:,} bytes long; the limit is {MAX_FILE_BYTES:,}.")
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(f"{name} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise Refusal(f"{name} can't be read: {error.strerror}.") from None
    if "\0" in text:
        raise Refusal(f"{name} holds NUL bytes. Save it as UTF-8.")
    return text


def _scalar(key: str, source: str, limit: int) -> str:
    """Unquoted text is taken as written: YAML would refuse "Use when: …" and cut "post in #general" short."""
    value: object = source
    if YAML_SYNTAX.match(source.lstrip()):
        try:
            value = yaml.load(f"{key}: {source}", yaml.BaseLoader)[key]
        except (yaml.YAMLError, RecursionError):
            raise Refusal(f"Its {key} is not valid YAML. Check its quotes and brackets.") from None
    if not isinstance(value, str):
        raise Refusal(f"Its {key} must be text, not a list or a table.")
    text = " ".join(value.split())
    if not text:
        raise Refusal(f"Its front matter has no {key}.")
    refuse_if_longer(text, limit, f"Its {key}")
    return text
