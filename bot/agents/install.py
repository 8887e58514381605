"""Wires agents' tokens and cards into the bot."""

from functools import partial

from sqlmodel import Session, col

from bot.agents.address import AgentAddress
from bot.agents.card_letter import AgentCardLetter, show_card
from bot.agents.token_handlers import TokenHandlers
from bot.hyperactive.action_ids import READ_CARD
from bot.hyperactive.commands import NAME
from bot.polling import NOW
from bot.services import Services
from bot.slack.router import Router
from cells.actions.agents.agent_cards import expire_cards
from cells.actions.agents.tokens import revoke_all
from cells.hyperactive.items.agent_card_rules import CARD_LETTER
from cells.hyperactive.schedule import lock_contexts, reschedule
from cells.hyperactive.vocabulary import Status
from storage.tables.hyperactive import Item
from storage.tables.people import Person


def install(router: Router, services: Services, address: AgentAddress) -> None:
    core = services.core
    handlers = TokenHandlers(core, address)
    handlers.register(router)
    router.command(router.commands[NAME].with_row(handlers.subcommand()))
    router.action(READ_CARD, partial(show_card, core))
    services.letters.register(CARD_LETTER, AgentCardLetter(core.hyperactive))
    services.polling.while_any(
        col(Item.expires_at) <= NOW, col(Item.status) == Status.OPEN, job=partial(expire_cards, core)
    )

    def revoke_if_deactivated(session: Session, person: Person) -> None:
        if person.deactivated:
            key = person.team_id, person.user_id
            for ctx in lock_contexts(session, [key], core.hyperactive.settings, core.clock()).values():
                revoke_all(ctx)
                reschedule([ctx])

    services.directory.on_change(revoke_if_deactivated)
