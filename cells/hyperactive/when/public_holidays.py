"""The public holidays of a country or region. The `holidays` library is loaded only once one is named."""

import re
from datetime import date
from functools import lru_cache

from cells.kit.errors import Refusal

_EXAMPLES = "Give a country, such as US or Germany, or a region, such as US-CA or DE-BY."
_COMMON_NAMES = {"UK": "GB", "ENGLAND": "GB-ENG", "SCOTLAND": "GB-SCT", "WALES": "GB-WLS"}


@lru_cache(maxsize=256)
def read_region(text: str) -> str:
    """The ISO 3166 code, such as "DE-BY", for a code or a country's English name. Empty stays empty."""
    if not (typed := text.strip().upper()):
        return ""
    from holidays import country_holidays, registry

    codes = {name.upper(): names[1] for names in registry.COUNTRIES.values() for name in names}
    typed = _COMMON_NAMES.get(typed, typed)
    if code := codes.get(re.sub(r"[\s.-]", "", typed)):
        return code
    name, region = [*re.split(r"\s*[-/,_]\s*|\s+(?=\S+$)", typed, maxsplit=1), ""][:2]
    if not (code := codes.get(name.replace(" ", ""))):
        raise Refusal(f"I don't know the holidays of “{text[:40]}”. {_EXAMPLES}")
    country = country_holidays(code)
    regions = {each.upper(): each for each in country.subdivisions}
    regions |= {alias.upper(): each for alias, each in country.subdivisions_aliases.items()}
    if region not in regions:
        known = f"Its regions are {', '.join(country.subdivisions)}." if regions else "It has no regions."
        raise Refusal(f"I don't know the region “{region[:40]}” of {code}. {known}")
    return f"{code}-{regions[region]}"


def is_holiday(region: str, day: date) -> bool:
    return bool(region) and day in _holidays_in(region, day.year)


@lru_cache(maxsize=1024)
def _holidays_in(region: str, year: int) -> frozenset[date]:
    from holidays import country_holidays

    country, _, subdivision = read_region(region).partition("-")
    return frozenset(country_holidays(country, subdiv=subdivision or None, years=year))
