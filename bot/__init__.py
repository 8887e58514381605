"""The only package that knows Slack or a terminal."""
