"""Questions in a finished panel's thread."""
