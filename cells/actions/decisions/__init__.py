"""The actions on decisions that a channel shares."""
