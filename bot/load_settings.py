"""Reads the settings from `cellbot.toml`, then the environment and `.env`, and names any fault in them."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, get_args, get_origin

from dotenv import load_dotenv
from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails
from pydantic_settings import (
    BaseSettings,
    EnvSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
    SettingsError,
)

from bot.settings import Settings
from cells.kit.errors import Refusal, nearest

PREFIX = "CELLBOT_"
CONFIG_VARIABLE = "CELLBOT_CONFIG"
DEFAULT_FILE = "cellbot.toml"
CLIENT_VARIABLES = ("CELLBOT_AGENT_URL", "CELLBOT_AGENT_TOKEN")
"""They are for `cellbot ask`, which reads no settings."""
IMAGE_PORT = 3000
"""The Dockerfile's CELLBOT_PORT."""

# Kubernetes gives a pod these for each Service of its namespace, such as `cellbot` or `cellbot-db`.
_SERVICE_LINK = re.compile(
    rf"{PREFIX}(?:\w+_)?(?:SERVICE_HOST=|SERVICE_PORT\w*=|PORT_\d+_(?:TCP|UDP|SCTP)\w*=|PORT=(?:tcp|udp|sctp)://)"
)
_LOOKS_SECRET = re.compile(r"(?:^|[_.-])(?:api_?keys?|key|token|secret|password)$", re.IGNORECASE)
_KEY_VARIABLES = {
    r"^providers\.": "a variable of your choice, and name it in api_key_env",
    r"bot_token": "SLACK_BOT_TOKEN",
    r"app_token": "SLACK_APP_TOKEN",
    r"signing": "SLACK_SIGNING_SECRET",
    r"^effortless\.custom": "EFFORTLESS_HERMES_CUSTOM_API_KEY",
    r"^effortless\.typesafe": "EFFORTLESS_HERMES_TYPESAFE_KEY or TYPESAFE_API_KEY",
    r"^adaptive\.custom": "CUSTOM_SCORER_API_KEY",
    r"openrouter": "OPENROUTER_API_KEY",
    r"openai": "OPENAI_API_KEY",
    r"anthropic": "ANTHROPIC_API_KEY",
    r"google|gemini": "GOOGLE_API_KEY",
    r"^storm\.": "BRAVE_API_KEY",
    r"typesafe|^effortless|^adaptive|^switchyard": "TYPESAFE_API_KEY",
    r"": "the variable of its provider, such as OPENAI_API_KEY",
}


class _Environment(EnvSettingsSource):
    def decode_complex_value(self, field_name: str, field: FieldInfo, value: Any) -> Any:
        """What is not JSON is left to `Section`, which reads `a,b` as a list."""
        is_json = value.lstrip().startswith(("[", "{"))
        return super().decode_complex_value(field_name, field, value) if is_json else value


class _FileThenEnvironment(BaseSettings, Settings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_nested_delimiter="__")

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        *_unused: PydanticBaseSettingsSource,
        **_also_unused: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return _Environment(settings_cls), init_settings


def load_settings(**overrides: object) -> Settings:
    """Raises a Refusal that names every fault. `.env` is loaded into the environment, where keys are read."""
    links = [name for name, value in os.environ.items() if _SERVICE_LINK.match(f"{name}={value}")]
    for name in links:
        del os.environ[name]
    displaced = {"port": IMAGE_PORT} if f"{PREFIX}PORT" in links else {}
    try:
        load_dotenv(".env", encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise Refusal(f"Can't read .env as UTF-8 text: {type(error).__name__}.") from error
    for name in overrides:
        os.environ.pop(PREFIX + name.upper(), None)
    from_file: dict[str, Any] = displaced | _read_file() | overrides
    faults = [*_unknown_keys(from_file, Settings, ""), *_unknown_variables(from_file)]
    if not faults:
        try:
            return _FileThenEnvironment(**from_file)
        except ValidationError as error:
            faults = [_bad_value(details) for details in error.errors()]
        except SettingsError as error:
            faults = [f"An environment variable holds broken JSON: {error}."]
    raise Refusal("\n".join(faults))


def _read_file() -> dict[str, Any]:
    named = os.environ.get(CONFIG_VARIABLE)
    path = Path(named or DEFAULT_FILE).expanduser()
    if not named and not path.exists():
        return {}
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise Refusal(f"Can't read the settings file {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise Refusal(f"{path} is not UTF-8 text. Save it again as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"{path} is not valid TOML: {error}. Text values need straight quotes.") from error


def _table_of(field: FieldInfo) -> type[BaseModel] | None:
    annotation = get_args(field.annotation)[1] if get_origin(field.annotation) is dict else field.annotation
    return annotation if isinstance(annotation, type) and issubclass(annotation, BaseModel) else None


def setting_fields(table: type[BaseModel] = Settings, prefix: str = "") -> Iterator[tuple[str, FieldInfo]]:
    """Each setting under its dotted name, such as `storm.judge` or `providers.NAME.base_url`."""
    for name, field in table.model_fields.items():
        if inner := _table_of(field):
            yield from setting_fields(
                inner, f"{prefix}{name}.{'NAME.' * (get_origin(field.annotation) is dict)}"
            )
        else:
            yield prefix + name, field


def _unknown_keys(given: Mapping[str, Any], table: type[BaseModel], prefix: str) -> Iterator[str]:
    for key, value in given.items():
        field = table.model_fields.get(key)
        if field is None:
            yield _unknown_key(prefix, key, table)
        elif (inner := _table_of(field)) and isinstance(value, dict):
            named = value if get_origin(field.annotation) is dict else {"": value}
            for name, entries in named.items():
                if isinstance(entries, dict):
                    yield from _unknown_keys(entries, inner, f"{prefix}{key}.{name}.".replace("..", "."))


def _unknown_key(prefix: str, key: str, table: type[BaseModel]) -> str:
    name = prefix + key
    if _LOOKS_SECRET.search(name) and not nearest(key, table.model_fields, cutoff=0.9):
        variable = next(
            variable for pattern, variable in _KEY_VARIABLES.items() if re.search(pattern, name.lower())
        )
        return f"{name}: keys come only from the environment. Remove it, and set {variable}."
    elsewhere = next((known for known, _ in setting_fields() if known.rpartition(".")[2] == key), None)
    meant = elsewhere or prefix + str(nearest(key, table.model_fields, cutoff=0))
    return f"{name} is not a setting. The nearest is {meant}."


def _unknown_variables(from_file: Mapping[str, Any]) -> Iterator[str]:
    known = [
        CONFIG_VARIABLE,
        *CLIENT_VARIABLES,
        *(PREFIX + name.replace(".", "__").upper() for name, _ in setting_fields()),
    ]
    tables = {PREFIX + name.upper() for name in Settings.model_fields}
    for variable in os.environ:
        general = re.sub(r"(?<=^CELLBOT_PROVIDERS__).+(?=__)", "NAME", variable.upper())
        # A variable that api_key_env names may start with the prefix too.
        holds_a_key = variable in os.environ.values() or variable in repr(from_file.get("providers"))
        if general.startswith(PREFIX) and general not in {*known, *tables} and not holds_a_key:
            meant = str(nearest(general, map(str.lower, known), cutoff=0)).upper()
            yield f"{variable} is not a setting. The nearest is {meant}."


def _bad_value(details: ErrorDetails) -> str:
    name = ".".join(str(part) for part in details["loc"])
    cause = details["msg"].removeprefix("Value error, ").removeprefix("Input ").rstrip(".")
    given = details["input"]
    if not name:
        return f"{cause}."
    if not isinstance(given, str | int | float) or re.search("url|endpoint|_env", name):
        return f"{name}: {cause}."  # The value might hold a key.
    choices = re.findall(r"'([^']+)'", details.get("ctx", {}).get("expected", ""))
    meant = nearest(str(given), choices, cutoff=0)
    return f"{name} = {given!r}: {cause}." + (f" The nearest is {meant!r}." if meant else "")
