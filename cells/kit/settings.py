"""The base of every table in `cellbot.toml`."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """Give each field a default and a `description`: the settings reference is drawn from them."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, validate_default=True)
