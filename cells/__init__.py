"""The rules: plain typed Python that runs without Slack."""

import storage.old_names  # noqa: F401
