"""The catalogue's actions as a model or an agent is shown them, and the reading of their arguments."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Generic

from pydantic import BaseModel, ValidationError

from cells.actions import tool_results
from cells.actions.action import Out
from cells.actions.catalogue import catalogue
from cells.actions.core import Core
from cells.actions.declaration import Declaration, In
from cells.actions.names import find_channel, find_teammate, find_teammates
from cells.actions.teammate_zone import their_zone
from cells.kit.actor import Actor
from cells.kit.errors import Refusal


class BadArguments(Refusal):
    """They do not fit the tool's schema. The message holds nothing of a person's items."""


@dataclass(frozen=True)
class Tool(Generic[In, Out]):
    action: Declaration[In, Out]

    @property
    def name(self) -> str:
        return self.action.tool or f"ha_{self.action.name}"

    @property
    def parameters(self) -> dict[str, Any]:
        return _flat_schema(self.action.input, self.action.requires)

    def data_of(self, result: Out) -> Any:
        """What a model reads of the result."""
        return (self.action.data or tool_results.data_of)(result)

    async def read(self, core: Core, actor: Actor, arguments: Mapping[str, Any]) -> In:
        """The action's input, with times read in the actor's zone. A null or empty argument is left out."""
        return await self.action.located(core, actor, await self._validated(core, actor, arguments))

    async def _validated(self, core: Core, actor: Actor, arguments: Mapping[str, Any]) -> In:
        given = {name: value for name, value in arguments.items() if value not in (None, "")}
        known, required = self.parameters["properties"], self.parameters["required"]
        faults = [f"{name}: There is no such argument" for name in given if name not in known]
        faults += [f"{name}: Field required" for name in required if name not in given]
        faults += [f"{name}: Give words, not an object" for name in given if isinstance(given[name], dict)]
        if not faults:
            if "channel" in given:
                given["channel"] = await find_channel(core, actor, str(given["channel"]))
            if isinstance(given.get("who"), str):
                given["who"] = await find_teammate(core, actor, given["who"])
            if isinstance(given.get("people"), list):
                given["people"] = await find_teammates(core, actor, map(str, given["people"]))
            model = self.action.input
            with suppress(ValidationError):  # Only a time needs the person's row and a parser's thread.
                return model.model_validate(given)
            said = " ".join([f"@{given.get('who', '')}", *map(str, given.values())])
            zone = await their_zone(core, actor, said, str(given.get("item", "")))
            try:
                return await core.hyperactive.parse(
                    actor,
                    lambda reader: model.model_validate(given, context=replace(reader, their_zone=zone)),
                )
            except ValidationError as error:
                faults = [f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()]
        raise BadArguments("; ".join(faults))


@cache
def _flat_schema(model: type[BaseModel], also_required: tuple[str, ...]) -> dict[str, Any]:
    """A flat, spare JSON schema: every request carries it, and small models get lost in references."""
    schema = model.model_json_schema()

    def flattened(field: dict[str, Any]) -> dict[str, Any]:
        field = field | field.get("anyOf", [{}])[0]
        field = schema.get("$defs", {}).get(field.get("$ref", "").rpartition("/")[2], {}) | field
        return {key: field[key] for key in ("type", "enum", "items", "description") if key in field}

    properties = {name: flattened(field) for name, field in schema["properties"].items()}
    required = [*schema.get("required", []), *also_required]
    return {"type": "object", "properties": properties, "required": required}


@cache
def tools(*, for_agents: bool = False) -> Mapping[str, Tool[Any, Any]]:
    """By name. An agent's own tool takes the place of another of that name."""
    allowed = (
        each for each in catalogue().values() if not each.person_only and each.agent_only <= for_agents
    )
    return {tool.name: tool for tool in map(Tool, sorted(allowed, key=lambda each: each.agent_only))}
