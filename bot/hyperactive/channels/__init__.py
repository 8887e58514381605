"""Check-ins, reminders and polls for a whole channel, in Slack."""
