"""The conversation: DMs, mentions and threads, answered by the chat model and its tools."""
