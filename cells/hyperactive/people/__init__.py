"""What belongs to a person and not to an item: their preferences, time off and export."""
