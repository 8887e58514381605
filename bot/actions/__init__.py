"""What every action of the catalogue has in Slack: a subcommand, a view of its result, and a proposal."""
