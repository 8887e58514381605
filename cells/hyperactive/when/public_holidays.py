"""The public holidays of a country or region. The `holidays` library is loaded only once one is named."""

import re
from collections import Counter
from datetime import date
from functools import lru_cache

from cells.kit.errors import Refusal

_EXAMPLES = "Give a country, such as US or Germany, or a region, such as US-CA or DE-BY."
_COMMON_NAMES = {"UK": "GB", "ENGLAND": "GB-ENG", "SCOTLAND": "GB-SCT", "WALES": "GB-WLS"}
_COMMON_NAMES |= {"NORTHERN IRELAND": "GB-NIR", "GREAT BRITAIN": "GB", "BRITAIN": "GB"}
_SAMPLE_YEAR = 2027
_MOST_MISSING = 1


def read_region(text: str) -> str:
    """As `region_code`, but a country whose holidays are set by its regions needs one of them named."""
    code = region_code(text)
    if code and _is_set_by_regions(code):
        from holidays import country_holidays

        country = country_holidays(code)
        names = {each: alias for alias, each in reversed(country.subdivisions_aliases.items())}
        known = [
            f"{code}-{each}" + (f" ({names[each]})" if each in names else "") for each in country.subdivisions
        ]
        raise Refusal(f"Holidays differ within “{text.strip()[:40]}”. Name one of these: {', '.join(known)}.")
    return code


@lru_cache(maxsize=256)
def region_code(text: str) -> str:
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

    code = region_code(region)
    country, _, subdivision = code.partition("-")
    days = frozenset(country_holidays(country, subdiv=subdivision or None, years=year))
    # An earlier release let a person store such a country alone.
    return days | _kept_by_most_regions(code, year) if _is_set_by_regions(code) else days


@lru_cache(maxsize=256)
def _is_set_by_regions(code: str) -> bool:
    """Its own list lacks days that most of it takes off, as the United Kingdom's lacks Easter Monday."""
    return "-" not in code and len(_kept_by_most_regions(code, _SAMPLE_YEAR)) > _MOST_MISSING


def _kept_by_most_regions(code: str, year: int) -> frozenset[date]:
    """Of the weekdays that are not on the country's own list."""
    from holidays import country_holidays

    country = country_holidays(code, years=year)
    regions = country.subdivisions
    counts = Counter(day for each in regions for day in country_holidays(code, subdiv=each, years=year))
    return frozenset(
        day
        for day, count in counts.items()
        if 2 * count > len(regions) and day.weekday() < 5 and day not in country
    )
