"""A finished panel as JSON and as Markdown."""
