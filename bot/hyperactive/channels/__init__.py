"""Check-ins, reminders and cards for a whole channel, in Slack."""
