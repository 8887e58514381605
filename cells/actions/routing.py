"""The actions that advise on a skill, learn which fits, and read one."""

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema
from sqlmodel import Session

from cells.actions.action import record, refuse_if_forgotten
from cells.actions.core import Core
from cells.actions.declaration import Group, declare
from cells.actions.inputs import Input, Nothing
from cells.kit.actor import Actor
from cells.kit.effort import Effort
from cells.switchyard import learned, tasks
from cells.switchyard.advice import Advice
from cells.switchyard.library import Catalog
from cells.switchyard.service import TASK_CHARACTERS_SENT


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


@declare("route", Group.EFFORT, only_reads=True, has_subcommand=False, tool="switchyard_route")
async def route(core: Core, actor: Actor, given: RouteTask) -> Advice:
    """Advise which skill fits a task, and how much reasoning it needs."""
    skills = dict((skill, "") if isinstance(skill, str) else skill for skill in given.skills)
    own = await core.database.read(learned.examples_of, actor)
    return await core.switchyard.route(
        given.task, skills or None, given.effort, insist=given.insist, learned=own
    )


async def route_and_keep(core: Core, actor: Actor, given: RouteTask) -> tuple[Advice, int]:
    """Also keeps the task, to be run or corrected later, and gives its id."""
    began = core.clock()
    advice = await route(core, actor, given)

    def keep(session: Session) -> int:
        refuse_if_forgotten(session, actor, began)
        return tasks.keep(session, actor, given.task, core.clock())

    return advice, await core.database.write(keep)


class SkillForTask(Input):
    task_id: int
    skill: str | None
    """None says that no skill fits."""


async def show_task(core: Core, actor: Actor, given: SkillForTask) -> str:
    return await core.database.read(tasks.stored_task, actor, given.task_id)


async def learn_skill(core: Core, actor: Actor, given: SkillForTask) -> None:
    """Keep a routed task as the person's own example of a skill, in place of any other."""
    if given.skill:
        await core.switchyard.library.prose(given.skill)  # refuses a skill that has gone

    def store(session: Session) -> None:
        task = tasks.stored_task(session, actor, given.task_id)[:TASK_CHARACTERS_SENT]
        learned.learn(session, actor, task, given.skill, core.clock())
        record(session, actor, None)

    await core.database.write(store)


class SkillName(Input):
    name: str


@declare("load_skill", Group.EFFORT, only_reads=True, has_subcommand=False, tool="load_skill")
async def load_skill(core: Core, _: Actor, given: SkillName) -> str:
    """Read a skill's instructions.

    Follow them. switchyard_route finds the skill's name.
    """
    return await core.switchyard.library.prose(given.name)


@declare("skills", Group.EFFORT, only_reads=True, has_subcommand=False, tool="switchyard_skills")
async def list_skills(core: Core, _: Actor, __: Nothing) -> Catalog:
    """List the skills, and any that are broken."""
    return await core.switchyard.library.catalog()
