"""When a typed time can't be read: the cause, what was typed, and a picker that keeps the rest."""

from dataclasses import replace

from pydantic import TypeAdapter

from bot.hyperactive.forms import ids, responses
from bot.hyperactive.forms.goal_fields import GoalChoice
from bot.hyperactive.forms.item_form import Filled, new_form
from bot.hyperactive.forms.state import FormState, form_state_from
from bot.hyperactive.items.confirmation import ITEM_SURFACE
from bot.hyperactive.items.typed import Unfiled
from bot.slack.blocks import View, actions, button
from bot.slack.message import Message
from bot.slack.refusals import refusal_messages
from bot.slack.requests import Command, Tap
from cells.actions.core import Core
from cells.actions.inputs import Nothing
from cells.actions.lists import looking
from cells.actions.people.preferences import own_settings
from cells.hyperactive.vocabulary import ChangeKind, Horizon, Kind
from cells.hyperactive.when import UnreadableWhen
from cells.kit.actor import Actor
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


async def picker_form(core: Core, tap: Tap) -> View:
    ticket = await core.database.read(once.find_ticket, tap.actor, tap.value)
    if ticket is None:
        raise Refusal(
            "That one is already saved, or too old to pick up. Type the command again if you need it."
        )
    unfiled = _UNFILED.validate_python(ticket.content)
    form_state = FormState(
        origin=replace(form_state_from(tap).origin, surface=ITEM_SURFACE), ticket=ticket.key
    )
    if unfiled.action == ChangeKind.PAUSED:
        own = await own_settings(core, tap.actor, Nothing())
        return responses.pause_form(form_state, own.preferences.hours.zone)
    if unfiled.ref is None:
        goal, horizon = (
            await _goal_choice(core, tap.actor, unfiled.goal or ""),
            unfiled.horizon or Horizon.WEEK,
        )
        filled = Filled(unfiled.text, unfiled.why, unfiled.to, horizon, goal=goal)
        if unfiled.kind == Kind.REQUEST:
            filled = replace(filled, to="", teammate=unfiled.to)
        return await new_form(core, tap.actor, form_state.but(kind=unfiled.kind or Kind.PROMISE), filled)
    entry = await looking.find_item(core, tap.actor, looking.OpenItem(item=unfiled.ref))
    match unfiled.action:
        case ChangeKind.REVISED:
            return responses.revise_form(form_state, entry, unfiled.text, unfiled.why)
        case ChangeKind.KEPT:
            return responses.keep_form(form_state, entry)
    return responses.snooze_form(form_state, entry)


async def _goal_choice(core: Core, actor: Actor, typed: str) -> GoalChoice:
    """A goal that can't be found stays in the form as it was typed, to be put right there."""
    try:
        return GoalChoice(str(await looking.find_goal_id(core, actor, looking.GoalQuery(goal=typed or None))))
    except Refusal:
        return GoalChoice(typed=typed)
