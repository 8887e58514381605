"""The actions on what belongs to a person: preferences, time off and their data."""
