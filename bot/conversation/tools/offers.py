"""Proposals: what waits for the person's own tap."""

from collections.abc import Sequence
from typing import Any

from bot.slack.blocks import actions, button, context, sections
from bot.slack.message import Message
from cells.hyperactive.desk import Desk
from storage.tables.conversation import Proposal

ACCEPT = "chat.accept"
DISMISS = "chat.dismiss"
AWAITS_A_TAP = "Not done yet: this takes the writer's own tap, and they have been shown the buttons."


def offer(
    desk: Desk, tool: str, arguments: dict[str, Any], *, mrkdwn: str, facts: Sequence[str], label: str
) -> Message:
    """Stores the proposal, and gives the message that asks for the tap."""
    proposal = Proposal(**desk.owner, created_at=desk.now, tool=tool, arguments=arguments)
    desk.session.add(proposal)
    desk.session.flush()
    buttons = actions(
        button(label, ACCEPT, str(proposal.id), "primary"), button("No thanks", DISMISS, str(proposal.id))
    )
    return Message(mrkdwn, [*sections(mrkdwn), *([context("  ·  ".join(facts))] if facts else []), buttons])
