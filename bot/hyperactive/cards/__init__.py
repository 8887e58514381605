"""What is particular to cards in Slack."""
