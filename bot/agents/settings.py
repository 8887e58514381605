"""The `[agents]` table."""

from pydantic import Field

from cells.kit.settings import Section


class AgentSettings(Section):
    port: int | None = Field(
        default=None, ge=0, le=65535, description="Serves MCP at `/mcp`. Unset, agents can't connect."
    )
    host: str = Field(default="127.0.0.1", description="The address that `agents.port` listens on.")
    url: str | None = Field(
        default=None,
        pattern=r"^https?://[\w.:\[\]/~%-]+$",
        description="Where people's agents reach `/mcp`, if that is through a proxy or under another name.",
    )
    messages_per_hour: int = Field(
        default=30, ge=1, description="How many cards and other messages one token may cause in an hour."
    )
