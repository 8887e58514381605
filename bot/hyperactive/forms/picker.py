"""When a typed time can't be read: the cause, what was typed, and a picker that keeps the rest."""

from dataclasses import replace

from pydantic import TypeAdapter

from bot.hyperactive.confirmation import ITEM_SURFACE
from bot.hyperactive.forms import ids, responses
from bot.hyperactive.forms.goal_fields import GoalChoice
from bot.hyperactive.forms.item_form import Filled, new_form
from bot.hyperactive.forms.state import FormState, form_state_from
from bot.hyperactive.typed import Unfiled
from bot.slack.blocks import View, actions, button
from bot.slack.message import Message
from bot.slack.refusals import refusal_messages
from bot.slack.requests import Command, Tap
from cells.hyperactive.context import PersonContext
from cells.hyperactive.entries import entries_for
from cells.hyperactive.lookup import find_open
from cells.hyperactive.vocabulary import ChangeKind, Horizon, Kind
from cells.hyperactive.when import UnreadableWhen
from cells.kit.errors import Refusal
from storage import once

_UNFILED = TypeAdapter(Unfiled)


async def offer_picker(command: Command, unfiled: Unfiled, cause: UnreadableWhen) -> None:
    key = await command.database.write(
        once.issue_ticket, command.actor, _UNFILED.dump_python(unfiled, mode="json")
    )
    first, *others = refusal_messages(str(cause), command.typed)
    picker = actions(button("Pick a date and time", ids.PICK_TIME, key, "primary"))
    for message in (Message(first.text, [*first.blocks, picker]), *others):
        await command.reply(message)


def picker_form(ctx: PersonContext, tap: Tap) -> View:
    ticket = once.find_ticket(ctx.session, tap.actor, tap.value)
    if ticket is None:
        raise Refusal(
            "That one is already saved, or too old to pick up. Type the command again if you need it."
        )
    unfiled = _UNFILED.validate_python(ticket.content)
    form_state = FormState(
        origin=replace(form_state_from(tap).origin, surface=ITEM_SURFACE), ticket=ticket.key
    )
    if unfiled.action == ChangeKind.PAUSED:
        return responses.pause_form(form_state, ctx.hours.zone)
    if unfiled.ref is None:
        goal, horizon = _goal_choice(ctx, unfiled.goal or ""), unfiled.horizon or Horizon.WEEK
        filled = Filled(unfiled.text, unfiled.why, unfiled.to, horizon, goal=goal)
        return new_form(ctx, form_state.but(kind=unfiled.kind or Kind.PROMISE), filled)
    [entry] = entries_for(ctx, [find_open(ctx, unfiled.ref)])
    match unfiled.action:
        case ChangeKind.REVISED:
            return responses.revise_form(form_state, entry, unfiled.text, unfiled.why)
        case ChangeKind.KEPT:
            return responses.keep_form(form_state, entry)
    return responses.snooze_form(form_state, entry)


def _goal_choice(ctx: PersonContext, typed: str) -> GoalChoice:
    """A goal that can't be found stays in the form as it was typed, to be put right there."""
    choice = GoalChoice(typed=typed)
    try:
        goal = choice.read(ctx)
    except Refusal:
        return choice
    return GoalChoice(str(goal.id)) if goal else GoalChoice()
