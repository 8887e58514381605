"""Finds the actions and decisions in minutes, a transcript or a thread, with no chat model.

`outline` reads the layout, and `statements` parts it into sentences. What the layout marks, such as
"ACTION:" or a table of tasks, is taken as marked. `rating` judges the other sentences with fitted weights.
"""
