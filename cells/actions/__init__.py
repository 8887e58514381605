"""What a person can do, without Slack: a typed input goes in, and plain data comes out."""
