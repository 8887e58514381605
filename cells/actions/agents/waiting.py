"""The action with which an agent looks at what it waits for."""

from pydantic import Field

from cells.actions.agents.agent_cards import OneCard, read_card
from cells.actions.core import Core
from cells.actions.declaration import Group, declare
from cells.actions.inputs import Input
from cells.actions.storm.panels import OnePanel, show_panel
from cells.actions.tools import BadArguments
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.items.lookup import LARGEST_ID
from cells.kit.actor import Actor
from cells.storm.panels.record import PanelRecord

LONGEST_WAIT_SECONDS = 50


class WaitRequest(Input):
    card: int | None = Field(default=None, description="A card's number")
    panel: int | None = Field(default=None, description="Or a panel's")
    seconds: float = Field(
        default=45, ge=0, description=f"How long to wait, up to {LONGEST_WAIT_SECONDS}. 0 only looks"
    )


@declare("wait_for", Group.ACCOUNT, only_reads=True, agent_only=True, has_subcommand=False, tool="wait_for")
async def look_at(core: Core, actor: Actor, given: WaitRequest) -> Receipt | PanelRecord:
    """Wait for a card's answer or a panel's verdict.

    While the status is "waiting", call it again.
    """
    if given.card is not None and given.panel is None:
        return await read_card(core, actor, OneCard(card=given.card))
    if given.panel is not None and given.card is None:
        return await show_panel(core, actor, OnePanel(panel=min(max(given.panel, 0), LARGEST_ID)))
    raise BadArguments("Give either card or panel.")
