"""Two lines on what Cellbot is, for a person who has not used it yet.

A person's DMs go out one at a time, and the one that arrives with the lines marks them as introduced.
So the outbox's own guarantees make it happen once.
"""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, exists, update
from sqlmodel import Session, col, select

from bot.services import Services
from bot.slack.api import SlackError
from bot.slack.blocks import MESSAGE_BLOCKS, context
from bot.slack.letters import BatchLetterKind
from bot.slack.message import Message, notice
from bot.slack.requests import Payload
from cells.hyperactive.schedule import view_context
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.outbox import enqueue
from storage.people import PersonKey, among_people
from storage.tables.hyperactive import Item, SharedItem
from storage.tables.outbox import Letter
from storage.tables.people import Person

log = logging.getLogger(__name__)

INTRODUCTION_LETTER = "introduction"
INTRODUCTION = (
    "👋 I'm Cellbot. I keep track of what people here promise, decide and ask of each other.\n"
    "Teammates see only what you share. Try “remind me to call Dana at 3”, or say “help”."
)


def _is_a_newcomer() -> ColumnElement[bool]:
    """Whoever has filed something of their own needs no introduction."""
    filed = [
        exists().where(col(table.team_id) == Person.team_id, col(table.owner_id) == Person.user_id, *more)
        for table, *more in ((Item, col(Item.shared_id).is_(None)), (SharedItem,))
    ]
    return ~col(Person.is_introduced) & ~filed[0] & ~filed[1]


def _newcomers(session: Session, keys: Collection[PersonKey]) -> set[PersonKey]:
    query = select(Person.team_id, Person.user_id).where(among_people(keys), _is_a_newcomer())
    return set(session.exec(query)) if keys else set()


def _mark(session: Session, keys: Collection[PersonKey], is_introduced: bool = True) -> bool:
    """False if they were all marked so already."""
    unmarked = update(Person).where(among_people(keys), col(Person.is_introduced) != is_introduced)
    return bool(keys and session.connection().execute(unmarked.values(is_introduced=is_introduced)).rowcount)


def _addressees(letters: Sequence[Letter]) -> list[PersonKey]:
    return [(letter.team_id, letter.owner_id) for letter in letters if not letter.edits_ts]


class IntroductionLetter(BatchLetterKind):
    follows_state = False

    def prepare_all(self, session: Session, letters: Sequence[Letter]) -> Sequence[Message | None]:
        new = _newcomers(session, _addressees(letters))
        return [notice(INTRODUCTION) if (each.team_id, each.owner_id) in new else None for each in letters]

    def delivered_all(self, session: Session, letters: Sequence[Letter]) -> None:
        _mark(session, _addressees(letters))


@dataclass
class Introducing(BatchLetterKind):
    """A kind of DM that may be the first which a person ever gets. It then starts with the introduction."""

    kind: BatchLetterKind

    def prepare_all(self, session: Session, letters: Sequence[Letter]) -> Sequence[Message | None]:
        new = _newcomers(session, _addressees(letters))
        return [
            Message(drawn.text, [context(INTRODUCTION), *drawn.blocks])
            if drawn and (letter.team_id, letter.owner_id) in new and _has_room(letter, drawn)
            else drawn
            for letter, drawn in zip(letters, self.kind.prepare_all(session, letters), strict=True)
        ]

    def delivered_all(self, session: Session, letters: Sequence[Letter]) -> None:
        self.kind.delivered_all(session, letters)
        _mark(session, _addressees(letters))

    def abandoned(self, session: Session, letter: Letter, error: str) -> None:
        self.kind.abandoned(session, letter, error)


def _has_room(letter: Letter, drawn: Message) -> bool:
    return not letter.edits_ts and 0 < len(drawn.blocks) < MESSAGE_BLOCKS


@dataclass(frozen=True, slots=True)
class Visits:
    services: Services

    async def on_opened(self, event: Payload) -> None:
        if event.get("tab") == "messages":
            self.services.background.spawn(self._greet(event["user"]))

    async def _greet(self, user_id: str) -> None:
        services = self.services
        try:
            actor = await services.directory.actor(user_id)
        except (Refusal, SlackError):  # The next visit tries again.
            return
        key = (actor.team_id, actor.user_id)
        if not await services.database.read(_newcomers, [key]):
            return
        await services.directory.refresh_dnd([key])
        if await services.database.read(self._may_be_messaged, actor):
            await services.database.write(_owe, actor)
        elif await services.database.write(_mark, [key]):
            await self._show_silently(actor)

    def _may_be_messaged(self, session: Session, actor: Actor) -> bool:
        now = self.services.clock()
        hours = view_context(session, actor, self.services.core.hyperactive.settings, now).hours
        return hours.next_message_at(now) == now

    async def _show_silently(self, actor: Actor) -> None:
        """Slack sends no notification for an ephemeral message."""
        services = self.services
        try:
            channel = await services.directory.open_dm(actor.user_id)
            await services.slack.client.chat_postEphemeral(
                channel=channel, user=actor.user_id, **notice(INTRODUCTION).arguments()
            )
        except SlackError as error:
            log.warning("The introduction could not be shown", extra={"error": error.code})
            if not error.may_have_worked:
                await services.database.write(_mark, [(actor.team_id, actor.user_id)], False)


def _owe(session: Session, actor: Actor) -> None:
    enqueue(session, Letter(team_id=actor.team_id, owner_id=actor.user_id, kind=INTRODUCTION_LETTER))
