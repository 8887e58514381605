"""Where each kind of judge is found, and which key is meant for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Annotated, TypeAlias
from urllib.parse import urlsplit

from pydantic import AfterValidator


class Backend(StrEnum):
    JEV = "jev"
    OPENROUTER = "openrouter"
    OPENAI = "openai"
    CLOUDFLARE = "cloudflare"
    GOOGLE = "google"
    CUSTOM = "custom"
    LOCAL = "local"
    EMBEDDED = "embedded"


class Dialect(Enum):
    SYSTEM_ONE = auto()
    CHAT = auto()
    VENDOR = auto()


def _check_address(url: str) -> str:
    parts = urlsplit(url.strip())
    if url and not (parts.scheme in {"http", "https"} and parts.hostname and parts.port != 0):
        raise ValueError("should be a URL that starts with http:// or https://")
    return url.strip()


Address: TypeAlias = Annotated[str, AfterValidator(_check_address)]
"""A setting that holds a server's URL, or nothing."""


@dataclass(frozen=True, slots=True)
class Service:
    dialect: Dialect
    url: str = ""
    model: str = ""
    key_variables: tuple[str, ...] = ()
    url_variable: str = ""
    model_variable: str = ""


LOCAL_URL = "http://127.0.0.1:8080/v1"
SERVICES = {
    Backend.JEV: Service(
        Dialect.SYSTEM_ONE,
        "https://api.typesafe.ai",
        "jev-latest",
        ("TYPESAFE_API_KEY",),
        "TYPESAFE_BASE_URL",
        "TYPESAFE_DEFAULT_MODEL",
    ),
    Backend.OPENROUTER: Service(
        Dialect.SYSTEM_ONE,
        "https://openrouter.ai/api/v1",
        "~typesafe/jev-latest",
        ("OPENROUTER_API_KEY",),
        "OPENROUTER_BASE_URL",
    ),
    Backend.OPENAI: Service(
        Dialect.VENDOR, "https://api.openai.com/v1", "gpt-6-luna", ("OPENAI_API_KEY",), "OPENAI_BASE_URL"
    ),
    Backend.CLOUDFLARE: Service(Dialect.VENDOR, "", "@cf/cloudflare/clef", ("CLOUDFLARE_API_TOKEN",)),
    Backend.GOOGLE: Service(
        Dialect.VENDOR,
        "https://generativelanguage.googleapis.com",
        "gemini-decision-1",
        ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
        "GOOGLE_GEMINI_BASE_URL",
    ),
    Backend.CUSTOM: Service(Dialect.SYSTEM_ONE, model="jev-latest", model_variable="TYPESAFE_DEFAULT_MODEL"),
    Backend.LOCAL: Service(Dialect.CHAT, LOCAL_URL),
}


@dataclass(frozen=True, slots=True)
class JudgeConnection:
    """A judge as a cell's settings describe it. What is left empty comes from the service's defaults."""

    backend: Backend
    timeout: float
    url: str = ""
    model: str = ""
    url_setting: str = ""
    """The setting to name when the address is missing or does not answer."""
    key_variables: tuple[str, ...] = ()
    """Tried before the service's own."""
    key_optional: bool = False
    speaks_chat: bool = False
    """For `custom`, which is otherwise a System One endpoint."""


@dataclass(frozen=True, slots=True)
class JudgeEndpoint:
    """A connection with the environment filled in."""

    connection: JudgeConnection
    dialect: Dialect
    url: str
    model: str
    key_variables: tuple[str, ...]
    key: str = field(repr=False)

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc.rpartition("@")[2]

    @property
    def lacks_key(self) -> bool:
        return bool(self.key_variables) and not self.key and not self.connection.key_optional


def resolve(connection: JudgeConnection, environment: Mapping[str, str]) -> JudgeEndpoint:
    def first_set(*variables: str) -> str:
        return next(filter(None, (environment.get(name, "").strip() for name in variables)), "")

    service = SERVICES[connection.backend]
    url = connection.url or first_set(service.url_variable) or service.url
    if (
        not url
        and connection.backend is Backend.CLOUDFLARE
        and (account := first_set("CLOUDFLARE_ACCOUNT_ID"))
    ):
        url = f"https://api.cloudflare.com/client/v4/accounts/{account}"
    dialect = Dialect.CHAT if connection.speaks_chat else service.dialect
    default_model = "" if dialect is Dialect.CHAT else first_set(service.model_variable) or service.model
    key_variables = connection.key_variables + service.key_variables
    return JudgeEndpoint(
        connection, dialect, url, connection.model or default_model, key_variables, first_set(*key_variables)
    )
