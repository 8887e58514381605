"""What is due, and which DM names it."""
