"""hyperactive in Slack: its command, its DMs and their buttons."""
