"""The `cellbot` command."""
