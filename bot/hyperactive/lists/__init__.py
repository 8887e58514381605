"""The messages that list items, and the weekly review."""
