"""The actions that advise on a skill, and read one."""

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from cells.actions.core import Core
from cells.actions.inputs import Input
from cells.kit.actor import Actor
from cells.kit.effort import Effort
from cells.switchyard.advice import Advice


class RouteTask(Input):
    task: str
    skills: tuple[str | tuple[str, str], ...] = Field(
        default=(),
        description="Names to choose among. Leave out for the team's skills",
        json_schema_extra={"items": {"type": "string"}},
    )
    effort: Effort | None = Field(default=None, description="The highest effort to advise")
    insist: SkipJsonSchema[bool] = False
    """Ask the judge even while it is being rested after failures."""


async def route(core: Core, _: Actor, given: RouteTask) -> Advice:
    """Advice on which skill fits a task, and how much reasoning it needs. It changes nothing."""
    skills = dict((skill, "") if isinstance(skill, str) else skill for skill in given.skills)
    return await core.switchyard.route(given.task, skills or None, given.effort, insist=given.insist)


class SkillName(Input):
    name: str


async def load_skill(core: Core, _: Actor, given: SkillName) -> str:
    """Read a skill's instructions, to follow them. switchyard_route finds its name."""
    return await core.switchyard.library.prose(given.name)
