"""Small checks on JSON values that combine into a schema."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from bot.sandbox.wire import Json

Rule: TypeAlias = Callable[[Any], None]
"""Raises Invalid if the value breaks it."""


class Invalid(Exception):
    def __init__(self, problem: str) -> None:
        self.problem = problem
        self.pointer = ""

    def __str__(self) -> str:
        return f"{self.problem} [json-pointer:{self.pointer}]"


def check_at(step: str | int, rule: Rule, value: object) -> None:
    try:
        rule(value)
    except Invalid as invalid:
        invalid.pointer = f"/{step}{invalid.pointer}"
        raise


def string(most: int, least: int = 1) -> Rule:
    def check(value: object) -> None:
        if not isinstance(value, str):
            raise Invalid("must be a string")
        if not least <= len(value) <= most:
            raise Invalid(f"must have {least} to {most} characters, not {len(value)}")

    return check


def matching(pattern: str, meaning: str) -> Rule:
    compiled = re.compile(pattern)

    def check(value: object) -> None:
        if not isinstance(value, str) or not compiled.fullmatch(value):
            raise Invalid(f"must be {meaning}")

    return check


def one_of(*allowed: str) -> Rule:
    return matching("|".join(allowed), " or ".join(allowed))


def boolean(value: object) -> None:
    if not isinstance(value, bool):
        raise Invalid("must be true or false")


def integer(least: int, most: int) -> Rule:
    def check(value: object) -> None:
        if type(value) is not int or not least <= value <= most:
            raise Invalid(f"must be a whole number from {least} to {most}")

    return check


def anything(_value: object) -> None:
    """For a part that is checked elsewhere, or not at all."""


def array(item: Rule, most: int, least: int = 1) -> Rule:
    def check(value: object) -> None:
        if not isinstance(value, list):
            raise Invalid("must be an array")
        if not least <= len(value) <= most:
            raise Invalid(f"must have {least} to {most} items, not {len(value)}")
        for index, each in enumerate(value):
            check_at(index, item, each)

    return check


def shape(
    required: Mapping[str, Rule],
    optional: Mapping[str, Rule] | None = None,
    also: Callable[[Json], None] = anything,
) -> Rule:
    """An object with these fields and no others. `also` checks the fields against each other."""
    fields = {**required, **(optional or {})}

    def check(value: object) -> None:
        if not isinstance(value, dict):
            raise Invalid("must be an object")
        for name in required:
            if name not in value:
                raise Invalid(f"missing required field: {name}")
        for name, field in value.items():
            if name not in fields:
                raise Invalid(f"invalid additional property: {name}")
            check_at(name, fields[name], field)
        also(value)

    return check


def by_type(rules: Mapping[str, Rule]) -> Rule:
    """An object whose `type` picks the rule for the rest of it."""

    def check(value: object) -> None:
        if not isinstance(value, dict):
            raise Invalid("must be an object")
        rest = dict(value)
        kind = str(rest.pop("type", None))
        if kind not in rules:
            raise Invalid(f"unsupported type: {kind}; the sandbox takes {', '.join(rules)} here")
        rules[kind](rest)

    return check
