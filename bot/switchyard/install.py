"""`/switchyard`: advice on a task, the status, a check, and the skills."""

from dataclasses import dataclass

from bot.services import Services
from bot.slack.commands import CommandTable, Subcommand
from bot.slack.declared import OPERATORS_SETTINGS
from bot.slack.grammar import unquoted
from bot.slack.message import Message
from bot.slack.requests import Command, Tap
from bot.slack.router import Router
from bot.switchyard import views
from bot.switchyard.views import check_skills
from cells.actions.core import Core
from cells.actions.routing import RouteTask, learn_skill, list_skills, route, route_and_keep
from cells.kit.errors import Refusal
from cells.switchyard.service import Switchyard


def install(router: Router, services: Services) -> None:
    command = SwitchyardCommand(services.core, services.core.switchyard)
    router.command(command.table())
    router.action(views.PAGE_ACTION, command.on_page, in_order=True)
    router.action(views.CORRECT_ACTION, command.on_correction, in_order=True)
    services.background.at_start(command.switchyard.warm)


@dataclass(frozen=True, slots=True)
class SwitchyardCommand:
    core: Core
    switchyard: Switchyard

    def table(self) -> CommandTable:
        return CommandTable(
            "/switchyard",
            "Which skill fits a task, and how much effort it needs. It advises, and changes nothing.",
            Subcommand("", "", "The same as `status`", self._status, why_no_action=OPERATORS_SETTINGS),
            [
                Subcommand("route", "TASK", "Advise on a task", self._route, action=route.name),
                Subcommand(
                    "status",
                    "",
                    "The judge, what it is sent, and the thresholds",
                    self._status,
                    why_no_action=OPERATORS_SETTINGS,
                ),
                Subcommand(
                    "check",
                    "",
                    "Prove that the judge answers and the skills can be read",
                    self._check,
                    why_no_action=OPERATORS_SETTINGS,
                ),
                Subcommand(
                    "skills",
                    "",
                    "List the skills, and any that are broken",
                    self._skills,
                    ("list",),
                    action=list_skills.name,
                ),
            ],
            free_text=Subcommand("", "TASK", "The same as `route`", self._route, action=route.name),
        )

    async def on_page(self, tap: Tap) -> None:
        await tap.replace(views.skills_view(await self.switchyard.library.catalog(), int(tap.value)))

    async def on_correction(self, tap: Tap) -> None:
        given = views.tapped_skill(tap)
        await learn_skill(self.core, tap.actor, given)
        await tap.reply(
            views.correction_view(
                given, views.tapped_effort(tap), self.switchyard.judge, can_run=self._can_run
            )
        )

    @property
    def _can_run(self) -> bool:
        return bool(self.core.models.settings.model)

    async def _route(self, command: Command, text: str) -> Message:
        task = unquoted(text)
        if not task:
            raise Refusal("Give me a task to route, such as `/switchyard route cut the 1.4 release`.")
        advice, task_id = await route_and_keep(self.core, command.actor, RouteTask(task=task, insist=True))
        return views.advice_view(
            task, task_id, advice, await self.switchyard.library.catalog(), can_run=self._can_run
        )

    async def _status(self, _command: Command, _: str) -> Message:
        return views.status_view(self.switchyard, await check_skills(self.switchyard.library))

    async def _check(self, _command: Command, _: str) -> Message:
        return views.checks_view(
            [await self.switchyard.judge.check("judge"), await check_skills(self.switchyard.library)]
        )

    async def _skills(self, _command: Command, _: str) -> Message:
        return views.skills_view(await self.switchyard.library.catalog(), 0)
