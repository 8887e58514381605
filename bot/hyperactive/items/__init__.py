"""One item in Slack: its commands, its confirmation, its buttons and their taps."""
