"""A member's taps and forms: answering a channel check-in, and requesting help with a blocker."""

from collections.abc import Sequence
from contextlib import suppress

from bot.hyperactive.channels import answer_views, ids
from bot.hyperactive.channels.member_checks import MemberChecks
from bot.hyperactive.forms.inputs import checkboxes, person_picker
from bot.hyperactive.items.confirmation import confirmation
from bot.services import Services
from bot.slack.blocks import Block, View, context, form_field, modal, section, text_box
from bot.slack.requests import Form, Tap, under
from bot.slack.router import Router
from bot.slack.text import clip
from cells.actions.action import AlreadyDone, Caller
from cells.actions.channels import check_in_answers
from cells.actions.shared.requests import NewRequest, file_request
from cells.hyperactive.channels.answers import (
    LONGEST_ANSWER,
    MOST_TO_TICK,
    AnswerDraft,
    Asked,
)
from cells.hyperactive.channels.blockers import blocker_question
from cells.hyperactive.channels.digest import Shared
from cells.hyperactive.when import WhenReader
from cells.kit.errors import Refusal

TITLE = "Channel check-in"
LONGEST_LABEL = 70
STILL_OPEN = "Your blocker stays in the digest until you empty this."


class Answering:
    def __init__(self, services: Services, members: MemberChecks) -> None:
        self._services = services
        self._core = services.core
        self._members = members

    def register(self, router: Router) -> None:
        router.action(ids.ANSWER, self._open)
        router.form(ids.ANSWER_FORM, self._submit)
        router.action(ids.SKIP, self._skip)
        router.action(ids.REQUEST, self._open_request)
        router.form(ids.REQUEST_FORM, self._request)

    async def _open(self, tap: Tap) -> None:
        draft = await check_in_answers.draft_answer(
            self._core, tap.actor, check_in_answers.OneRound(round_id=int(tap.value))
        )
        await tap.open_modal(_answer_form(draft))

    async def _submit(self, form: Form) -> View | None:
        round_id = int(form.metadata)
        asked = await check_in_answers.show_round(
            self._core, form.actor, check_in_answers.OneRound(round_id=round_id)
        )
        await self._members.require(form, asked.channel)
        shared = Shared(
            tuple(form.field(f"answer/{index}") or "" for index in range(len(asked.questions))),
            tuple(form.choices("finished")),
            tuple(form.choices("working_on")),
            form.field("blocker") or "",
            form.field("blocked_by"),
        )
        asked = await check_in_answers.answer(
            self._core, form.actor, check_in_answers.RoundAnswer(round_id=round_id, shared=shared)
        )
        return _request_form(asked)

    async def _skip(self, tap: Tap) -> None:
        asked = await check_in_answers.skip(
            self._core, tap.actor, check_in_answers.OneRound(round_id=int(tap.value))
        )
        await tap.replace(answer_views.question_message(asked))

    async def _open_request(self, tap: Tap) -> None:
        asked = await check_in_answers.show_round(
            self._core, tap.actor, check_in_answers.OneRound(round_id=int(tap.value))
        )
        if (form := _request_form(asked)) is None:
            raise Refusal("Your answer no longer has a blocker that names a teammate.")
        await tap.open_modal(form)

    async def _request(self, form: Form) -> None:
        with under("due"):
            typed = form.field("due")
            due = await self._core.hyperactive.parse(form.actor, WhenReader.read, typed) if typed else None
        await self._services.directory.person(form.metadata)
        new = NewRequest(who=form.metadata, text=form.field("text") or "", due=due)
        with suppress(AlreadyDone):
            receipt = await file_request(self._core, Caller.of(form.actor, once_key=form.view_id), new)
            await form.reply(confirmation(receipt))


def _answer_form(draft: AnswerDraft) -> View:
    asked, shared = draft.asked, draft.asked.to_edit
    about_blockers, earlier = blocker_question(asked.questions), dict(enumerate(shared.answers))
    blocks = [
        context(f"Only what you write or tick here is shared in <#{asked.channel}>."),
        *_ticks("finished", "Finished", draft.finished, shared.finished),
        *_ticks("working_on", "Working on", draft.working_on, shared.working_on),
        *(
            _words(f"answer/{index}", question, earlier.get(index))
            for index, question in enumerate(asked.questions)
            if question != about_blockers
        ),
        _words("blocker", about_blockers, shared.blocker, STILL_OPEN if asked.blocker else None),
        form_field(
            "blocked_by", "Who could unblock you?", person_picker(shared.blocked_by or "", "Nobody"), True
        ),
    ]
    return modal(TITLE, blocks, ids.ANSWER_FORM, "Share", str(asked.round_id))


def _words(name: str, label: str, initial: str | None, hint: str | None = None) -> Block:
    return form_field(
        name, label, text_box(initial, multiline=True) | {"max_length": LONGEST_ANSWER}, True, hint
    )


def _ticks(name: str, label: str, texts: Sequence[str], ticked: Sequence[str]) -> list[Block]:
    """A box's value is its label, so no more is shared than the person saw."""
    offered = list(dict.fromkeys([*ticked, *(clip(text, LONGEST_LABEL) for text in texts)]))
    boxes = checkboxes({text: text for text in offered[:MOST_TO_TICK]}, ticked)
    hint = "You have more than fit here. Write any others below." if offered[MOST_TO_TICK:] else None
    return [form_field(name, label, boxes, True, hint)] if offered else []


def _request_form(asked: Asked) -> View | None:
    if not (asked.shared and asked.shared.is_blocked) or not (teammate := asked.shared.blocked_by):
        return None
    blocks = [
        section(f"✅ Your answer is shared in <#{asked.channel}>. Also send <@{teammate}> a request?"),
        form_field("text", "What should they do?", text_box(asked.shared.blocker, multiline=True)),
        form_field("due", "By when?", text_box(placeholder="friday"), optional=True),
    ]
    return modal("Request help", blocks, ids.REQUEST_FORM, "Send request", teammate)
