"""Joins storm to the router, the outbox and the ticks."""

from contextlib import suppress
from functools import partial

from sqlmodel import col

from bot.services import Services
from bot.slack.api import SlackError
from bot.slack.router import Router
from bot.storm.commands import StormCommands
from bot.storm.controls import Controls
from bot.storm.decisions import Decisions
from bot.storm.forms import StormForms
from bot.storm.ids import ActionId, CallbackId
from bot.storm.letters import OutcomeLetter, PanelLetter, ReportsLetter
from cells.kit.errors import Refusal
from cells.storm.panels.announcements import Notice
from cells.storm.panels.lifecycle import Panels
from storage.tables.storm import Panel, PanelData, PanelState

ADOPTION_SECONDS = 1


def install(router: Router, services: Services) -> None:
    core = services.core
    core.launch_panel = partial(_launch, services)
    services.background.at_start(partial(_warm_up, core.panels))
    services.polling.while_any(
        col(Panel.state) == PanelState.RUNNING,
        job=partial(_adopt_orphans, services),
        least_gap=ADOPTION_SECONDS,
    )
    services.letters.register(Notice.PANEL, PanelLetter(core.panels))
    services.letters.register(Notice.REPORTS, ReportsLetter())
    services.letters.register(Notice.OUTCOME, OutcomeLetter())

    commands = StormCommands(core)
    router.command(commands.table())
    router.action(ActionId.LIST, commands.list_tapped, in_order=True)
    router.action(ActionId.SHOW, commands.show_tapped)

    forms = StormForms(core)
    router.action(ActionId.OPEN_FORM, forms.open_blank)
    router.shortcut(CallbackId.SHORTCUT, forms.open_for_thread)
    router.form(CallbackId.PANEL_FORM, forms.submit_panel)
    router.action(ActionId.EDIT_SEATS, forms.open_seats)
    router.form(CallbackId.SEATS_FORM, forms.submit_seats)

    controls = Controls(core)
    router.action(ActionId.APPROVE, controls.approve)
    router.action(ActionId.STOP, controls.stop)
    router.action(ActionId.RETRY, controls.retry)
    router.action(ActionId.JUDGE_WITHOUT, partial(controls.retry, without_failed=True))
    router.action(ActionId.JUDGE_WITH, controls.change_judge)
    router.action(ActionId.FULL_REPORT, controls.share_full_report)

    decisions = Decisions(core)
    router.action(ActionId.ADOPT, decisions.adopt)
    router.action(ActionId.DECIDE_OTHERWISE, decisions.open_form)
    router.action(ActionId.SHARE, decisions.share)
    router.form(CallbackId.DECISION_FORM, decisions.submit_form)


def _launch(services: Services, panel: PanelData) -> None:
    """Sets a panel going. A new one's channel is joined: Slack passes on mentions only to a member."""
    services.background.spawn(services.core.panel_runner.run(panel.id), interruptible=True)
    if panel.channel and not panel.ts and not panel.channel.startswith("D"):
        services.background.spawn(_join(services, panel.channel), interruptible=True)


async def _join(services: Services, channel: str) -> None:
    with suppress(SlackError):  # A private channel can't be joined.
        await services.slack.hurried.conversations_join(channel=channel)


async def _warm_up(panels: Panels) -> None:
    if panels.models.named:
        with suppress(Refusal):  # Whoever asks for a panel is told.
            await panels.open_models([*panels.lineup(), panels.judge()])


async def _adopt_orphans(services: Services) -> None:
    for panel_id in await services.core.panel_runner.adoptable():
        services.background.spawn(services.core.panel_runner.run(panel_id), interruptible=True)
