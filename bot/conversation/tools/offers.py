"""Proposals: what waits for the person's own tap."""

from collections.abc import Sequence
from typing import Any

from bot.slack.blocks import actions, button, context, sections
from bot.slack.message import Message
from cells.hyperactive.context import PersonContext
from storage.tables.conversation import Proposal

ACCEPT = "chat.accept"
DISMISS = "chat.dismiss"
AWAITS_A_TAP = "Not done yet: this takes the writer's own tap, and they have been shown the buttons."


def offer(
    ctx: PersonContext, tool: str, arguments: dict[str, Any], *, mrkdwn: str, facts: Sequence[str], label: str
) -> Message:
    """Stores the proposal, and gives the message that asks for the tap."""
    proposal = Proposal(**ctx.owner, created_at=ctx.now, tool=tool, arguments=arguments)
    ctx.session.add(proposal)
    ctx.session.flush()
    buttons = actions(
        button(label, ACCEPT, str(proposal.id), "primary"), button("No thanks", DISMISS, str(proposal.id))
    )
    return Message(mrkdwn, [*sections(mrkdwn), *([context("  ·  ".join(facts))] if facts else []), buttons])
