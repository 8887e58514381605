"""The actions that show a person their items."""
