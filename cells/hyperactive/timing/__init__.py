"""When an item comes up, and when a person may be messaged. These are pure functions of stored state."""
