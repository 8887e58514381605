"""Check-ins, reminders and cards for a whole channel. Whoever calls in has checked the channel's members."""
