"""The channels' logs of decisions in Slack: sharing, searching and exporting."""
