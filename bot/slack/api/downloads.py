"""Downloading a file from Slack, with a token that no other host may see."""

from collections.abc import Mapping
from typing import Any

import aiohttp
from yarl import URL

from bot.slack.api import Slack
from cells.kit.errors import Refusal
from cells.storm.documents.limits import refuse_too_large

TIMEOUT = aiohttp.ClientTimeout(total=60)
SLACK = URL("https://slack.com")
CANVAS = "application/vnd.slack-docs"
MOST_REDIRECTS = 5
REDIRECTS = (301, 302, 303, 307, 308)


async def download(slack: Slack, file: Mapping[str, Any]) -> bytes:
    """The content of `file`, as `files.info` describes it."""
    if file.get("is_external"):
        raise Refusal("It’s kept outside Slack. Upload a copy, or give its link.")
    url = URL(file.get("url_private_download") or file["url_private"])
    token = {"Authorization": f"Bearer {slack.credentials.bot_token}"}
    # Enterprise Grid redirects to another of Slack's hosts, and aiohttp would drop the token on the way.
    for _ in range(MOST_REDIRECTS + 1):
        async with slack.session.get(
            url,
            headers=token if is_slacks_own(url, URL(slack.credentials.api_url)) else {},
            timeout=TIMEOUT,
            allow_redirects=False,
            raise_for_status=True,
        ) as response:
            if response.status not in REDIRECTS:
                return await _content(response, file)
            url = url.join(URL(response.headers.get("Location", "")))
    raise Refusal("Slack’s download kept redirecting.")


def is_slacks_own(url: URL, api_url: URL) -> bool:
    """Whether it is on slack.com or the host of the configured API, or under one of the two."""
    return any(
        url.scheme == home.scheme and f".{url.host}".endswith(f".{home.host}") for home in (SLACK, api_url)
    )


async def _content(response: aiohttp.ClientResponse, file: Mapping[str, Any]) -> bytes:
    data = bytearray()
    async for chunk in response.content.iter_any():
        data += chunk
        refuse_too_large(len(data))
    # The sign-in page comes with status 200. Only its size tells it from a file that is HTML itself.
    is_canvas = (
        file.get("mimetype") == CANVAS and b"quip-canvas-content" in data
    )  # Its size is not its HTML's.
    if response.content_type == "text/html" and len(data) != file.get("size") and not is_canvas:
        raise Refusal("Slack sent its sign-in page in place of the file. The app may lack `files:read`.")
    return bytes(data)
