"""The actions with which an agent asks its person, and learns the answer."""

from datetime import timedelta
from inspect import unwrap

from pydantic import Field

from cells.actions.action import record
from cells.actions.agents.tokens import Agent, live_token
from cells.actions.core import Core
from cells.actions.declaration import Group, declare
from cells.actions.inputs import Input
from cells.actions.items import filing
from cells.hyperactive.cards import agent_cards
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import Receipt, receipt_for
from cells.hyperactive.items.lookup import LARGEST_ID, Pin, find
from cells.hyperactive.vocabulary import Kind, Status
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item

WEEK_SECONDS = 7 * 86_400
LONGEST_LIFE_SECONDS = 31 * 86_400


class NewAgentCard(filing.NewCard):
    detail: str = Field(default="", description="What the answer is about, such as a command or a diff")
    expires_in: int = Field(
        default=WEEK_SECONDS, ge=1, le=LONGEST_LIFE_SECONDS, description="Seconds. A week if left out"
    )
    never_settle: bool = Field(default=False, description="Never take the recommendation for an answer")


@declare("ask_as_agent", Group.ACCOUNT, agent_only=True, has_subcommand=False, tool="ha_ask")
async def ask(core: Core, actor: Actor, new: NewAgentCard) -> Receipt:
    """Ask the writer a question, which they answer in Slack.

    It returns at once: use wait_for next. With `who`, it proposes a card to a teammate instead, which goes
    out when the writer taps Send.
    """
    agent = _as_agent(actor)

    def file(ctx: PersonContext) -> Receipt:
        token = live_token(ctx.session, agent)
        card = find(ctx, Pin(unwrap(filing.file_card.run)(ctx, new).item.id))
        expires_at = ctx.now + timedelta(seconds=new.expires_in)
        agent_cards.mark_as_agents(ctx, card, token, new.stakes, new.detail, expires_at, new.never_settle)
        return record(ctx.session, actor, receipt_for(ctx, card))

    return await core.hyperactive.change(actor, file)


class OneCard(Input):
    card: int = Field(description="The card's number, as ha_ask gave it")


async def read_card(core: Core, actor: Actor, given: OneCard) -> Receipt:
    """The card as it stands. Once an agent has read how an agent's card ended, that can't be undone."""
    agent = _as_agent(actor)

    def read(ctx: PersonContext, may_change: bool) -> Receipt:
        card = _card_for(ctx, agent, given.card, must_be_own=agent.token.only_asks)
        if may_change and card.status != Status.OPEN:
            agent_cards.make_final(ctx, card)
        return receipt_for(ctx, card)

    shown = await core.hyperactive.look(actor, read, may_change=False)
    if shown.item.asked_by and shown.item.status != Status.OPEN and not shown.item.is_final:
        return await core.hyperactive.change(actor, read, may_change=True)
    return shown


@declare("withdraw", Group.ACCOUNT, agent_only=True, has_subcommand=False)
async def withdraw(core: Core, actor: Actor, given: OneCard) -> Receipt:
    """Take back a card that the agent asked.

    If it has been answered meanwhile, you get the answer.
    """
    agent = _as_agent(actor)

    def take_back(ctx: PersonContext) -> Receipt:
        card = _card_for(ctx, agent, given.card, must_be_own=True)
        if card.status == Status.OPEN:
            agent_cards.withdraw(ctx, card)
        elif not card.is_final:
            agent_cards.make_final(ctx, card)
        return receipt_for(ctx, card)

    return await core.hyperactive.change(actor, take_back)


async def expire_cards(core: Core) -> None:
    for key in await core.database.read(agent_cards.people_with_expired, core.clock()):
        await core.hyperactive.change(Actor(*key), agent_cards.expire)


def _card_for(ctx: PersonContext, agent: Agent, number: int, *, must_be_own: bool) -> Item:
    if not must_be_own:
        return find(ctx, number, Kind.CARD, Kind.QUESTION)
    card = ctx.numbered(number) if 0 < number <= LARGEST_ID else None
    if card is None or card.token_id != agent.token.id:
        raise Refusal(f"This token has asked no card #{number}.")
    return card


def _as_agent(actor: Actor) -> Agent:
    if not isinstance(actor, Agent):
        raise Refusal("That takes an agent's token.")
    return actor
