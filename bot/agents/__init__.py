"""The MCP server through which agents and scripts call the actions, and its tokens in Slack."""
