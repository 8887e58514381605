"""Checks an install, and says how to mend each fault."""
