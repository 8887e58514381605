"""The base of every table in `cellbot.toml`."""

from typing import get_origin

from pydantic import BaseModel, ConfigDict, ValidationInfo, field_validator


class Section(BaseModel):
    """Give each field a default and a `description`: the settings reference is drawn from them."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, validate_default=True)

    @field_validator("*", mode="before")
    @classmethod
    def _a_list_may_be_text_with_commas(cls, value: object, info: ValidationInfo) -> object:
        if isinstance(value, str) and get_origin(cls.model_fields[str(info.field_name)].annotation) is tuple:
            return [entry.strip() for entry in value.split(",") if entry.strip()]
        return value
