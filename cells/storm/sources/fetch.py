"""Fetching a link: public addresses only, on every hop, and never more than the size limit."""

import asyncio
import socket
import ssl
import zlib
from base64 import b64encode
from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import dataclass

import httpx

from cells.kit.errors import Refusal
from cells.kit.remedies import remedy
from cells.storm.documents.limits import MAX_SOURCE_BYTES, refuse_too_large
from cells.storm.documents.reading import Document
from cells.storm.sources.addresses import is_allowed, is_public

MAX_REDIRECTS = 8
_CONNECT_SECONDS = 10
_PORTS = {"http": 80, "https": 443}
_HEADERS = {
    "User-Agent": "Mozilla/5.0 (compatible; Cellbot)",
    "Accept": "text/html, application/pdf, text/*;q=0.9, */*;q=0.5",
    "Accept-Encoding": "gzip",
}


@dataclass(frozen=True)
class Fetcher:
    allowed_hosts: Sequence[str]
    tls: ssl.SSLContext

    async def fetch(self, link: str) -> Document:
        """Raises a Refusal that never repeats the link. The caller sets the deadline."""
        try:
            return await self._follow(httpx.URL(link.strip()))
        except (httpx.InvalidURL, UnicodeError):
            raise Refusal("It isn't a valid link, or it redirects to one that isn't.") from None
        except (httpx.TransportError, OSError) as error:
            raise Refusal(_connection_fault(error)) from None

    async def _follow(self, url: httpx.URL) -> Document:
        for hop in range(MAX_REDIRECTS + 1):
            addresses = await self._checked_addresses(url, "It redirects to" if hop else "It points to")
            # A bare transport logs no URL and uses no proxy. One for each hop, as it pools by address.
            async with (
                httpx.AsyncHTTPTransport(verify=self.tls) as transport,
                aclosing(await _get(transport, url, addresses)) as response,
            ):
                if not response.has_redirect_location:
                    return await _document(url, response)
                url = url.join(response.headers["Location"])
        raise Refusal(f"It redirects more than {MAX_REDIRECTS} times.")

    async def _checked_addresses(self, url: httpx.URL, lead: str) -> list[str]:
        if url.scheme not in _PORTS or not url.host:
            raise Refusal(f"{lead} something other than an http:// or https:// address.")
        port = url.port or _PORTS[url.scheme]
        if not 0 < port < 65536:
            raise httpx.InvalidURL("port")
        addresses = await resolve(url.raw_host.decode(), port)
        if not is_allowed(url.host, port, self.allowed_hosts) and not all(map(is_public, addresses)):
            raise Refusal(
                f"{lead} a private or local address ({url.host}). "
                + remedy(
                    "A private host can be allowed in storm.allowed_hosts.", "An admin can allow that host."
                )
            )
        return addresses


async def resolve(host: str, port: int) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, port, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


async def _get(transport: httpx.AsyncHTTPTransport, url: httpx.URL, addresses: list[str]) -> httpx.Response:
    """Connects to the addresses that were checked, so that a second DNS answer can't change them."""
    headers = {**_HEADERS, "Host": url.netloc.decode()}
    if url.userinfo:
        headers["Authorization"] = "Basic " + b64encode(f"{url.username}:{url.password}".encode()).decode()
    request = httpx.Request(
        "GET",
        url.copy_with(host=addresses[0], userinfo=b""),
        headers=headers,
        extensions={"sni_hostname": url.raw_host.decode(), "timeout": {"connect": _CONNECT_SECONDS}},
    )
    try:
        return await transport.handle_async_request(request)
    except (httpx.ConnectError, httpx.ConnectTimeout):
        if len(addresses) == 1:
            raise
        return await _get(transport, url, addresses[1:])


async def _document(url: httpx.URL, response: httpx.Response) -> Document:
    if not response.is_success:
        status = f"{response.status_code} {httpx.codes.get_reason_phrase(response.status_code)}".strip()
        advice = " If it needs a sign-in, add it as a file." if response.status_code in (401, 403) else ""
        raise Refusal(f"The server answered {status}.{advice}")
    refuse_too_large(int(response.headers.get("Content-Length", 0)))
    return Document(
        name=url.path,
        data=await _body(response),
        media_type=response.headers.get("Content-Type", "").partition(";")[0].strip().lower(),
        charset=response.encoding if response.charset_encoding else None,
    )


async def _body(response: httpx.Response) -> bytes:
    """Inflated here because httpx inflates each chunk whole, however large it turns out."""
    encoding = response.headers.get("Content-Encoding", "").lower() or "identity"
    if encoding not in ("identity", "gzip", "x-gzip", "deflate"):
        raise Refusal("The server compressed it in a way that wasn't asked for.")
    inflater = None if encoding == "identity" else zlib.decompressobj(zlib.MAX_WBITS | 32)
    body = bytearray()
    try:
        async for chunk in response.aiter_raw():
            body += inflater.decompress(chunk, MAX_SOURCE_BYTES + 1 - len(body)) if inflater else chunk
            refuse_too_large(max(len(body), response.num_bytes_downloaded))
    except zlib.error:
        raise Refusal("The server sent damaged compressed data.") from None
    if inflater and body and not inflater.eof:
        raise Refusal("The server sent only part of it.")
    return bytes(body)


def _connection_fault(error: Exception) -> str:
    if isinstance(error, socket.gaierror):
        return "Its host name wasn't found."
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return "Its TLS certificate isn't valid for that host, or isn't trusted."
    if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
        return "Its server couldn't be reached."
    return "The connection broke before all of it arrived."
