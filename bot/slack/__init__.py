"""What the features share: routing, command grammar, escaping, sending and people's zones."""
