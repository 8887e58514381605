"""The doors: the only package that knows Slack or a terminal."""
