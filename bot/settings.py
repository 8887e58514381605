"""Every setting. `bot.load_settings` reads them from `cellbot.toml` and the environment."""

import re
from typing import Literal

from platformdirs import user_data_path
from pydantic import Field, field_validator
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from bot.agents.settings import AgentSettings
from bot.logs import LogFormat
from bot.slack.settings import SlackSettings
from cells.actions.core import CoreSettings

DATABASE_BACKENDS = ("sqlite", "postgresql", "postgres")
MEMBER_ID = re.compile(r"[UW][A-Z0-9]{2,}")
WHERE_IDS_ARE = "In Slack, open the person's profile, press ⋮ and then Copy member ID"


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
        description="Days that conversations, effort verdicts and the audit log are kept. 0 is for ever.",
    )
    allowed_people: tuple[str, ...] = Field(
        default=(), description="The member IDs of the only people who may use the bot. Unset, everyone may."
    )
    forget_leavers_after_days: float | None = Field(
        default=None,
        ge=1,
        le=36500,
        description="Erase a person's data this long after their account is deactivated. Unset, it is kept.",
    )

    slack: SlackSettings = SlackSettings()
    agents: AgentSettings = AgentSettings()

    @field_validator("log_level", mode="before")
    @classmethod
    def _in_any_case(cls, level: object) -> object:
        return level.lower() if isinstance(level, str) else level

    @field_validator("allowed_people")
    @classmethod
    def _are_member_ids(cls, people: tuple[str, ...]) -> tuple[str, ...]:
        ids = tuple(person.strip().strip("<@>") for person in people)
        if others := [each for each in ids if not MEMBER_ID.fullmatch(each)]:
            raise ValueError(f"“{others[0]}” is not a member ID, such as U0123ABCD. {WHERE_IDS_ARE}")
        return ids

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
