"""Sharing a decision with a channel, and searching and exporting what was decided."""
