"""storm in Slack and in the terminal."""
