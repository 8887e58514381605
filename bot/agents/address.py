"""Where agents connect. It stands apart from the server, whose SDK is slow to import."""

import socket

from yarl import URL

from bot.agents.settings import AgentSettings

PATH = "/mcp"


class AgentAddress:
    def __init__(self, settings: AgentSettings) -> None:
        self.settings = settings
        self.port = settings.port
        """The server puts in the one that it got, since 0 asks for any."""

    @property
    def url(self) -> str | None:
        """What people paste into their clients. None if agents can't connect."""
        if self.settings.url:
            given = URL(self.settings.url)
            return str(given.with_path(given.path.rstrip("/").removesuffix(PATH) + PATH))
        if self.port is None:
            return None
        host = socket.gethostname() if self.settings.host in ("0.0.0.0", "::") else self.settings.host
        return str(URL.build(scheme="http", host=host, port=self.port, path=PATH))
