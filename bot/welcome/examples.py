"""What the help leads with: sentences, each of which works with no chat model, and the usual commands."""

from cells.actions.declaration import Group

EXAMPLES: dict[Group, tuple[str, ...]] = {
    Group.FILING: (
        "remind me to send the deck Friday",
        "remind me to call Dana at 3",
        "my goal this week is to ship the beta",
    ),
    Group.CHANGING: ("push the deck to Monday", "star the deck", "sent the deck", "undo"),
    Group.FINDING: ("what's due this week?", "anything overdue?", "what do I owe Dana?"),
    Group.TEAMMATES: ("ask Ben to review the draft by Friday", "everything with Ben", "who's out?"),
    Group.DECISIONS: ("we decided to use Postgres", "what did we decide about Postgres?"),
    Group.CHANNELS: ("start a stand-up in #general every weekday at 9:30", "poll #general: pizza or tacos?"),
    Group.TIME: ("I'm off Thursday and Friday", "my hours are 8 to 4", "send me one DM a day"),
}
"""A group's first one stands on the first page."""

FIRST_COMMANDS = (
    "list",
    "request",
    "notes",
    "meeting",
    "nudge",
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
