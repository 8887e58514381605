"""Meeting notes and threads: finding their actions and decisions, a preview of those, and filing them."""
