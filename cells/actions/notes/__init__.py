"""The actions on meeting notes and threads."""
