"""What a newcomer meets: the introduction and the help."""
