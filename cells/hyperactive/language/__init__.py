"""Reads what a message wants, with no chat model. It changes nothing.

`reading` has the tagger cut a message into `clauses`, each with its action and its spans. The other modules
turn spans into what must be exact: an item to file, a number, a teammate, or one of the person's items.
"""
