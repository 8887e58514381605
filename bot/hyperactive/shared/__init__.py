"""What two people owe each other, in Slack."""
