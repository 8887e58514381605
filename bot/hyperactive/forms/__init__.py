"""Modals that file and change items."""
