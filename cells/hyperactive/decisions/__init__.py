"""Decisions that are shared with a channel: its log, and the search of it."""
