"""Picks the reasoning effort for a conversation."""
