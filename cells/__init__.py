"""The rules: plain typed Python that runs without Slack."""
