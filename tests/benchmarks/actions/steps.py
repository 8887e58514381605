"""Steps towards a state that are no declared actions. Each takes the stage and the state's subject."""

from datetime import timedelta

from sqlmodel import select

from cells.actions.catalogue import catalogue
from cells.actions.channels import polls
from cells.actions.decisions.logs import Share, share_decision
from cells.actions.notes import answering
from cells.hyperactive.cards import asking
from cells.hyperactive.channels import typed_answers
from storage.tables.channels import ChannelCard, Schedule
from storage.tables.hyperactive import Item
from tests.benchmarks.actions.inputs import arguments_for
from tests.support.waiting import eventually
from tests.support.workspace import GENERAL


async def _let_it_lapse(stage, number):
    def lapse(ctx):
        ctx.numbered(number).due_at -= timedelta(days=7)

    await stage.change(lapse)


async def _let_ben_accept(stage, _number):
    await stage.call(catalogue()["accept"], {"item": str(stage.latest(Item.number, owner_id="U0BEN"))}, "ben")


async def _file_notes(stage, _subject):
    read = catalogue()["notes"]
    notes = (await stage.call(read, arguments_for(read, 1))).preview.notes
    await stage.perform(answering.file_notes, answering.Place(notes.id, notes.revision))


async def _vote(stage, _subject):
    ballot = polls.Ballot(channel=GENERAL, poll_id=stage.latest(ChannelCard.id), option=0)
    await stage.perform(polls.vote, ballot)


async def _ask_ada_now(stage, _subject):
    def bring_forward(ctx):
        schedule = ctx.session.exec(select(Schedule)).one()
        schedule.due_at = schedule.next_at = ctx.now
        schedule.is_fixed = True

    await stage.change(bring_forward)
    await eventually(lambda: stage.look(typed_answers.rounds_awaiting))


UNDECLARED = {
    "share_decision": lambda stage, item: stage.perform(share_decision, Share(item=item, channel=GENERAL)),
    "mute_asker": lambda stage, item: stage.change(asking.mute_asker, item),
    "let_it_lapse": _let_it_lapse,
    "let_ben_accept": _let_ben_accept,
    "file_notes": _file_notes,
    "vote": _vote,
    "ask_ada_now": _ask_ada_now,
}
