"""When a typed time can't be read: the cause, what was typed, and a picker that keeps the rest."""

from dataclasses import replace

from pydantic import TypeAdapter

from bot.hyperactive.confirmation import ITEM_SURFACE
from bot.hyperactive.forms import ids, responses, tickets
from bot.hyperactive.forms.errand import Errand, errand_from
from bot.hyperactive.forms.goal_fields import GoalChoice
from bot.hyperactive.forms.item_form import Filled, new_form
from bot.hyperactive.typed import Unfiled
from bot.slack.blocks import View, actions, button
from bot.slack.message import Message
from bot.slack.refusals import refusal_messages
from bot.slack.requests import Command, Tap
from cells.hyperactive.desk import Desk
from cells.hyperactive.entries import entries_for
from cells.hyperactive.lookup import find_open
from cells.hyperactive.vocabulary import Action, Horizon, Kind
from cells.hyperactive.when import UnreadableWhen
from cells.kit.errors import Refusal

_UNFILED = TypeAdapter(Unfiled)


async def offer_picker(command: Command, unfiled: Unfiled, cause: UnreadableWhen) -> None:
    key = await command.database.write(
        tickets.issue, command.actor, _UNFILED.dump_python(unfiled, mode="json")
    )
    first, *others = refusal_messages(str(cause), command.typed)
    picker = actions(button("Pick a date and time", ids.PICK_TIME, key, "primary"))
    for message in (Message(first.text, [*first.blocks, picker]), *others):
        await command.reply(message)


def picker_form(desk: Desk, tap: Tap) -> View:
    ticket = tickets.find(desk.session, tap.actor, tap.value)
    if ticket is None:
        raise Refusal(
            "That one is already saved, or too old to pick up. Type the command again if you need it."
        )
    unfiled = _UNFILED.validate_python(ticket.content)
    errand = Errand(origin=replace(errand_from(tap).origin, surface=ITEM_SURFACE), ticket=ticket.key)
    if unfiled.action == Action.PAUSED:
        return responses.pause_form(errand, desk.hours.zone)
    if unfiled.ref is None:
        goal, horizon = _goal_choice(desk, unfiled.goal or ""), unfiled.horizon or Horizon.WEEK
        filled = Filled(unfiled.text, unfiled.why, unfiled.to, horizon, goal=goal)
        return new_form(desk, errand.but(kind=unfiled.kind or Kind.PROMISE), filled)
    [entry] = entries_for(desk, [find_open(desk, unfiled.ref)])
    match unfiled.action:
        case Action.REVISED:
            return responses.revise_form(errand, entry, unfiled.text, unfiled.why)
        case Action.KEPT:
            return responses.keep_form(errand, entry)
    return responses.snooze_form(errand, entry)


def _goal_choice(desk: Desk, typed: str) -> GoalChoice:
    """A goal that can't be found stays in the form as it was typed, to be put right there."""
    choice = GoalChoice(typed=typed)
    try:
        goal = choice.read(desk)
    except Refusal:
        return choice
    return GoalChoice(str(goal.id)) if goal else GoalChoice()
