"""Every declared action of this package. Nothing lists them by hand."""

import pkgutil
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any

import cells.actions
from cells.actions.declaration import Declaration, Group


@cache
def catalogue() -> Mapping[str, Declaration[Any, Any]]:
    """By name, a group at a time, and within a group as they stand in the source."""
    modules = pkgutil.walk_packages(cells.actions.__path__, f"{cells.actions.__name__}.")
    declared = [
        each
        for module in modules
        for each in vars(import_module(module.name)).values()
        if isinstance(each, Declaration) and each.run.__module__ == module.name
    ]
    by_name = {each.name: each for each in sorted(declared, key=lambda each: list(Group).index(each.group))}
    if len(by_name) < len(declared):
        raise ValueError("Two actions have one name.")
    return by_name
