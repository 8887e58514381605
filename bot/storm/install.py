"""Joins storm to the router, the outbox and the ticks."""

from functools import partial

from bot.services import Services
from bot.slack.router import Router
from bot.storm.commands import StormCommands
from bot.storm.controls import Controls
from bot.storm.decisions import Decisions
from bot.storm.forms import StormForms
from bot.storm.ids import ActionId, CallbackId
from bot.storm.letters import OutcomeLetter, PanelLetter, ReportsLetter
from bot.storm.service import StormService
from cells.storm.announcements import Notice

ADOPTION_SECONDS = 1


def install(router: Router, services: Services) -> StormService:
    storm = StormService(services)
    services.core.launch_panel = storm.launch
    services.background.at_start(storm.warm_up)
    services.background.every(ADOPTION_SECONDS, storm.adopt_orphans)
    services.letters.register(Notice.PANEL, PanelLetter(storm.panels))
    services.letters.register(Notice.REPORTS, ReportsLetter())
    services.letters.register(Notice.OUTCOME, OutcomeLetter())

    commands = StormCommands(services.core, storm)
    router.command(commands.table())
    router.action(ActionId.LIST, commands.list_tapped, in_order=True)
    router.action(ActionId.SHOW, commands.show_tapped)

    forms = StormForms(services.core)
    router.action(ActionId.OPEN_FORM, forms.open_blank)
    router.shortcut(CallbackId.SHORTCUT, forms.open_for_thread)
    router.form(CallbackId.PANEL_FORM, forms.submit_panel)
    router.action(ActionId.EDIT_SEATS, forms.open_seats)
    router.form(CallbackId.SEATS_FORM, forms.submit_seats)

    controls = Controls(services.core, storm)
    router.action(ActionId.APPROVE, controls.approve)
    router.action(ActionId.STOP, controls.stop)
    router.action(ActionId.RETRY, controls.retry)
    router.action(ActionId.JUDGE_WITHOUT, partial(controls.retry, without_failed=True))
    router.action(ActionId.FULL_REPORT, controls.share_full_report)

    decisions = Decisions(services.core, storm)
    router.action(ActionId.ADOPT, decisions.adopt)
    router.action(ActionId.DECIDE_OTHERWISE, decisions.open_form)
    router.action(ActionId.SHARE, decisions.share)
    router.form(CallbackId.DECISION_FORM, decisions.submit_form)
    return storm
