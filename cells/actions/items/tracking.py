"""Filing what a message states, with no form to correct it in."""

from dataclasses import replace
from datetime import datetime

from cells.actions.core import Core
from cells.actions.declaration import ActionCall, Group, declare
from cells.actions.items.filing import NewItem, call_to_file
from cells.actions.shared.requests import NewWait, file_wait
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.language.tracking import is_writers_promise, item_in
from cells.hyperactive.when import WhenReader
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.people import find_person
from storage.tables.hyperactive import Item


class TrackedText(NewItem):
    text: str
    said_at: datetime
    writer: str | None = None
    """A user id. With None, the words are the person's own."""


@declare(
    "track",
    Group.FILING,
    has_subcommand=False,
    person_only="A model reads the message itself, and files what it finds.",
)
async def track(core: Core, actor: Actor, message: TrackedText) -> Receipt:
    """File what a message states, read as of when it was written."""
    as_written = await core.hyperactive.look(actor, _reader_for, message)
    call = await core.hyperactive.parse(actor, _call_for, as_written, message, actor.user_id)
    filed: Receipt = await call.action(core, actor, call.given)
    return filed


def _reader_for(ctx: PersonContext, message: TrackedText) -> WhenReader:
    """It reads times as the writer meant them. A message that is tracked already is refused."""
    same = ctx.open_items().where(Item.link == message.link)
    if message.link and (item := ctx.session.exec(same).first()):
        raise Refusal(f"You track that message already, as #{item.number}.")
    writer = find_person(ctx.session, ctx.person.team_id, message.writer) if message.writer else None
    return replace(ctx.when_reader, now=message.said_at, zone=(writer or ctx.person).zone)


def _call_for(own: WhenReader, as_written: WhenReader, message: TrackedText, user_id: str) -> ActionCall:
    """A colleague's promise becomes a wait, which tells them nothing. A time that has passed is left out."""
    stated = item_in(message.text, as_written)
    if (when := stated.when) and not when.repeat:
        if not when.has_time:  # The writer's Friday is Friday for the reader too.
            when = replace(when, at=when.at.astimezone(as_written.zone).replace(tzinfo=own.zone))
        has_passed = when.at <= own.now if when.has_time else when.at.date() < own.today
        stated = replace(stated, when=None if has_passed else when)
    if message.writer in (None, user_id):
        return call_to_file(stated, message.link)
    writer = f"<@{message.writer}>"
    if is_writers_promise(message.text, as_written):
        return file_wait.on(NewWait(text=stated.text, on=writer, chase=stated.when, link=message.link))
    return call_to_file(replace(stated, to=writer), message.link)
