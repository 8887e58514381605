"""Holidays by name: "christmas", "easter 2028", "eid al fitr". The `holidays` library dates them."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache

from cells.hyperactive.when.parts import UnreadableWhen


@dataclass(frozen=True)
class NamedHoliday:
    typed: str  # a pattern
    name: str  # in the library
    country: str = "US"
    days_after: int = 0
    differs_in: str = "$^"  # a pattern for the zones where the same name means another day


_CANADA = r"America/(?:Toronto|Vancouver|Edmonton|Winnipeg|Halifax|St_Johns|Regina)|Canada/"
_OUTSIDE_AMERICA = r"Europe/|Asia/|Africa/|Australia/|Pacific/Auckland"
_S = r"(?:'s|s'?)?"
_CHRISTMAS = r"(?:christmas|xmas)"
NAMED_HOLIDAYS = (
    NamedHoliday(rf"{_CHRISTMAS} eve", "Christmas Day", days_after=-1),
    NamedHoliday(rf"{_CHRISTMAS}(?: day)?", "Christmas Day"),
    NamedHoliday("boxing day", "Christmas Day", days_after=1),
    NamedHoliday(rf"(?:chinese|lunar) new year{_S}(?: day)?|spring festival", "Chinese New Year", "SG"),
    NamedHoliday(rf"(?:islamic|muslim) new year{_S}", "Islamic New Year", "AE"),
    NamedHoliday(rf"new year{_S} eve|nye", "New Year's Eve"),
    NamedHoliday(rf"new year{_S}(?: day)?", "New Year's Day"),
    NamedHoliday("easter monday", "Easter Sunday", days_after=1),
    NamedHoliday("easter(?: sunday| day)?", "Easter Sunday"),
    NamedHoliday("good friday", "Good Friday"),
    NamedHoliday("ash wednesday", "Easter Sunday", days_after=-46),
    NamedHoliday("palm sunday", "Easter Sunday", days_after=-7),
    NamedHoliday("ascension day", "Ascension Day", "DE"),
    NamedHoliday("(?:whit|pentecost) monday", "Pentecost Monday", "DE"),
    NamedHoliday("canadian thanksgiving", "Thanksgiving Day", "CA"),
    NamedHoliday("(?:us|american) thanksgiving", "Thanksgiving Day"),
    NamedHoliday(r"thanks\s?giving(?: day)?", "Thanksgiving Day", differs_in=_CANADA),
    NamedHoliday("black friday", "Thanksgiving Day", days_after=1),
    NamedHoliday("cyber monday", "Thanksgiving Day", days_after=4),
    NamedHoliday("halloween", "Halloween"),
    NamedHoliday(rf"(?:(?:st\.?|saint) )?valentine{_S}(?: day)?", "Valentine's Day"),
    NamedHoliday(rf"(?:st\.?|saint) (?:patrick|paddy){_S}(?: day)?", "Saint Patrick's Day"),
    NamedHoliday(r"(?:mlk|martin luther king)(?: jr\.?)? day", "Martin Luther King Jr. Day"),
    NamedHoliday(rf"president{_S} day|washington{_S} birthday", "Washington's Birthday"),
    NamedHoliday("memorial day", "Memorial Day"),
    NamedHoliday("juneteenth", "Juneteenth National Independence Day"),
    NamedHoliday("independence day", "Independence Day", differs_in=_OUTSIDE_AMERICA),
    NamedHoliday(rf"(?:international )?worker{_S} day|may day", "Labor Day", "DE"),
    NamedHoliday("labou?r day", "Labor Day", differs_in=_OUTSIDE_AMERICA),
    NamedHoliday(rf"(?:columbus|indigenous people{_S}) day", "Columbus Day"),
    NamedHoliday(rf"veteran{_S} day", "Veterans Day"),
    NamedHoliday("groundhog day", "Groundhog Day"),
    NamedHoliday(rf"mother{_S} day", "Mother's Day", differs_in="Europe/(?:London|Dublin|Paris|Madrid|Oslo)"),
    NamedHoliday(
        rf"father{_S} day", "Father's Day", differs_in="Australia/|Pacific/A|Europe/(?!London|Dublin)"
    ),
    NamedHoliday(rf"(?:international )?women{_S} day", "International Women's Day", "CN"),
    NamedHoliday("canada day", "Canada Day", "CA"),
    NamedHoliday("australia day", "Australia Day", "AU"),
    NamedHoliday("anzac day", "ANZAC Day", "AU"),
    NamedHoliday("eid(?: |-)[aeu]l(?: |-)fitr", "Eid al-Fitr", "SA"),
    NamedHoliday("eid(?: |-)[aeu]l(?: |-)adha", "Eid al-Adha", "SA"),
    NamedHoliday("diwali|deepavali", "Diwali", "IN"),
    NamedHoliday("holi", "Holi", "IN"),
    NamedHoliday("rosh hashanah?", "Rosh Hashanah", "IL"),
    NamedHoliday("yom kippur", "Yom Kippur", "IL"),
    NamedHoliday("passover|pesach", "Pesach", "IL"),
    NamedHoliday("c?hanukk?ah", "Hanukkah", "IL"),
    NamedHoliday("mid(?: |-)autumn (?:festival|day)", "Mid-Autumn Festival", "CN"),
    NamedHoliday("dragon boat festival", "Dragon Boat Festival", "CN"),
)
HOLIDAY = f"(?:{'|'.join(holiday.typed for holiday in NAMED_HOLIDAYS)})"


def _named(typed: str) -> NamedHoliday:
    return next(holiday for holiday in NAMED_HOLIDAYS if re.fullmatch(holiday.typed, " ".join(typed.split())))


def refuse_if_it_differs(typed: str, zone_key: str) -> None:
    if re.match(_named(typed).differs_in, zone_key):
        raise UnreadableWhen(f"“{typed}” falls on different days in different countries. Name the date.")


def holiday_days(typed: str, years: range) -> list[date]:
    holiday = _named(typed)
    days = [day for year in years if (day := first_day(holiday.country, holiday.name, year))]
    if not days:
        raise UnreadableWhen(f"I don’t know which day “{typed}” is in {years[0]}. Name the date.")
    return [day + timedelta(days=holiday.days_after) for day in days]


@lru_cache(maxsize=256)
def first_day(country: str, name: str, year: int) -> date | None:
    import holidays  # Loaded on first use: it costs 0.2 s and 8 MB.

    categories = holidays.country_holidays(country).supported_categories
    calendar = holidays.country_holidays(
        country, years=year, observed=False, categories=categories, language="en_US"
    )
    return min(
        calendar.get_named(name, lookup="istartswith" if country in ("AE", "SA", "SG") else "iexact"),
        default=None,
    )
