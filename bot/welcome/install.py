"""Wires the introduction and the help into the bot, once hyperactive is in it."""

from dataclasses import replace
from functools import partial

from bot.hyperactive.commands import NAME
from bot.services import Services
from bot.slack.blocks import modal
from bot.slack.requests import Tap
from bot.slack.router import Router
from bot.welcome.help_view import TITLE, TURN_PAGE, HelpPages
from bot.welcome.introduction import INTRODUCTION_LETTER, Introducing, IntroductionLetter, Visits
from cells.hyperactive.channels.letters import QUESTION
from cells.hyperactive.reminders.pulse import PULSE_LETTER

FIRST_DMS = (PULSE_LETTER, QUESTION)
"""The kinds of letter that bring a request, a card or a check-in."""


def install(router: Router, services: Services) -> None:
    letters = services.letters
    letters.register(INTRODUCTION_LETTER, IntroductionLetter())
    for name in FIRST_DMS:
        letters.register(name, Introducing(letters[name]))
    router.event("app_home_opened", Visits(services).on_opened)

    pages = HelpPages.of(services)
    router.command(replace(router.commands[NAME], help_on=pages.about))
    router.action(TURN_PAGE, partial(_turn_page, pages), in_order=True)


async def _turn_page(pages: HelpPages, tap: Tap) -> None:
    page = pages.turned_to(tap.value)
    if tap.view is None:
        await tap.replace(page)
    elif tap.view["type"] == "home":
        await tap.open_modal(modal(TITLE, page.blocks))
    else:
        await tap.slack.hurried.views_update(view_id=tap.view["id"], view=modal(TITLE, page.blocks))
