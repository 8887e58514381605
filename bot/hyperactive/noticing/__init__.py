"""Watched channels: the commands, the listener, and the offers that it makes."""
