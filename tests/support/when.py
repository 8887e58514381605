"""A fixed moment, and tables of phrases written one to a line."""

from datetime import datetime
from zoneinfo import ZoneInfo

CHICAGO = ZoneInfo("America/Chicago")
NOW = datetime(2027, 2, 10, 11, 20, tzinfo=CHICAGO)  # a Wednesday


def table(block):
    """Rows of "a; b | x | y" as (a, x, y) and (b, x, y)."""
    rows = [[cell.strip() for cell in line.split("|")] for line in block.strip().splitlines()]
    return [(text.strip(), *others) for texts, *others in rows for text in texts.split(";")]


def phrases(block):
    return [text for (text,) in table(block)]


def shown(moment, zone=CHICAGO):
    """As "02-12 09:00", with the year only if it is not that of NOW."""
    return f"{moment.astimezone(zone):%Y-%m-%d %H:%M}".removeprefix("2027-")
