"""How an agent's card reaches its owner: by a letter, or by a tap in a list that has cut it."""

from dataclasses import dataclass

from sqlmodel import Session

from bot.hyperactive.cards.agent_card_view import agent_card_message
from bot.slack.blocks import modal
from bot.slack.letters import LetterKind
from bot.slack.message import Message, notice
from bot.slack.requests import Tap
from cells.actions.core import Core
from cells.actions.inputs import OneItem
from cells.actions.lists import looking
from cells.hyperactive.cards.agent_cards import note_posted
from cells.hyperactive.items.entries import receipt_for
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.schedule import view_context
from cells.hyperactive.service import Hyperactive
from cells.kit.actor import Actor
from storage.tables.outbox import Letter


@dataclass(frozen=True)
class AgentCardLetter(LetterKind):
    cell: Hyperactive

    def draw(self, session: Session, letter: Letter) -> Message | None:
        ctx = view_context(
            session, Actor(letter.team_id, letter.owner_id), self.cell.settings, self.cell.clock()
        )
        card = ctx.item(letter.payload["item"])
        return agent_card_message(receipt_for(ctx, card)) if card else None

    def delivered(self, session: Session, letter: Letter) -> None:
        if not letter.edits_ts:
            note_posted(session, letter)


async def show_card(core: Core, tap: Tap) -> Message:
    shown = await looking.show(core, tap.actor, OneItem(item=Pin(Pin.from_text(tap.value).id)))
    if tap.view:  # App Home has no place for a reply, which therefore goes to the DM.
        await tap.open_modal(
            modal("An agent's card", notice("🤖 The whole card is in the Messages tab.").blocks)
        )
    return agent_card_message(shown)
