"""Meeting notes and threads in Slack: gathering their text, the preview, and the taps on it."""
