"""Reads the examples. All of them are model-written and model-labelled."""

from pathlib import Path

from cells.kit.embedded.matching import SkillText

EXAMPLES = Path(__file__).with_name("examples")


def messages(name: str) -> list[str]:
    """A file with one message a line."""
    return (EXAMPLES / f"{name}.txt").read_text(encoding="utf-8").splitlines()


def skills_with_tasks(name: str) -> dict[SkillText, list[str]]:
    """A file of paragraphs: `name: description`, then one task a line."""
    paragraphs = [paragraph.split("\n") for paragraph in "\n".join(messages(name)).split("\n\n")]
    return {SkillText(*heading.split(": ", 1)): tasks for heading, *tasks in paragraphs}
