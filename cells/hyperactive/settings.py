"""The `[hyperactive]` table."""

import re
from collections.abc import Callable

from pydantic import Field, ValidationInfo, field_validator

from cells.hyperactive.when.public_holidays import read_region
from cells.hyperactive.when.weekly_hours import read_days, read_window
from cells.kit.errors import Refusal
from cells.kit.settings import Section

USUAL_QUIET_HOURS = "22:00-07:00"


class HyperactiveSettings(Section):
    pulse_minutes: float = Field(
        default=5, gt=0, le=10_080, description="The least time between two DMs that the bot times itself."
    )
    max_items: int = Field(
        default=5,
        ge=1,
        description="The most items in one DM; the rest wait behind Show more. Slack has room for 12.",
    )
    max_nudges_per_day: int = Field(
        default=3, ge=1, description="The most DMs a day that the bot times itself. Named times don't count."
    )
    card_minutes: float = Field(
        default=60,
        gt=0,
        le=100_000,
        description="The wait before a card is asked again, and again before a low-stakes one is settled.",
    )
    stale_days: float = Field(
        default=3,
        gt=0,
        le=365,
        description="Work days that a week goal may stand still before its one nudge. "
        "A month goal gets twice as long; a quarter or year goal, four times.",
    )
    quiet_hours: str = Field(
        default=USUAL_QUIET_HOURS, description="Nothing is sent in these local hours. Empty is never quiet."
    )
    work_hours: str = Field(
        default="09:00-18:00",
        description="What the bot times itself waits for these local hours. "
        "Empty turns that off, on weekends too unless `work_days` is set.",
    )
    work_days: str = Field(default="mon-fri", description="The days on which `work_hours` apply.")
    holidays: str = Field(
        default="",
        description="A country or region, such as `US` or `DE-BY`, whose public holidays are not work days.",
    )
    track_reaction: str = Field(
        default="pushpin",
        description="The name of the emoji with which a person tracks a message. Empty turns that off.",
    )

    @field_validator("track_reaction")
    @classmethod
    def _emoji_name(cls, text: str) -> str:
        name = text.strip().strip(":").lower()
        if not re.fullmatch(r"[\w+'-]*", name):
            raise ValueError(f"Give the emoji's name as Slack shows it, such as pushpin, and not “{text}”.")
        return name

    @field_validator("quiet_hours", "work_hours", "work_days", "holidays")
    @classmethod
    def _readable(cls, text: str, info: ValidationInfo) -> str:
        readers: dict[str, Callable[[str], object]] = {"work_days": read_days, "holidays": read_region}
        try:
            readers.get(info.field_name or "", read_window)(text)
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None
        return text
