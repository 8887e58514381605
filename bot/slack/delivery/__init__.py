"""Empties the outbox into Slack, so that each letter arrives once."""
