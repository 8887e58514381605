"""What the product imports is declared, and what it declares is used."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[1]
OURS = {"bot", "cells", "storage"}
LOADED_BY_NAME = {"psycopg", "tzdata"}
"""SQLAlchemy and zoneinfo find these themselves."""


def normal(name):
    return re.sub(r"[-_.]+", "-", name).lower()


def imported():
    for path in (path for package in OURS for path in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module.partition(".")[0]


def test_the_declared_libraries_are_those_that_are_imported():
    lines = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    declared = {normal(re.match(r"[\w.-]+", line)[0]) for line in lines}
    installed = packages_distributions()
    providers = {
        module: set(map(normal, installed[module]))
        for module in set(imported()) - OURS - sys.stdlib_module_names
    }
    assert [module for module, names in providers.items() if not names & declared] == []
    assert declared - set().union(*providers.values()) == LOADED_BY_NAME
