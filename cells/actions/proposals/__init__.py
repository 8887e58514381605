"""A proposal is "do this when the person taps": stored calls of the catalogue's actions, with an expiry.

A model, an agent and a sentence all make the same kind, and one handler answers it.
"""
