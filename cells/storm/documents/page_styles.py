"""What a page's own styles strike out or hide, on a wide screen. Linked style sheets are not fetched."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import cssselect2
import tinycss2
from tinycss2.color3 import parse_color

from cells.storm.documents.findings import HIDDEN, STRUCK, Findings

_BROWSER_SHEET = """
    del, s, strike { text-decoration: line-through }
    [hidden]:not([hidden=until-found]), template, dialog:not([open]) { display: none }
    a, button, mark { color: revert }
"""
_PROPERTIES = re.compile(
    "display|visibility|opacity|color|background.*|font-size|text-decoration.*|text-indent|left|top"
    "|(?:max-)?(?:width|height)|overflow|transform|transition|animation"
)
_ALIASES = {"text-decoration-line": "text-decoration", "background-color": "background"}
_INHERITED = ("visibility", "font-size", "color", "background", "background-image")
_OTHER_SCREENS = re.compile(r"print|speech|max-(?:device-)?width|prefers-|\bnot\b|width *<")
_ZERO = re.compile(r"0*\.?0+(?:[a-z]*|%)")
_FAR_OFF = re.compile(r"-\d{4,}[a-z]*|-\d{3}r?em")

Style = dict[str, str]


class _Declaration(NamedTuple):
    is_important: bool
    name: str
    value: str


def remove_unseen(page: Any, findings: Findings) -> None:
    matcher = cssselect2.Matcher()
    sheets = (
        each.text or "" for each in page.iter("style") if not _OTHER_SCREENS.search(each.get("media", ""))
    )
    for order, sheet in enumerate([_BROWSER_SHEET, *sheets]):
        for selector, declarations in _rules(tinycss2.parse_stylesheet(sheet, True, True)):
            matcher.add_selector(selector, (bool(order), declarations))
    is_white = page.find(".//link[@rel='stylesheet']") is None  # Such a sheet may paint any background.
    unseen: list[Any] = []
    ahead = [(cssselect2.ElementWrapper.from_html_root(page), {"background": "white"} if is_white else {})]
    while ahead:
        wrapper, inherited = ahead.pop()
        element = wrapper.etree_element
        style = inherited | _own_style(element, matcher.match(wrapper))
        # A script shows a page that starts out hidden as a whole.
        cause = None if element.tag in ("html", "body") else _why_removed(style)
        if cause:
            unseen.append(element)
            if element.tag not in ("template", "script", "style") and element.text_content().strip():
                findings.leave_out(cause)
            continue
        if element.tag in ("html", "body"):
            style.pop("visibility", None)
        if _is_blank(style) and element.tag not in ("script", "style", "title"):
            _blank_own_text(element, findings)
        passed_on = {name: style[name] for name in _INHERITED if name in style}
        ahead += [(child, passed_on) for child in reversed(list(wrapper.iter_children()))]
    for element in unseen:
        if element.tag in ("td", "th"):
            element.clear(keep_tail=True)  # The cells after it stay in their columns.
        else:
            element.drop_tree()


def _rules(rules: Iterable[Any]) -> Iterator[tuple[Any, list[_Declaration]]]:
    for rule in rules:
        if rule.type == "qualified-rule" and (declarations := _declarations(rule.content)):
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except cssselect2.SelectorError:
                continue
            yield from ((each, declarations) for each in selectors if each.pseudo_element is None)
        elif rule.type == "at-rule" and rule.lower_at_keyword in ("media", "layer") and _applies(rule):
            yield from _rules(tinycss2.parse_rule_list(rule.content, True, True))


def _applies(group: Any) -> bool:
    return bool(group.content) and not _OTHER_SCREENS.search(tinycss2.serialize(group.prelude))


def _declarations(block: Any) -> list[_Declaration]:
    return [
        _Declaration(
            each.important,
            _ALIASES.get(each.lower_name, each.lower_name),
            tinycss2.serialize(each.value).strip().lower(),
        )
        for each in tinycss2.parse_blocks_contents(block, True, True)
        if each.type == "declaration" and _PROPERTIES.fullmatch(each.lower_name)
    ]


def _own_style(element: Any, matches: list[Any]) -> Style:
    """`matches` come least specific first. The page's rules beat the browser's."""
    sheets = sorted((match[-1] for match in matches), key=lambda payload: payload[0])
    declarations = [each for _, declared in sheets for each in declared]
    declarations += _declarations(inline) if (inline := element.get("style")) else []
    old_style = {"color": "color", "background": "bgcolor", "background-image": "background"}
    style = {name: element.get(attribute) for name, attribute in old_style.items() if element.get(attribute)}
    return style | {
        each.name: each.value for each in sorted(declarations, key=lambda each: each.is_important)
    }


def _why_removed(style: Style) -> str | None:
    """What goes with all that is inside it."""

    def has(pattern: re.Pattern[str], *names: str) -> bool:
        return any(pattern.fullmatch(style[name]) for name in names if name in style)

    fades_in = style.keys() & {"transform", "transition", "animation"}
    is_hidden = (
        style.get("display") == "none"
        or (has(_ZERO, "opacity") and not fades_in)
        or has(_FAR_OFF, "left", "top", "text-indent")
        or (
            style.get("overflow") == "hidden"
            and has(_ZERO, "height", "max-height", "width", "max-width")
            and not fades_in
        )
    )
    return HIDDEN if is_hidden else STRUCK if "line-through" in style.get("text-decoration", "") else None


def _is_blank(style: Style) -> bool:
    """What an element inside can undo."""
    if style.get("visibility") in ("hidden", "collapse") or _ZERO.fullmatch(style.get("font-size", "")):
        return True
    colour = parse_color(style["color"]) if "color" in style and "background-image" not in style else None
    background = parse_color(style.get("background", "")) if colour else None
    return (
        bool(background)
        and background in (colour, parse_color("white"))
        and (colour == background or colour == parse_color("transparent"))
    )


def _blank_own_text(element: Any, findings: Findings) -> None:
    if "".join(filter(None, [element.text, *(child.tail for child in element)])).strip():
        findings.leave_out(HIDDEN)
    element.text = " "
    for child in element:
        child.tail = " "
