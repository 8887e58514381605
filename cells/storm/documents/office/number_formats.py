"""A number as Excel shows it under a format such as `0.0%`, `"€"#,##0.00` or `d mmm yyyy`, in English."""

import operator
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import cache

# A format that follows the reader's country becomes an ISO date, which every reader takes the same way.
BUILT_IN = {
    **dict.fromkeys((14, *range(27, 32), 36, *range(50, 59)), "yyyy-mm-dd"),
    **dict.fromkeys((3, 5, 6, 37, 38, 41, 42), "#,##0"),
    **dict.fromkeys((4, 7, 8, 39, 40, 43, 44), "#,##0.00"),
    **dict.fromkeys((5, 6, 42), "$#,##0"),
    **dict.fromkeys((7, 8, 44), "$#,##0.00"),
    1: "0",
    2: "0.00",
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
    12: "# ?/?",
    13: "# ??/??",
    48: "##0.0E+0",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    22: "yyyy-mm-dd h:mm",
    45: "mm:ss",
    46: "[h]:mm:ss",
    47: "mm:ss.0",
}
_TOKEN = re.compile(
    r"""(?P<literal>"[^"]*"|\\.)|(?P<padding>[_*].)|\[\$(?P<currency>[^-\]]*)[^\]]*\]"""
    r"|\[(?P<condition>[<>=]+-?[\d.]+)\]|(?P<time>\[(?:h+|m+|s+)\]|am/pm|a/p|y+|m+|d+|h+|s+(?:\.0+)?)"
    r"|(?P<colour>\[[^\]]*\])|(?P<general>general|@)|(?P<fraction>(?:[#0?,]+\\? )?[#0?]+/[#?\d]+)"
    r"|(?P<digits>\.?[#0?][#0?,]*(?:\.[#0?]*,*)?(?:e[+-]0+)?)|(?P<mark>.)",
    re.I | re.S,
)
_COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)
_LAST_DAY = 2_957_000
_SECONDS = {"h": 3600, "m": 60, "s": 1}

Tokens = list[tuple[str, str]]


def shown_number(value: float, number_format: str, counts_from_1904: bool = False) -> str:
    if number_format == "General":
        return _general(value)
    tokens, has_own_sign = _section_for(value, _sections(number_format))
    if any(kind == "time" for kind, _ in tokens):
        return _moment(value, tokens, counts_from_1904) if 0 <= value < _LAST_DAY else _general(value)
    size = Decimal(_general(abs(value))) * 100 ** tokens.count(("mark", "%"))
    # In a mask such as 000-0000, the digits are dealt out from the right.
    widths = [len(text) for kind, text in tokens if kind == "digits"]
    mask = f"{size:0{sum(widths)}.0f}" if len(widths) > 1 else ""
    parts = []
    for kind, text in reversed(tokens):
        if kind == "digits" and mask:
            widths.pop()
            cut = len(mask) - len(text) if widths else 0
            mask, text = mask[:cut], mask[cut:]
        elif kind in ("digits", "fraction"):
            text = _digits(size, text) if kind == "digits" else _fraction(size, text)
        parts.append("" if kind == "condition" else _general(abs(value)) if kind == "general" else text)
    text = "".join(reversed(parts)).strip()
    return f"-{text}" if value < 0 and not has_own_sign and re.search("[1-9]", text) else text


def serial_of(moment: datetime, counts_from_1904: bool) -> float:
    return (moment.replace(tzinfo=None) - _day_zero(counts_from_1904)) / timedelta(days=1)


def _day_zero(counts_from_1904: bool) -> datetime:
    return datetime.fromisoformat("1904-01-01" if counts_from_1904 else "1899-12-30")


def _general(value: float) -> str:
    return f"{value:.15g}"  # Excel's own precision: 0.1 + 0.2 is 0.3.


@cache
def _sections(number_format: str) -> list[Tokens]:
    sections: list[Tokens] = [[]]
    for found in _TOKEN.finditer(number_format):
        kind = found.lastgroup or ""
        text = found[kind]
        if found[0] == ";":
            sections.append([])
        elif kind == "literal":
            sections[-1].append((kind, text[1:] if text[0] == "\\" else text[1:-1]))
        elif kind not in ("padding", "colour"):
            sections[-1].append((kind, text.lower() if kind in ("time", "digits") else text))
    return sections[:3]


def _section_for(value: float, sections: list[Tokens]) -> tuple[Tokens, bool]:
    """The tokens, and whether they are meant for negative numbers."""
    if any(kind == "condition" for kind, _ in sections[0]):
        for tokens in sections:
            tests = [re.split(r"(?<=[<>=])(?![<>=])", text) for kind, text in tokens if kind == "condition"]
            if all(_COMPARE[sign](value, float(limit)) for sign, limit in tests):
                return tokens, any(text in ("-", "(") for _, text in tokens)
        return [("general", "")], False
    if value < 0 and len(sections) > 1:
        # Where only a colour marks them, the sign has to.
        return sections[1], sections[1] != sections[0]
    return sections[2 if value == 0 and len(sections) > 2 else 0], False


def _digits(size: Decimal, pattern: str) -> str:
    pattern, _, exponent = pattern.partition("e")
    size /= 1000 ** (len(pattern) - len(pattern.rstrip(",")))
    whole, _, decimals = pattern.rstrip(",").partition(".")
    if exponent:
        return f"{float(size):.{len(decimals)}E}"
    rounded = _ROUNDING.quantize(size, Decimal(1).scaleb(-len(decimals)))
    before, _, after = format(rounded, ",f" if "," in whole else "f").partition(".")
    after = after.rstrip("0").ljust(decimals.count("0"), "0")
    return before.lstrip("0").zfill(whole.count("0")) + (f".{after}" if after else "")


def _fraction(size: Decimal, pattern: str) -> str:
    below = pattern.partition("/")[2]
    whole = int(size) if " " in pattern else 0
    rest = Fraction(size - whole)
    parts = (
        int(below) if below.strip("0").isdigit() else rest.limit_denominator(10 ** len(below) - 1).denominator
    )
    share = round(rest * parts)
    return f"{whole or ''} {share}/{parts}".strip() if share % parts else str(whole + share // parts)


def _moment(days: float, tokens: Tokens, counts_from_1904: bool) -> str:
    since = timedelta(seconds=round(days * 86_400, 3))
    at = _day_zero(counts_from_1904) + since
    units = [text.strip("[]") for kind, text in tokens if kind == "time"]
    hour = (at.hour % 12 or 12) if any("/" in unit for unit in units) else at.hour
    place, parts = 0, []
    for kind, text in tokens:
        if kind == "time":
            before, after = "".join(units[place - 1 : place]), "".join(units[place + 1 : place + 2])
            month = at.minute if before.startswith("h") or after.startswith("s") else at.month
            text, place = _time_unit(text, at, since, {"d": at.day, "m": month, "h": hour}), place + 1
        parts.append(text if kind not in ("condition", "general") else "")
    return "".join(parts).strip()


def _time_unit(unit: str, at: datetime, since: timedelta, numbers: dict[str, int]) -> str:
    if unit[0] == "[":
        return f"{int(since.total_seconds()) // _SECONDS[unit[1]]:0{len(unit) - 2}}"
    if "/" in unit:
        return "AM" if at.hour < 12 else "PM"
    if unit[0] == "y":
        return f"{at:%Y}" if len(unit) > 2 else f"{at:%y}"
    if unit[0] == "s":
        return f"{at.second + at.microsecond / 1e6:0{len(unit)}.{unit.count('0')}f}"
    if unit[0] in "md" and len(unit) > 2:
        name = at.strftime("%B" if unit[0] == "m" else "%A")
        return name[:3] if len(unit) == 3 else name
    return f"{numbers[unit[0]]:0{len(unit)}}"
