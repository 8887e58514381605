"""The subcommands and the message shortcut for notes, and the taps on their preview."""

from dataclasses import dataclass

from sqlmodel import Session

from bot.hyperactive.notes import ids
from bot.hyperactive.notes.forms import NotesForms
from bot.hyperactive.notes.gathering import notes_in, thread_messages
from bot.hyperactive.notes.meeting_view import meeting_message
from bot.hyperactive.notes.preview_view import notes_message
from bot.services import Services
from bot.slack.commands import Subcommand
from bot.slack.declared import subcommand_for
from bot.slack.letters import queue_message
from bot.slack.message import Message, notice
from bot.slack.requests import Command, Shortcut, Tap
from bot.slack.router import Router
from cells.actions.action import Caller
from cells.actions.notes import answering
from cells.actions.notes.previewing import MeetingName, NewNotes, ShownNotes, preview_notes, show_meeting
from cells.actions.running import note_shown
from cells.hyperactive.notes.previews import prune_previews
from cells.kit.errors import Refusal
from storage import once


def install_notes(router: Router, services: Services) -> list[Subcommand]:
    handlers = _Handlers(services)
    router.shortcut(ids.SHORTCUT, handlers.from_message)
    router.action(ids.TICK, handlers.tick, in_order=True)
    router.action(ids.TURN_PAGE, handlers.turn_page, in_order=True)
    router.action(ids.FILE, handlers.file, in_order=True)
    router.action(ids.UNDO, handlers.undo, in_order=True)
    NotesForms(services).register(router)
    services.background.every(once.PRUNE_SECONDS, handlers.prune)
    return [
        subcommand_for(preview_notes, "NOTES", handlers.from_text),
        subcommand_for(show_meeting, "[MEETING]", handlers.meeting),
    ]


@dataclass(frozen=True, slots=True)
class _Handlers:
    services: Services

    async def from_text(self, command: Command, text: str) -> Message:
        return notes_message(await preview_notes(self.services.core, command.actor, NewNotes(text=text)))

    async def meeting(self, command: Command, name: str) -> Message:
        meeting = await show_meeting(self.services.core, command.actor, MeetingName(name=name))
        await note_shown(self.services.core, command.actor, meeting)
        return meeting_message(meeting)

    async def from_message(self, shortcut: Shortcut) -> Message | None:
        """The preview goes to the DM, where it lasts. A thread that can't be read leaves the one message."""
        services, message, channel = self.services, shortcut.message, shortcut.channel or ""
        messages, remark = [message], ""
        if thread_ts := message.get("thread_ts"):
            try:
                messages = await thread_messages(services, channel, thread_ts)
            except Refusal as refusal:
                remark = f"{refusal} I read only the message that you picked."
        given = await notes_in(services, channel, messages)
        given = given.model_copy(update={"channel": shortcut.team_channel, "remark": remark})

        def send(session: Session, shown: ShownNotes) -> None:
            queue_message(session, shortcut.actor, notes_message(shown))

        await preview_notes(services.core, Caller.of(shortcut.actor, record=send), given)
        is_in_dm = channel == await services.directory.open_dm(shortcut.actor.user_id)
        return None if is_in_dm else notice("The preview is in your DM with me. Nothing is filed yet.")

    async def tick(self, tap: Tap) -> None:
        place, is_ticked = ids.place_in(tap.action["block_id"]), bool(tap.action.get("selected_options"))
        await tap.replace(
            notes_message(await answering.tick(self.services.core, tap.actor, place, is_ticked))
        )

    async def turn_page(self, tap: Tap) -> None:
        await tap.replace(
            notes_message(await answering.show(self.services.core, tap.actor, ids.place_in(tap.value)))
        )

    async def file(self, tap: Tap) -> None:
        shown = await answering.file_notes(self.services.core, tap.actor, ids.place_in(tap.value))
        await tap.replace(notes_message(shown))

    async def undo(self, tap: Tap) -> None:
        shown = await answering.undo_notes(self.services.core, tap.actor, ids.place_in(tap.value))
        await tap.replace(notes_message(shown))

    async def prune(self) -> None:
        await self.services.database.write(prune_previews, self.services.clock())
