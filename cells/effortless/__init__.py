"""Picks the reasoning effort for each message."""
