"""What the help leads with: sentences, each of which works with no chat model, and the usual commands."""

from cells.actions.declaration import Group

EXAMPLES: dict[Group, tuple[str, ...]] = {
    Group.FILING: (
        "remind me to call Dana at 3",
        "I owe Sam the deck by Friday",
        "my goal this week is to ship the beta",
    ),
    Group.CHANGING: ("push the deck to Monday", "sent the deck", "undo"),
    Group.FINDING: ("what's due this week?", "anything overdue?", "what do I owe Sam?"),
    Group.TEAMMATES: ("ask Ben to review the draft by Friday",),
    Group.DECISIONS: ("we decided to use Postgres", "what did we decide about Postgres?"),
    Group.CHANNELS: ("remind #general to update the board every Friday at 3",),
    Group.TIME: ("I'm off Thursday and Friday", "my hours are 8 to 4"),
}
"""A group's first one stands on the first page."""

FIRST_COMMANDS = (
    "list",
    "request",
    "ask",
    "decide",
    "decisions",
    "share",
    "checkin",
    "poll",
    "remind",
    "away",
)
"""These come first in their groups. The others follow in the catalogue's order."""
