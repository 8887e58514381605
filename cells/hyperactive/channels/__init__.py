"""Check-ins, reminders and polls for a whole channel. Whoever calls in has checked the channel's members."""
