import pytest
from pydantic import ValidationError

from cells.storm.sources.addresses import is_allowed, is_public, public_form
from cells.storm.sources.settings import SourceSettings

NOT_PUBLIC = """
127.0.0.1 127.1 2130706433 0x7f000001 0177.0.0.1 0 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.169.254
100.64.0.1 192.0.0.192 198.18.0.1 224.0.0.1 255.255.255.255 168.63.129.16 :: ::1 0:0:0:0:0:0:0:1 fe80::1%eth0
fc00::1 fd00:ec2::254 fec0::1 ff0e::1 ::ffff:127.0.0.1 ::ffff:a00:1 ::127.0.0.1 64:ff9b::a00:1 64:ff9b:1::1
2002:7f00:1:: 2001::1 2001:db8::1 localhost
"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_an_address_off_the_public_internet_is_known_however_it_is_spelled(address):
    assert not is_public(address)


@pytest.mark.parametrize(
    "address", ["8.8.8.8", "172.32.0.1", "2606:4700::1", "::ffff:8.8.8.8", "64:ff9b::808:808"]
)
def test_a_public_address_is_public(address):
    assert is_public(address)


@pytest.mark.parametrize(
    ("host", "entry", "allowed"),
    [
        ("wiki.internal.", "Wiki.Internal", True),
        ("wiki.internal", "wiki.internal:80", True),
        ("wiki.internal", "wiki.internal:8080", False),
        ("evilwiki.internal", "wiki.internal", False),
        ("a.b.corp.example", "*.corp.example", True),
        ("evilcorp.example", "*.corp.example", False),
        ("::1", "[::1]:80", True),
        ("::1", "::1:80", False),
    ],
)
def test_an_allowed_host_is_matched_whole(host, entry, allowed):
    assert is_allowed(host, 80, SourceSettings(allowed_hosts=[entry]).allowed_hosts) is allowed


def test_a_link_among_the_allowed_hosts_is_refused():
    with pytest.raises(ValidationError, match="host:port"):
        SourceSettings(allowed_hosts=["https://wiki.internal/"])


@pytest.mark.parametrize(
    ("link", "shown"),
    [
        ("https://kim:hunter2@a.example/x", "https://a.example/x"),
        ("https://kim:hun/t@er#2@a.example/x", "https://a.example/x"),
        ("kim:hunter2@a.example", "a.example"),
        ("https://hunter2@a.example:8443/@kim", "https://a.example:8443/@kim"),
        ("https://a.example:8443/@kim?page=2", "https://a.example:8443/@kim?page=2"),
        ("https://a.example/?id=7&X-Amz-Signature=abc", "https://a.example/?id=7&X-Amz-Signature=hidden"),
        ("https://a.example/#access_token=abc", "https://a.example/#access_token=hidden"),
        ("https://a.example/?author=kim&keyword=tax", "https://a.example/?author=kim&keyword=tax"),
    ],
)
def test_a_link_is_shown_without_credentials(link, shown):
    assert public_form(link) == shown
