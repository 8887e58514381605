"""The `[slack]` table."""

from pydantic import Field

from cells.kit.settings import Section


class SlackSettings(Section):
    pace: bool = Field(
        default=True, description="Space calls out so that they stay within Slack's rate limits."
    )
    posts_per_minute: int = Field(default=300, ge=10, description="Messages a minute, across the workspace.")
    replicas: int = Field(
        default=1,
        ge=1,
        le=10,
        description="How many `cellbot run` processes share the app, and so its rate limits.",
    )
    timeout_seconds: float = Field(
        default=10, gt=0, le=60, description="The deadline of a Web API call. A sender's lease is twice this."
    )
    ping_seconds: float = Field(
        default=10,
        gt=0,
        le=25,
        description="How often the socket is pinged. After four silent turns it is replaced.",
    )
