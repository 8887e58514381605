"""The actions on panels and their verdicts."""
