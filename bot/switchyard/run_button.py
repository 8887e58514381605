"""The button that runs a routed task with a skill."""

from typing import Protocol

from bot.services import Services
from bot.slack.message import notice
from bot.slack.requests import Tap
from bot.slack.router import Router
from bot.slack.text import escape
from bot.switchyard.views import RUN_ACTION
from cells.actions.routing import SkillForTask, learn_skill
from cells.kit.actor import Actor
from cells.switchyard import tasks
from cells.switchyard.library import SkillLibrary


class RunWithSkill(Protocol):
    async def __call__(self, actor: Actor, task: str, skill: str, key: str, /) -> None:
        """Has the chat model do `task` in the person's DM, once for each `key`, or raises Refusal."""


def install_run_button(router: Router, services: Services, library: SkillLibrary, run: RunWithSkill) -> None:
    async def on_tap(tap: Tap) -> None:
        task_id, _, skill = tap.value.partition(":")
        task = await services.database.read(tasks.stored_task, tap.actor, int(task_id))
        await library.prose(skill)  # refuses a skill that has gone since the advice was given
        await run(tap.actor, task, skill, f"route-{task_id}:{skill}")
        await learn_skill(services.core, tap.actor, SkillForTask(task_id=int(task_id), skill=skill))
        # The advice stays, since its button is the way to try again after a failure.
        await tap.reply(notice(f"Running it with *{escape(skill)}*. The answer comes in your DM with me."))

    router.action(RUN_ACTION, on_tap)
