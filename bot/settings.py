"""Every setting. `bot.load_settings` reads them from `cellbot.toml` and the environment."""

from typing import Literal

from platformdirs import user_data_path
from pydantic import Field, field_validator
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from bot.logs import LogFormat
from bot.slack.settings import SlackSettings
from cells.actions.core import CoreSettings

DATABASE_BACKENDS = ("sqlite", "postgresql", "postgres")


class Settings(CoreSettings):
    database_url: str = Field(
        default_factory=lambda: f"sqlite:///{user_data_path('cellbot') / 'cellbot.db'}",
        repr=False,
        description="`sqlite:///FILE` or `postgresql://…`. Unset, `cellbot.db` in the user's data folder.",
    )
    host: str = Field(default="127.0.0.1", description="The address that `port` listens on.")
    port: int | None = Field(
        default=None, ge=0, le=65535, description="Serves `/healthz` and `/metrics`. `--port` overrides it."
    )
    log_level: Literal["debug", "info", "warning", "error"] = Field(
        default="info", description="The least severe kind of line that is logged."
    )
    log_format: LogFormat = Field(default="json", description="How log lines on standard error are written.")
    retention_days: float = Field(
        default=90,
        ge=0,
        le=36500,
        description="How long conversations and logs of effort verdicts are kept. 0 keeps them for ever.",
    )

    slack: SlackSettings = SlackSettings()

    @field_validator("log_level", mode="before")
    @classmethod
    def _in_any_case(cls, level: object) -> object:
        return level.lower() if isinstance(level, str) else level

    @field_validator("database_url")
    @classmethod
    def _names_a_database(cls, url: str) -> str:
        try:
            parsed = make_url(url)
        except (ArgumentError, ValueError):
            parsed = None
        if (
            not parsed
            or parsed.get_backend_name() not in DATABASE_BACKENDS
            or parsed.database in (None, "", ":memory:")
        ):
            raise ValueError("write it as sqlite:///cellbot.db or postgresql://user@host/database")
        return url
