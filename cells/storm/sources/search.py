"""Web search through SearXNG or Tavily. It yields links; the pages are read like any other."""

import ssl
from dataclasses import dataclass, field

import httpx
from pydantic import BaseModel, ValidationError

from cells.kit.errors import Refusal
from cells.kit.remedies import remedy
from cells.storm.sources.given import Link

KEY_VARIABLE = "TAVILY_API_KEY"
TAVILY_URL = "https://api.tavily.com/search"
_MAX_QUERY = 400  # Tavily's limit


class _Result(BaseModel):
    url: str | None = None


class _Answer(BaseModel):
    results: list[_Result]


@dataclass(frozen=True)
class SearXNG:
    url: str = field(repr=False)

    async def search(self, question: str, count: int, tls: ssl.SSLContext) -> list[Link]:
        base = httpx.URL(self.url)
        path = base.path.rstrip("/").removesuffix("/search") + "/search"
        # SearXNG obeys a word that starts with ! : or <, as in "!!g", which redirects to Google.
        query = _query(" ".join(word.lstrip("!:<") for word in question.split()))
        # Posted, and with the credentials apart, because httpx logs every URL.
        request = httpx.Request(
            "POST", base.copy_with(path=path, userinfo=b""), data={"q": query, "format": "json"}
        )
        auth = httpx.BasicAuth(base.username, base.password) if base.userinfo else None
        advice = {
            403: "Add json to search.formats in its settings.yml.",
            429: "Its limiter is blocking Cellbot.",
        }
        return (await _ask("SearXNG", request, auth, advice, tls))[:count]


@dataclass(frozen=True)
class Tavily:
    key: str = field(repr=False)

    async def search(self, question: str, count: int, tls: ssl.SSLContext) -> list[Link]:
        request = httpx.Request(
            "POST",
            TAVILY_URL,
            headers={"Authorization": f"Bearer {self.key}"},
            json={"query": _query(question), "max_results": count},
        )
        return (await _ask("Tavily", request, None, {401: f"Check {KEY_VARIABLE}."}, tls))[:count]


def _query(question: str) -> str:
    query = " ".join(question.split())
    return query if len(query) <= _MAX_QUERY else query[:_MAX_QUERY].rsplit(" ", 1)[0]


async def _ask(
    service: str, request: httpx.Request, auth: httpx.Auth | None, advice: dict[int, str], tls: ssl.SSLContext
) -> list[Link]:
    try:
        # The reader keeps the deadline, `source_seconds`. httpx's own would end a search after 5 s.
        async with httpx.AsyncClient(verify=tls, auth=auth, timeout=None) as client:
            response = await client.send(request)
    except httpx.HTTPError:
        raise Refusal(f"{service} couldn't be reached.") from None
    if not response.is_success:
        known = advice.get(response.status_code)
        raise Refusal(f"{service} answered {response.status_code}. {remedy(known) if known else ''}".strip())
    try:
        results = _Answer.model_validate_json(response.content).results
    except ValidationError:
        raise Refusal(
            f"{service}'s answer wasn't a list of results. " + remedy("Check its address.")
        ) from None
    links = list(dict.fromkeys(Link(result.url) for result in results if result.url))
    if not links:
        raise Refusal(f"{service} found nothing.")
    return links
