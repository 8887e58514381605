"""The actions for a channel's check-ins, reminders and polls."""
