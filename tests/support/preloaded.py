"""What the process behind `fork_cellbot` does once, for all that are forked from it."""

import gc
from importlib import import_module

gc.disable()
for name in (
    "bot.app",
    "bot.agents.server",
    "bot.cli.ask_client",
    "bot.storm.terminal",
    "jsonschema",
    "pydantic_ai.models.openai",
    "tests.support.forking",
):
    import_module(name)
import_module("cells.kit.embedded.shared_tagger").shared_tagger()
import_module("cells.actions.catalogue").catalogue()
import_module("sqlalchemy.orm").configure_mappers()
import_module("storage.migrate").check_known("0001")
gc.freeze()
gc.enable()
