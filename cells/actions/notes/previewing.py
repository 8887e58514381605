"""The action that reads notes into a private preview, and the one that says what is open from a meeting."""

import asyncio
from dataclasses import dataclass
from pathlib import PurePosixPath

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from cells.actions import tool_results
from cells.actions.action import changes, refuse_if_forgotten
from cells.actions.approval import ChangesNothing
from cells.actions.core import Core
from cells.actions.declaration import Group, declare
from cells.actions.inputs import Input
from cells.actions.notes.model_reading import read_with_model
from cells.hyperactive.context import PersonContext
from cells.hyperactive.language.names import Roster
from cells.hyperactive.notes.finding.finder import find_in
from cells.hyperactive.notes.finding.found import Found
from cells.hyperactive.notes.headings import LONGEST_NAME, heading_of, meeting_in, words_of
from cells.hyperactive.notes.meetings import Meeting, find_meeting
from cells.hyperactive.notes.previews import Preview, preview_of, store_preview
from cells.hyperactive.notes.proposing import rows_of
from cells.hyperactive.notes.source import MAX_NOTES, Part, Source
from cells.kit import allowance
from cells.kit.actor import Actor
from cells.kit.errors import Refusal, refuse_if_longer
from cells.storm.panels.request import Attachment
from storage.tables.notes import Notes

HOW_TO_GIVE_NOTES = (
    "Paste a meeting's notes in my DM, or attach them. In a thread, write `@Cellbot action items`, or pick "
    "Action items from a message's menu."
)
NOTHING_FOUND = (
    "I found no action or decision there, so I filed nothing. I look for lines such as “Ben to send the deck "
    "by Friday”, “ACTION: …” and “We decided to …”."
)
MOST_FILES = 10
LISTED_FOR_A_MODEL = 40


@dataclass(frozen=True, slots=True)
class AttachedNotes:
    file: Attachment
    link: str | None = None
    author: str = ""


class NewNotes(Input):
    text: str = Field(default="", description="The notes, whole and unchanged")
    meeting: str = Field(default="", description="Its name, if the notes have no title")
    parts: SkipJsonSchema[tuple[Part, ...]] = ()
    files: SkipJsonSchema[tuple[AttachedNotes, ...]] = ()
    channel: SkipJsonSchema[str | None] = None
    remark: SkipJsonSchema[str] = ""
    """What the host could not read."""


@dataclass(frozen=True, slots=True)
class ShownNotes(ChangesNothing):
    preview: Preview
    page: int = 0
    lead: str = ""
    """What has just happened."""


def _told(shown: ShownNotes) -> str:
    is_all_filed = all(row.is_locked for row in shown.preview.rows)
    return "All of that is filed already." if is_all_filed else tool_results.AWAITS_A_TAP


@declare("notes", Group.TEAMMATES, requires=("text",), data=_told)
async def preview_notes(core: Core, actor: Actor, given: NewNotes) -> ShownNotes:
    """Turn meeting notes into promises, requests and decisions, after a preview.

    Use it for any minutes or transcript. Never file their lines one by one.
    """
    refuse_if_longer(given.meeting, LONGEST_NAME, "The meeting's name")
    began = core.clock()
    attached, names, remarks = await _read_files(core, given.files)
    parts = [*([Part(given.text)] if given.text.strip() else []), *given.parts, *attached]
    remarks = [*filter(None, [given.remark]), *remarks]
    if not parts:
        raise Refusal(" ".join(remarks) or HOW_TO_GIVE_NOTES)
    refuse_if_longer("".join(part.text for part in parts), MAX_NOTES, "The text of those notes")
    source = await asyncio.to_thread(Source, parts)
    found, fault = await _find(core, actor, source.text)
    roster = await core.hyperactive.membership.roster() if found and not actor.is_outsider else Roster(())
    rows = await core.hyperactive.parse(
        actor, lambda reader: rows_of(found, source, reader, actor.user_id, roster.named)
    )
    if not rows:
        raise Refusal(" ".join([NOTHING_FOUND, *remarks]))
    titles = [heading_of(part.text) for part in parts if not part.is_speech or "\n" in part.text][:3]
    meeting = next(filter(words_of, [given.meeting.strip(), *map(meeting_in, [*titles, *names])]), "")

    def store(ctx: PersonContext, _: NewNotes) -> ShownNotes:
        refuse_if_forgotten(ctx.session, actor, began)
        day = ctx.hours.day_of(ctx.now)
        opening = " ".join(parts[0].text.split()[:8])[: LONGEST_NAME - 8]
        unnamed = f"Thread: {opening}" if parts[0].is_speech else f"Notes of {day.day} {day:%B}"
        notes = Notes(**ctx.owner, meeting=meeting or unnamed, link=parts[0].link, created_at=ctx.now)
        notes.channel, notes.remark = given.channel, " ".join([*remarks, fault]).strip()
        return ShownNotes(preview_of(ctx, store_preview(ctx, notes, rows)))

    return await changes(store)(core, actor, given)


async def _read_files(
    core: Core, files: tuple[AttachedNotes, ...]
) -> tuple[list[Part], list[str], list[str]]:
    """Their texts, their names, and what was not read."""
    parts, names = [], []
    remarks = [f"I read only the first {MOST_FILES} files."] if files[MOST_FILES:] else []
    for each in files[:MOST_FILES]:
        reading = await core.gatherer.read([each.file], [])
        remarks += [f"I couldn't read {unread.origin[:80]}. {unread.reason}" for unread in reading.unread]
        for source in reading.sources:
            parts.append(Part(source.text, each.link, each.author))
            names.append(
                PurePosixPath(source.origin).stem.replace("_", " ").replace("-", " ").strip("0123456789 ")
            )
    return parts, names, remarks


async def _find(core: Core, actor: Actor, text: str) -> tuple[list[Found], str]:
    """With what kept the chat model from reading it, if there is a model."""
    fault = ""
    if core.settings.model:
        try:
            await core.database.write(allowance.spend, actor, 1, core.clock(), core.settings)
            return await read_with_model(core, text), ""
        except Refusal as refusal:
            fault = f"I read these without the chat model. {refusal}"
    return await asyncio.to_thread(find_in, text), fault


class MeetingName(Input):
    name: str = Field(default="", description="Leave out for the latest")


def _listed(meeting: Meeting) -> tool_results.Data:
    return {
        "meeting": meeting.name,
        "open": [*map(tool_results.entry, meeting.open[:LISTED_FOR_A_MODEL])],
        "open_in_all": len(meeting.open),
        "closed": len(meeting.closed),
        "decisions": [*map(tool_results.entry, meeting.decisions[-LISTED_FOR_A_MODEL:])],
        "decisions_in_all": len(meeting.decisions),
    }


@declare("meeting", Group.TEAMMATES, only_reads=True, data=_listed)
def show_meeting(ctx: PersonContext, given: MeetingName) -> Meeting:
    """Show what is still open from a meeting whose notes you filed."""
    return find_meeting(ctx, given.name)
