"""Whether a person writes the day or the month first, as far as their Slack locale settles it."""

import re

_MONTH_FIRST = ("ja", "ko", "zh")
_UNITED_STATES = re.compile(
    r"US/|Pacific/Honolulu|America/(?:New_York|Chicago|Denver|Los_Angeles|Phoenix|Anchorage|Adak|Boise|Detroit"
    r"|Indiana|Kentucky|North_Dakota)"
)


def is_day_first(locale: str | None, zone_key: str) -> bool | None:
    if not locale:
        return None
    if locale == "en-US":
        # It is Slack's default all over the world, so it says something only in the United States.
        return False if _UNITED_STATES.match(zone_key) else None
    return not locale.startswith(_MONTH_FIRST)
