"""Wires delegating into the bot: its buttons, its forms and the letter that brings a comment."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.hyperactive.forms.inputs import long_text
from bot.hyperactive.forms.state import FormState, form_state_for_item, form_state_from
from bot.hyperactive.forms.submissions import Submissions
from bot.hyperactive.shared import forms, ids
from bot.hyperactive.shared.between_view import between_message
from bot.hyperactive.shared.comment_letter import CommentLetter
from bot.hyperactive.shared.delegating_views import batch_message, nudged_message, written_message
from bot.services import Services
from bot.slack.api import SlackError
from bot.slack.blocks import View
from bot.slack.letters import queue_message
from bot.slack.message import Message
from bot.slack.requests import Form, Tap, under
from bot.slack.router import Router
from bot.slack.user_groups import members_of_group
from cells.actions.action import AlreadyDone, Caller
from cells.actions.inputs import OneItem
from cells.actions.lists import looking
from cells.actions.shared import delegating, one_to_ones
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.shared.comments import COMMENT_LETTER


def install_shared(router: Router, services: Services, submissions: Submissions) -> None:
    cell = services.core.hyperactive
    cell.membership.statuses = services.directory.roster.statuses
    cell.membership.members_of_group = partial(members_of_group, services.slack)
    services.letters.register(COMMENT_LETTER, CommentLetter(cell))
    router.form(ids.HAND_OVER_FORM, partial(submissions.submit, forms.save_hand_over))
    SharedHandlers(services).register(router)


@dataclass(frozen=True, slots=True)
class SharedHandlers:
    services: Services

    def register(self, router: Router) -> None:
        router.action(ids.NUDGE, partial(self._nudge, False))
        router.action(ids.NUDGE_ALL, partial(self._nudge, True))
        router.action(ids.EVERYBODY, self._show_batch)
        router.action(ids.CALL_OFF, self._call_off, in_order=True)
        router.action(ids.WRITE, partial(self._open, forms.write_form))
        router.action(ids.HAND_OVER, partial(self._open, forms.hand_over_form))
        router.action(ids.ADD_POINT, self._open_point_form)
        router.action(ids.MET, self._met, in_order=True)
        router.form(ids.WRITE_FORM, self._write)
        router.form(ids.POINT_FORM, self._file_point)

    async def _nudge(self, everybody: bool, tap: Tap) -> Message:
        given = delegating.Nudge(item=Pin.from_text(tap.value), everybody=everybody)
        return nudged_message(await delegating.nudge(self.services.core, tap.actor, given))

    async def _show_batch(self, tap: Tap) -> Message:
        return batch_message(await delegating.show_batch(self.services.core, tap.actor, _item_of(tap)))

    async def _call_off(self, tap: Tap) -> None:
        await tap.replace(
            batch_message(await delegating.call_off(self.services.core, tap.actor, _item_of(tap)))
        )

    async def _open(self, draw: Callable[[FormState, Receipt], View], tap: Tap) -> None:
        shown = await looking.show(self.services.core, tap.actor, _item_of(tap))
        await tap.open_modal(draw(form_state_for_item(tap), shown))

    async def _open_point_form(self, tap: Tap) -> None:
        await tap.open_modal(forms.point_form(form_state_from(tap), tap.value))

    async def _met(self, tap: Tap) -> None:
        given = one_to_ones.Teammate(who=tap.value)
        await tap.replace(
            between_message(await one_to_ones.note_meeting(self.services.core, tap.actor, given))
        )

    async def _write(self, form: Form) -> None:
        state = FormState.of_view(form)
        given = delegating.NewComment(item=state.pin, text=long_text(form, "text"), to=_teammate_of(state))
        with suppress(AlreadyDone), under("text"):
            written = await delegating.write(self.services.core, _once(form), given)
            self.services.background.spawn(self._confirm(form, written_message(written), replace=False))

    async def _file_point(self, form: Form) -> None:
        core, who = self.services.core, _teammate_of(FormState.of_view(form))
        with suppress(AlreadyDone), under("text"):
            await one_to_ones.file_point(
                core, _once(form), one_to_ones.NewPoint(who=who, text=long_text(form, "text"))
            )
            page = await one_to_ones.list_between(core, form.actor, one_to_ones.Teammate(who=who))
            self.services.background.spawn(self._confirm(form, between_message(page), replace=True))

    async def _confirm(self, form: Form, message: Message, *, replace: bool) -> None:
        """Where the form was opened. Home has no such place, and a response URL lasts half an hour."""
        if url := FormState.of_view(form).origin.response_url:
            with suppress(SlackError):
                await self.services.slack.respond(url, message, replace=replace)
                return
        await self.services.database.write(queue_message, form.actor, message)


def _item_of(tap: Tap) -> OneItem:
    return OneItem(item=Pin.from_text(tap.value))


def _teammate_of(state: FormState) -> str:
    return str(state.set_aside["teammate"] or "")


def _once(form: Form) -> Caller:
    return Caller.of(form.actor, once_key=form.view_id)
