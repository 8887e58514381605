"""The files and links of a message: reading them for the model, and handing them to a panel."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from bot.conversation.steps import Material, Steps
from bot.slack.content import before_forwards
from cells.actions.core import Core
from cells.actions.storm.panels import NewPanel
from cells.storm.panels.lifecycle import LINK
from cells.storm.panels.request import Attachment
from cells.storm.quotations.passage_index import PassageIndex
from cells.storm.quotations.passages import split_passages
from cells.storm.quotations.prompt import show_passages
from cells.storm.sources.given import MAX_SOURCES, SourcesRead
from storage.tables.conversation import Turn

RECENT_MESSAGES = 3
"""How far back “this file” reaches, when the model names none."""
UNREAD_NAMED = 3
_CODE_BLOCK = re.compile(r"```.*?```", re.S)


def own_links(text: str) -> list[str]:
    """Not those of a forwarded message or of pasted code, nor Slack's own, which need a sign-in."""
    links = LINK.findall(_CODE_BLOCK.sub(" ", before_forwards(text)))
    return [link for link in dict.fromkeys(links) if not _is_slacks(link)]


def _is_slacks(link: str) -> bool:
    try:
        return f".{urlsplit(link).hostname}".endswith(".slack.com")
    except ValueError:
        return False  # The reader says what is wrong with it.


async def with_material(core: Core, turn: Turn, steps: Steps, tokens: int) -> Steps:
    """The steps, with the passages that best fit the message after its prompt, in about `tokens`."""
    files, links = [Attachment(**each) for each in turn.files], own_links(turn.text)
    if not (files or links):
        return steps
    is_over_limit = len(files) + len(links) > MAX_SOURCES
    files = files[:MAX_SOURCES]
    links = links[: MAX_SOURCES - len(files)]
    reading = await core.gatherer.read(files, links)
    library = PassageIndex(await split_passages(reading.sources), core.embedded)
    shown = await library.select(turn.text, tokens)
    notes = _notes(reading, is_whole=len(shown) == len(library.passages))
    if is_over_limit:
        notes.append(f"Only the first {MAX_SOURCES} files and links were read")
    passages = show_passages(shown).replace("<@", "‹@")  # A page names none of the team.
    text = "\n\n".join(filter(None, [passages, *(f"({note}.)" for note in notes)]))
    return steps.with_material(text, Material(files=files, links=links, notes=notes, has_text=bool(shown)))


def _notes(reading: SourcesRead, *, is_whole: bool) -> list[str]:
    notes = [f"Couldn’t read {each.origin[:100]}: {each.reason.rstrip('.')}" for each in reading.unread]
    if others := notes[UNREAD_NAMED:]:
        notes[UNREAD_NAMED:] = [f"{len(others)} more couldn’t be read"]
    if names := ", ".join(source.origin for source in reading.sources):
        names = names if len(names) <= 200 else f"{len(reading.sources)} sources"
        notes.insert(0, f"Read {names}" if is_whole else f"Read only the best-fitting passages of {names}")
    return notes + [f"{each.origin[:100]}: {each.note.rstrip('.')}" for each in reading.sources if each.note]


def with_sources(panel: NewPanel, materials: Sequence[Material]) -> NewPanel:
    """`materials` has one entry for each message of the conversation, the present one last.

    The panel gets that message's files and links, and the earlier ones that the model names. Failing both,
    it gets those of the latest message that had any, if that was recent.
    """
    by_name = {file.name: file for each in materials for file in each.files}
    named = [file for name, file in by_name.items() if name in panel.sources or name in panel.question]
    links = [source for source in panel.sources if source not in by_name]
    meant = materials[-1:] if named or links else materials[-RECENT_MESSAGES:]
    latest = next((each for each in reversed(meant) if each.files or each.links), Material())
    return panel.model_copy(
        update={
            "attachments": tuple(dict.fromkeys([*latest.files, *named])),
            "sources": tuple(dict.fromkeys([*latest.links, *links])),
        }
    )
