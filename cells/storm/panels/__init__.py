"""A stored panel: asking for it, approving, stopping and retrying it, and the messages that it owes."""
