"""Every form is stored before it is acknowledged, once, and then confirmed where it was opened."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from sqlmodel import Session

from bot.hyperactive.forms.goal_fields import GoalChoice
from bot.hyperactive.forms.state import FormState
from bot.hyperactive.home.place import Place, is_in_home
from bot.hyperactive.home.tab import Home
from bot.hyperactive.items.confirmation import ITEM_SURFACE, saved_message
from bot.hyperactive.items.taps import ItemTaps, Origin
from bot.services import Services
from bot.slack.api import SlackError
from bot.slack.letters import queue_message
from bot.slack.requests import FieldRefusal, Form
from cells.actions.action import Action, AlreadyDone, Caller
from cells.actions.inputs import Input
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.items.lookup import GoalRefusal
from cells.hyperactive.people.preferences import Preferences
from cells.hyperactive.when import WhenReader
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage import once


@dataclass(frozen=True, slots=True)
class Submission:
    action: Action[Any, Receipt | Preferences]
    given: Input
    field: str = ""
    """The input under which the action's refusal stands, if not the first."""


Save: TypeAlias = Callable[[WhenReader, FormState, Form], Submission]


@dataclass(frozen=True, slots=True)
class Submissions:
    services: Services
    taps: ItemTaps
    home: Home

    async def submit(self, save: Save, form: Form) -> None:
        core, actor, form_state = self.services.core, form.actor, FormState.of_view(form)
        submission = await core.hyperactive.parse(actor, save, form_state, form)

        def use_ticket(session: Session, _saved: object) -> None:
            if form_state.ticket:
                once.use_ticket(session, actor, form_state.ticket)

        caller = Caller(
            actor.team_id, actor.user_id, record=use_ticket, once_key=form_state.ticket or form.view_id
        )
        try:
            saved = await submission.action(core, caller, submission.given)
        except AlreadyDone:
            return
        except Refusal as refusal:
            field = GoalChoice.of_form(form).field if isinstance(refusal, GoalRefusal) else submission.field
            raise FieldRefusal(field, str(refusal)) from refusal
        self.services.background.spawn(self._confirm(actor, form_state.origin, saved))

    async def _confirm(self, actor: Actor, origin: Origin, saved: Receipt | Preferences) -> None:
        item_id = saved.item.id if isinstance(saved, Receipt) else 0
        message = saved_message(saved)

        def in_home(place: Place) -> Place:
            place = place.at(origin.surface, origin.item_id)
            if isinstance(saved, Receipt):
                return replace(place, saved_id=item_id)
            return replace(place, notice=message.blocks[0])

        try:
            if is_in_home(origin.surface):
                await self.home.visit(actor, in_home)
                return
            if origin.item_id:
                await self.taps.redraw(actor, origin)
            if item_id != origin.item_id or not item_id:
                replaces = origin.surface == ITEM_SURFACE and not origin.item_id
                await self.services.slack.respond(origin.response_url, message, replace=replaces)
        except SlackError:  # A response URL lasts half an hour, and a form may stay open for longer.
            await self.services.database.write(queue_message, actor, message)
