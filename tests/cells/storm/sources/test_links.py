"""Links and search, against a server of our own on loopback."""

import asyncio
import gzip
import logging
import ssl
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from cells.storm.documents.limits import MAX_SOURCE_BYTES
from cells.storm.sources import fetch, search
from cells.storm.sources.given import Link
from cells.storm.sources.reader import SourceReader
from cells.storm.sources.settings import SourceSettings

STORY = " ".join(
    f"In week {week} the pilot cut costs again, and the team wrote down why." for week in range(9)
)
PAGE = f"""<html><head><title>Pilot results</title><script>track()</script></head><body>
<nav><a href="/">Home</a></nav><article><p>{STORY}</p></article></body></html>"""


@pytest.fixture
async def site(monkeypatch):
    monkeypatch.delenv("TAVILY_API_KEY", raising=False)
    monkeypatch.setenv("no_proxy", "*")
    site = SimpleNamespace(routes={}, requests=[])

    async def handle(request):
        site.requests.append(
            SimpleNamespace(path=request.path, headers=request.headers, body=await request.text())
        )
        answer = site.routes.get(request.path, lambda _: web.Response(status=404))(request)
        return await answer if asyncio.iscoroutine(answer) else answer

    server = RawTestServer(handle)
    await server.start_server(access_log=None)
    site.port, site.url = server.port, f"http://127.0.0.1:{server.port}"
    site.routes["/note"] = lambda _: web.Response(text="A plain note.")
    yield site
    await server.close()


def redirect(to):
    return lambda _: web.Response(status=302, headers={"Location": to})


async def read(*urls, search=None, **settings):
    settings = {"allowed_hosts": ["127.0.0.1"], "source_seconds": 200} | settings
    return await SourceReader(SourceSettings(**settings)).read([Link(url) for url in urls], search)


async def reason(url, **settings):
    [unread] = (await read(url, **settings)).unread
    return unread.reason


async def test_a_page_is_read_through_a_redirect_and_compression(site):
    headers = {"Content-Encoding": "gzip", "Content-Type": "text/html"}
    site.routes["/old"] = redirect("/new")
    site.routes["/new"] = lambda _: web.Response(body=gzip.compress(PAGE.encode()), headers=headers)
    [source] = (await read(f"{site.url}/old")).sources
    assert (source.title, source.text) == ("Pilot results", STORY)


@pytest.mark.parametrize(
    ("charset", "encoding"), [("koi8-r", "koi8-r"), ("utf-8", "utf-8"), ("utf8mb4", "utf-8")]
)
async def test_text_is_read_in_the_charset_that_the_server_names(site, charset, encoding):
    headers = {"Content-Type": f"text/plain; charset={charset}"}
    site.routes["/ru"] = lambda _: web.Response(body="Да, можно".encode(encoding), headers=headers)
    assert [source.text for source in (await read(f"{site.url}/ru")).sources] == ["Да, можно"]


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
async def test_a_local_address_is_refused_before_any_request(site, host):
    assert "storm.allowed_hosts" in await reason(f"http://{host}:{site.port}/note", allowed_hosts=[])
    assert site.requests == []


async def test_a_redirect_to_a_local_address_is_refused(site):
    site.routes["/out"] = redirect(f"http://localhost:{site.port}/note")
    assert "redirects to a private or local address" in await reason(f"{site.url}/out")
    assert [request.path for request in site.requests] == ["/out"]


async def test_only_the_web_is_fetched(site, tmp_path):
    site.routes["/out"] = redirect(tmp_path.as_uri())
    assert "http://" in await reason(tmp_path.as_uri())
    assert "redirects to something other" in await reason(f"{site.url}/out")


async def test_faults_are_named(site):
    site.routes["/loop"] = redirect("/loop")
    assert "404 Not Found" in await reason(f"{site.url}/gone")
    assert "redirects more than" in await reason(f"{site.url}/loop")
    assert "valid link" in await reason("http://127.0.0.1:port/")


async def test_an_endless_source_is_refused_while_it_streams(site):
    async def endless(request):
        await (response := web.StreamResponse()).prepare(request)
        while True:
            await response.write(b"more " * 20_000)

    site.routes["/endless"] = endless
    assert "10 MB" in await reason(f"{site.url}/endless")


async def test_the_limit_holds_for_the_inflated_size(site):
    body = gzip.compress(b"a" * (MAX_SOURCE_BYTES + 1))
    site.routes["/small"] = lambda _: web.Response(body=body, headers={"Content-Encoding": "gzip"})
    assert "10 MB" in await reason(f"{site.url}/small")


async def test_a_silent_server_is_left_at_the_deadline(site):
    site.routes["/silent"] = lambda _: asyncio.Event().wait()
    assert "longer than 0.2 seconds" in await reason(f"{site.url}/silent", source_seconds=0.2)


async def test_links_are_fetched_all_at_once(site):
    together = asyncio.Barrier(3)

    async def wait_for_the_others(request):
        await together.wait()
        return web.Response(text=f"Part {request.query['n']}")

    site.routes["/part"] = wait_for_the_others
    reading = await read(*(f"{site.url}/part?n={n}" for n in range(3)), source_seconds=30)
    assert [source.text for source in reading.sources] == ["Part 0", "Part 1", "Part 2"]


async def test_credentials_go_to_their_own_host_and_nowhere_else(site, caplog):
    caplog.set_level(logging.DEBUG)
    site.routes["/out"] = redirect(f"http://localhost:{site.port}/gone")
    link = f"http://kim:hunter2@127.0.0.1:{site.port}/out?token=hunter2"
    reading = await read(link, allowed_hosts=["127.0.0.1", "localhost"])
    assert [r.headers.get("Authorization") for r in site.requests] == ["Basic a2ltOmh1bnRlcjI=", None]
    assert reading.unread
    assert "hunter2" not in f"{reading} {caplog.text}"


def certificate_for(host):
    key = ec.generate_private_key(ec.SECP256R1())
    name, now = x509.Name.from_rfc4514_string(f"CN={host}"), datetime.now(UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    certificate = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), False)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.sign(key, hashes.SHA256()).public_bytes(pem) + private


async def test_it_connects_to_the_checked_address_under_the_links_own_name(tmp_path, monkeypatch):
    async def resolve(host, port):
        return ["127.0.0.1"]

    async def echo_host(request):
        return web.Response(text=request.host)

    (pem := tmp_path / "wiki.pem").write_bytes(certificate_for("wiki.test"))
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    monkeypatch.setattr(fetch, "resolve", resolve)
    (tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(pem)
    await (server := RawTestServer(echo_host)).start_server(ssl=tls)
    port = server.port
    reading = await read(
        f"https://wiki.test:{port}/", f"https://other.test:{port}/", allowed_hosts=["*.test"]
    )
    await server.close()
    assert [source.text for source in reading.sources] == [f"wiki.test:{port}"]
    assert "certificate" in reading.unread[0].reason


def results(*urls):
    return lambda _: web.json_response({"results": [{"url": url, "title": "A hit"} for url in urls]})


async def test_searxng_results_are_read_under_the_same_rules(site, caplog):
    caplog.set_level(logging.INFO)
    site.routes["/search"] = results(
        f"{site.url}/note", f"http://localhost:{site.port}/x", f"{site.url}/third"
    )
    reading = await read(search="!!g Merge now?", searxng_url=site.url, search_results=2)
    assert site.requests[0].body == "q=g+Merge+now%3F&format=json"
    assert [source.text for source in reading.sources] == ["A plain note."]
    assert ["private" in unread.reason for unread in reading.unread] == [True]
    assert "Merge" not in caplog.text


async def test_a_failed_search_is_named_and_the_links_are_still_read(site):
    site.routes["/search"] = lambda _: web.Response(status=403)
    reading = await read(f"{site.url}/note", search="Merge?", searxng_url=site.url)
    assert len(reading.sources) == 1
    assert (reading.unread[0].origin, "search.formats" in reading.unread[0].reason) == ("Web search", True)


async def test_tavily_is_asked_only_when_its_key_is_set(site, monkeypatch):
    monkeypatch.setattr(search, "TAVILY_URL", f"{site.url}/search")
    site.routes["/search"] = results(f"{site.url}/note")
    assert not (await read(search="Merge?")).sources
    monkeypatch.setenv("TAVILY_API_KEY", "tvly-test")
    assert len((await read(search="Merge?")).sources) == 1
    assert site.requests[0].headers["Authorization"] == "Bearer tvly-test"
    assert site.requests[0].body == '{"query":"Merge?","max_results":5}'
    assert "Authorization" not in site.requests[1].headers
