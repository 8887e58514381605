"""What a person sees when they ask: the overview, the day at a glance, a selection, the review."""
