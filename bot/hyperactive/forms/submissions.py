"""Every form is stored before it is acknowledged, once, and then confirmed where it was opened."""

from dataclasses import dataclass, replace

from bot.hyperactive.confirmation import ITEM_SURFACE, confirmation, preferences_confirmation
from bot.hyperactive.forms.responses import Save
from bot.hyperactive.forms.state import FormState
from bot.hyperactive.home.place import Place, is_in_home
from bot.hyperactive.home.tab import Home
from bot.hyperactive.taps import ItemTaps, Origin
from bot.services import Services
from bot.slack.api import SlackError
from bot.slack.letters import queue_message
from bot.slack.requests import Form
from cells.hyperactive.context import PersonContext
from cells.hyperactive.entries import Receipt
from cells.hyperactive.preferences import Preferences
from cells.hyperactive.service import Hyperactive
from cells.kit.actor import Actor
from storage import once


@dataclass(frozen=True, slots=True)
class Submissions:
    services: Services
    cell: Hyperactive
    taps: ItemTaps
    home: Home

    async def submit(self, save: Save, form: Form) -> None:
        form_state = FormState.of_view(form)
        store = await self.cell.parse(form.actor, save, form_state, form)

        def store_once(ctx: PersonContext) -> Receipt | Preferences | None:
            if not once.first_submission(ctx.session, form.actor, form_state.ticket or form.view_id):
                return None
            if form_state.ticket:
                once.use_ticket(ctx.session, form.actor, form_state.ticket)
            return store(ctx)

        if saved := await self.cell.change(form.actor, store_once):
            self.services.background.spawn(self._confirm(form.actor, form_state.origin, saved))

    async def _confirm(self, actor: Actor, origin: Origin, saved: Receipt | Preferences) -> None:
        item_id = saved.item.id if isinstance(saved, Receipt) else 0
        message = confirmation(saved) if isinstance(saved, Receipt) else preferences_confirmation(saved)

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
