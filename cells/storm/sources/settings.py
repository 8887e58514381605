"""The keys of `[storm]` that concern sources."""

import re

from pydantic import Field, HttpUrl, field_validator

from cells.kit.settings import Section
from cells.storm.sources.given import MAX_SOURCES

_HOST = re.compile(r"(?:(?:\*\.)?[\w.-]+|\[[0-9a-f:.]+\])(?::\d{1,5})?|[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*", re.I)


class SourceSettings(Section):
    allowed_hosts: tuple[str, ...] = Field(
        default=(),
        description="Hosts whose links may be fetched although their address is not public, such as "
        "`wiki.internal`, `10.0.0.5:8080` or `*.corp.example`. Anyone who can start a panel can read them.",
    )
    searxng_url: HttpUrl | None = Field(
        default=None,
        description="A SearXNG server with the `json` format on. Each question is then searched on the web. "
        "Unset, Tavily is used if `TAVILY_API_KEY` is set.",
    )
    search_results: int = Field(
        default=5, ge=0, le=MAX_SOURCES, description="Search results read for a panel; 0 turns search off."
    )
    source_tokens: int = Field(
        default=3000, ge=400, description="Tokens of passages shown to each seat, roughly counted."
    )
    source_seconds: float = Field(
        default=30, gt=0, description="Seconds allowed for fetching and reading one source, and for a search."
    )

    @field_validator("allowed_hosts")
    @classmethod
    def _hosts_only(cls, hosts: tuple[str, ...]) -> tuple[str, ...]:
        if not all(_HOST.fullmatch(host) for host in hosts):
            raise ValueError("write each as host, host:port or *.domain, with no https:// and no path")
        return hosts
