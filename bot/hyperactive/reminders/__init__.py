"""The DMs that the bot sends when something is due."""
