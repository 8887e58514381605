"""What belongs to the person rather than to an item: settings, export and forget."""
