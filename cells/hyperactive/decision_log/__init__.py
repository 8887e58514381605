"""What a channel's log of decisions stores and posts. It follows each change to a shared decision."""
