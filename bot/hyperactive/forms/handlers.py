"""Every way into a form, and the handler of each one's submission."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from bot.hyperactive import action_ids
from bot.hyperactive.forms import ids, responses
from bot.hyperactive.forms.goal_fields import GoalChoice
from bot.hyperactive.forms.item_form import Filled, edit_form, new_form
from bot.hyperactive.forms.item_saving import save_edit, save_new
from bot.hyperactive.forms.picker import picker_form
from bot.hyperactive.forms.state import FormState, form_state_for_item, form_state_from
from bot.hyperactive.forms.submissions import Submissions
from bot.hyperactive.forms.track_this import people_in, permalink, read_tracked
from bot.hyperactive.items.controls import MORE_GOALS
from bot.slack.blocks import View
from bot.slack.commands import Subcommand
from bot.slack.content import unwrapped
from bot.slack.declared import subcommand_for
from bot.slack.directory import Directory
from bot.slack.grammar import as_id, first_word, unquoted
from bot.slack.requests import Command, Form, Shortcut, Tap, under
from bot.slack.router import Router
from cells.actions.core import Core
from cells.actions.declaration import Group
from cells.actions.items import changing
from cells.actions.lists.looking import OpenItem, find_item
from cells.hyperactive.items.entries import Entry
from cells.hyperactive.vocabulary import Kind
from cells.kit.errors import Refusal

RESPONSE_FORMS: dict[str, Callable[[FormState, Entry], View]] = {
    action_ids.NOTE: responses.note_form,
    action_ids.REPLY: responses.reply_form,
    action_ids.SUGGEST: responses.suggest_form,
    action_ids.REVISE: responses.revise_form,
    ids.STUCK_ON: responses.stuck_form,
    ids.SNOOZE_UNTIL: responses.snooze_form,
}


@dataclass(frozen=True, slots=True)
class Forms:
    core: Core
    directory: Directory
    submissions: Submissions

    def register(self, router: Router) -> None:
        for action_id, draw in RESPONSE_FORMS.items():
            router.action(action_id, partial(self._open, partial(_response_form, draw)))
        router.action(action_ids.EDIT, partial(self._open, _tapped_edit_form))
        router.action(ids.MOVE_TO, partial(self._open, _move_form))
        router.action(action_ids.MOVE, self._move, in_order=True)
        router.action(ids.ADD, partial(self._open, _added_form))
        router.action(ids.PICK_TIME, partial(self._open, picker_form))
        router.action(ids.SWITCH_KIND, self._switch_kind, in_order=True)
        router.shortcut(ids.TRACK_THIS, self._track)
        router.form(ids.NEW_FORM, self._file)
        router.form(ids.EDIT_FORM, partial(self.submissions.submit, save_edit))
        for callback_id, save in responses.SAVES.items():
            router.form(callback_id, partial(self.submissions.submit, save))

    def subcommands(self) -> list[Subcommand]:
        return [
            Subcommand(
                "new",
                "",
                "File anything with a form",
                self._new_command,
                why_no_action="Its form calls the actions that file.",
                group=Group.FILING,
            ),
            subcommand_for(changing.edit, "ID", self._edit_command),
        ]

    async def _open(self, draw: Callable[[Core, Tap], Awaitable[View]], tap: Tap) -> None:
        await tap.open_modal(await draw(self.core, tap))

    async def _move(self, tap: Tap) -> None:
        if tap.value.endswith(MORE_GOALS):
            await self._open(_move_form, tap)
        else:
            await self.submissions.taps.change(action_ids.MOVE, tap)

    async def _track(self, shortcut: Shortcut) -> None:
        people = await people_in(self.directory, unwrapped(shortcut.message))
        tracked = await self.core.hyperactive.parse(shortcut.actor, read_tracked, shortcut, people)
        await shortcut.open_modal(await new_form(self.core, shortcut.actor, *tracked))

    async def _new_command(self, command: Command, _rest: str) -> None:
        await command.open_modal(await new_form(self.core, command.actor, form_state_from(command), Filled()))

    async def _edit_command(self, command: Command, rest: str) -> None:
        if not rest:
            raise Refusal("Say which item: `/hyperactive edit 12`, or a few of its words.")
        number, more = first_word(rest)
        try:
            view = await edit_form(self.core, command.actor, form_state_from(command), unquoted(rest))
        except Refusal as refusal:
            if more and as_id(number):
                raise Refusal(f"Type just `/hyperactive edit {number}`, and a form opens.") from refusal
            raise
        await command.open_modal(view)

    async def _switch_kind(self, tap: Tap) -> None:
        form_state = FormState.of_view(tap).but(kind=Kind(tap.value))
        filled = await self.core.hyperactive.parse(
            tap.actor, lambda _: Filled.of_form(tap).but(form_state.set_aside)
        )
        view = await new_form(self.core, tap.actor, form_state, filled)
        await tap.slack.hurried.views_update(view_id=tap.body["view"]["id"], view=view)

    async def _file(self, form: Form) -> None:
        teammate, source = form.field("teammate"), FormState.of_view(form).source
        link = await permalink(form.slack, source) if source else None
        if teammate:
            with under("teammate"):
                await self.directory.person(teammate)
        await self.submissions.submit(partial(save_new, link=link), form)


async def _response_form(draw: Callable[[FormState, Entry], View], core: Core, tap: Tap) -> View:
    form_state = form_state_for_item(tap)
    return draw(form_state, await find_item(core, tap.actor, OpenItem(item=form_state.pin)))


async def _move_form(core: Core, tap: Tap) -> View:
    form_state = form_state_for_item(tap)
    entry = await find_item(core, tap.actor, OpenItem(item=form_state.pin))
    choices = await GoalChoice.of_item(entry.item).among_others(core, tap.actor, entry.item.id)
    return responses.move_form(form_state, entry, choices.goals)


async def _tapped_edit_form(core: Core, tap: Tap) -> View:
    form_state = form_state_for_item(tap)
    return await edit_form(core, tap.actor, form_state, form_state.pin)


async def _added_form(core: Core, tap: Tap) -> View:
    kind, _, goal_id = tap.value.partition(" ")
    filled = Filled(goal=GoalChoice(goal_id)) if goal_id else Filled()
    return await new_form(core, tap.actor, form_state_from(tap).but(kind=Kind(kind)), filled)
