"""App Home: everything that is open, with buttons."""
