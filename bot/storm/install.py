"""Joins storm to the router, the outbox and the ticks."""

from functools import partial

from bot.services import Services
from bot.slack.router import Router
from bot.storm.commands import StormCommands
from bot.storm.controls import Controls
from bot.storm.decisions import Decisions
from bot.storm.desk import StormDesk
from bot.storm.forms import StormForms
from bot.storm.ids import Action, Callback
from bot.storm.letters import OutcomeLetter, PanelLetter, ReportsLetter
from cells.hyperactive.service import Hyperactive
from cells.storm.announcements import Notice

ADOPTION_SECONDS = 1


def install(router: Router, services: Services, hyperactive: Hyperactive) -> StormDesk:
    desk = StormDesk(services)
    services.background.at_start(desk.warm_up)
    services.background.every(ADOPTION_SECONDS, desk.adopt_orphans)
    services.letters.register(Notice.PANEL, PanelLetter(desk.panels))
    services.letters.register(Notice.REPORTS, ReportsLetter())
    services.letters.register(Notice.OUTCOME, OutcomeLetter())

    commands = StormCommands(desk)
    router.command(commands.table())
    router.action(Action.LIST, commands.list_tapped, in_order=True)
    router.action(Action.SHOW, commands.show_tapped)

    forms = StormForms(desk)
    router.action(Action.OPEN_FORM, forms.open_blank)
    router.shortcut(Callback.SHORTCUT, forms.open_for_thread)
    router.form(Callback.PANEL_FORM, forms.submit_panel)
    router.action(Action.EDIT_SEATS, forms.open_seats)
    router.form(Callback.SEATS_FORM, forms.submit_seats)

    controls = Controls(desk)
    router.action(Action.APPROVE, controls.approve)
    router.action(Action.STOP, controls.stop)
    router.action(Action.RETRY, controls.retry)
    router.action(Action.JUDGE_WITHOUT, partial(controls.retry, without_failed=True))
    router.action(Action.FULL_REPORT, controls.share_full_report)

    decisions = Decisions(desk, hyperactive)
    router.action(Action.ADOPT, decisions.adopt)
    router.action(Action.DECIDE_OTHERWISE, decisions.open_form)
    router.form(Callback.DECISION_FORM, decisions.submit_form)
    return desk
