"""What belongs to the person rather than to an item: settings, time off, export and forget."""
