"""switchyard in Slack: `/switchyard` and its buttons."""
