"""From a file's bytes to the text that a person who opens it sees. Start at `reading`."""
