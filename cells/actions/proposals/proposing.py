"""The actions that make a proposal by themselves, for a model, an agent or a sentence that the model left."""

from dataclasses import replace
from datetime import datetime

from cells.actions.action import changes
from cells.actions.core import Core
from cells.actions.declaration import ActionCall
from cells.actions.items.filing import call_to_file
from cells.actions.proposals.store import propose
from cells.actions.replies import Proposed
from cells.hyperactive.context import PersonContext
from cells.hyperactive.language.stated import StatedItem, stated_in
from cells.hyperactive.vocabulary import MAX_TEXT
from cells.hyperactive.when import WhenReader
from cells.kit.actor import Actor


async def propose_call(core: Core, actor: Actor, call: ActionCall, lead: str = "") -> Proposed:
    def store(ctx: PersonContext, call: ActionCall) -> Proposed:
        return propose(ctx, [(call,)], lead)

    return await changes(store)(core, actor, call)


async def propose_sentence(core: Core, actor: Actor, text: str, said_at: datetime) -> Proposed | None:
    """Proposes the promise, goal or decision that it states. With None, nothing was stored or recorded."""

    def read(reader: WhenReader) -> StatedItem | None:
        return stated_in(text, replace(reader, now=said_at))

    stated = await core.hyperactive.parse(actor, read) if len(text) <= MAX_TEXT else None
    return await propose_call(core, actor, call_to_file(stated)) if stated else None
