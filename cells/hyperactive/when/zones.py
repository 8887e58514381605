"""Time zones by the names that people give them."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from cells.hyperactive.when.parts import UnreadableWhen
from cells.hyperactive.when.words import ZONES_LIKE_WORDS

# People write EST all year round, so a summer or winter name means the place, not the offset.
_PLACES = {
    "UTC": "utc gmt z zulu",
    "America/New_York": "et est edt eastern east_coast",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific west_coast",
    "America/Anchorage": "akst akdt",
    "America/Sao_Paulo": "brt",
    "Pacific/Honolulu": "hst",
    "Europe/London": "bst uk",
    "Europe/Berlin": "cet cest",
    "Europe/Athens": "eet eest",
    "Europe/Moscow": "msk",
    "Africa/Johannesburg": "sast",
    "Asia/Singapore": "sgt",
    "Asia/Hong_Kong": "hkt",
    "Asia/Tokyo": "jst",
    "Asia/Seoul": "kst",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acst acdt",
    "Australia/Sydney": "aet aest aedt",
    "Pacific/Auckland": "nzt nzst nzdt",
}
_BY_ABBREVIATION = {name: key for key, names in _PLACES.items() for name in names.split()}
_ONLY_IF_OWN = (
    *("ist", "idt", "ast", "adt", "gst", "sst", "nst", "ndt", "wat"),
    *("wet", "wib", "pkt", "ict", "pht", "npt", "myt", "trt", "clt"),
    *("irst", "wita", "uyt", "pyt", "chst", "mmt", *ZONES_LIKE_WORDS),
)
_NICKNAMES = {
    "America/New_York": "ny nyc boston",
    "America/Los_Angeles": "la sf california seattle",
    "Asia/Kolkata": "india delhi mumbai bangalore",
    "Asia/Shanghai": "china beijing",
    "Asia/Tokyo": "japan",
    "Europe/Berlin": "germany german",
}
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d\d?):?(\d\d)?")

ABBREVIATION = f"(?:{'|'.join([*_BY_ABBREVIATION, *_ONLY_IF_OWN])})".replace("_", " ")


def zone_key(name: str, own: ZoneInfo, year: int) -> str:
    """The IANA name, or "UTC+02:00", for a zone as typed in lower case."""
    if offset := _OFFSET.fullmatch(name):
        hours, minutes = int(offset[2]), int(offset[3] or 0)
        if hours > 14 or minutes > 59:
            raise UnreadableWhen(f"No time zone is {name.upper()}.")
        return f"UTC{offset[1]}{hours:02}:{minutes:02}"
    own_names = {datetime(year, month, 1, tzinfo=own).strftime("%Z").lower() for month in (1, 7)}
    if name.lower() in own_names - {"gmt", "utc"}:
        return own.key
    if name in _ONLY_IF_OWN:
        raise UnreadableWhen(f"{name.upper()} is ambiguous to me. Name the zone, like Asia/Kolkata or UTC+2.")
    if key := _BY_ABBREVIATION.get(name) or _by_place().get(name):
        return key
    raise UnreadableWhen(f"I don’t know the time zone “{name}”. Try one like ET, Europe/Paris or UTC+2.")


def zone_for(key: str) -> tzinfo:
    if offset := _OFFSET.fullmatch(key.lower()):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3]))
        return timezone(-size if offset[1] == "-" else size)
    return ZoneInfo(key)


def is_place(name: str) -> bool:
    return name in _by_place()


@cache
def _by_place() -> dict[str, str]:
    keys = sorted(key for key in available_timezones() if "/" in key)
    cities = {name.lower(): key for key in keys for name in (key, key.rpartition("/")[2])}
    return cities | {name: key for key, names in _NICKNAMES.items() for name in names.split()}
