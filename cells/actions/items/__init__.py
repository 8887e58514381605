"""The actions that file or change an item."""
