"""Meeting notes, and the question of what is still open from a meeting."""

from cells.actions.language.plans import Plan
from cells.actions.language.wishes import Wish, intent
from cells.actions.notes.previewing import MeetingName, NewNotes, preview_notes, show_meeting
from cells.hyperactive.language.clauses import LIKELY
from cells.hyperactive.notes.source import holds_rows, looks_like_notes


async def as_notes(first: Wish) -> Wish | None:
    """Notes are read whole. Taken a clause at a time, they would be filed as their sender's promises."""
    is_asked = first.action == "notes" and first.chance >= LIKELY
    if not (is_asked or await first.situation.parse(looks_like_notes, first.said.text)):
        return None
    wish = first.read_as("notes")
    wish.suits_a_model = not is_asked  # Its first line may ask for something else, such as a summary.
    return wish


@intent("notes")
async def previewing_notes(wish: Wish) -> Plan:
    wish.take("item", "time")
    has_notes = await wish.situation.parse(holds_rows, wish.said.text)
    wish.is_doubted = not has_notes  # It may be about something that a chat model has said.
    return [preview_notes.on(NewNotes(text=wish.said.text if has_notes else ""))]


@intent("meeting")
async def showing_a_meeting(wish: Wish) -> Plan:
    wish.take("time")  # The answer covers all of that meeting's notes, and names it.
    return [show_meeting.on(MeetingName(name=wish.words("item")))]
