"""The grammar's rules, by what they read: a time of day, a day, a repeat, a span of time."""
