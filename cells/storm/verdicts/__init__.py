"""What the judge concluded, and how far the seats agreed."""
