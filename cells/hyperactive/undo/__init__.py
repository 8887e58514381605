"""Taking changes back, from the log of changes, and making them again."""
