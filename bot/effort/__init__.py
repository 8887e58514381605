"""effortless and adaptive in Slack: the effort of each turn, `/effortless`, `/adaptive` and `/think`."""
