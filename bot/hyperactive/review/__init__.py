"""The weekly review: its figures and its chart."""
