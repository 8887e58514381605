"""A person's own words in Slack, and the replies to them."""
