"""A member's taps and forms: answering a channel check-in, requesting help with a blocker, and voting."""

from collections.abc import Sequence
from contextlib import suppress

from bot.hyperactive.channels import ids, views
from bot.hyperactive.forms.inputs import checkboxes, person_picker
from bot.hyperactive.items.confirmation import confirmation
from bot.services import Services
from bot.slack.blocks import Block, View, context, form_field, modal, section, text_box
from bot.slack.channels import require_open_to
from bot.slack.message import Message, notice
from bot.slack.requests import Form, Request, Tap, under
from bot.slack.router import Router
from bot.slack.text import clip
from cells.actions import channels
from cells.actions.action import AlreadyDone, Caller
from cells.actions.requests import NewRequest, file_request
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


class Answering:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._core = services.core
        self._last_members: dict[str, frozenset[str]] = {}

    def register(self, router: Router) -> None:
        router.action(ids.ANSWER, self._open)
        router.form(ids.ANSWER_FORM, self._submit)
        router.action(ids.SKIP, self._skip)
        router.action(ids.REQUEST, self._open_request)
        router.form(ids.REQUEST_FORM, self._request)
        router.action(ids.VOTE, self._vote)
        router.action(ids.CLOSE, self._close)

    async def _require_member(self, request: Request, channel: str) -> None:
        """When more answer at once than Slack lets us check, the last check of that channel stands."""
        slack, last = request.slack, self._last_members
        if request.actor.user_id in last.get(channel, ()) and not slack.pacer.spare_turns(
            "conversations.info"
        ):
            return
        try:
            last[channel] = (await require_open_to(slack.hurried, request.actor, channel)).members
        except Refusal:
            last.pop(channel, None)
            raise

    async def _open(self, tap: Tap) -> None:
        draft = await channels.draft_answer(self._core, tap.actor, channels.OneRound(round_id=int(tap.value)))
        await tap.open_modal(_answer_form(draft))

    async def _submit(self, form: Form) -> View | None:
        round_id = int(form.metadata)
        asked = await channels.show_round(self._core, form.actor, channels.OneRound(round_id=round_id))
        await self._require_member(form, asked.channel)
        shared = Shared(
            tuple(form.field(f"answer/{index}") or "" for index in range(len(asked.questions))),
            tuple(form.choices("finished")),
            tuple(form.choices("working_on")),
            form.field("blocker") or "",
            form.field("blocked_by"),
        )
        asked = await channels.answer(
            self._core, form.actor, channels.RoundAnswer(round_id=round_id, shared=shared)
        )
        return _request_form(asked)

    async def _skip(self, tap: Tap) -> None:
        asked = await channels.skip(self._core, tap.actor, channels.OneRound(round_id=int(tap.value)))
        await tap.replace(views.question_message(asked))

    async def _open_request(self, tap: Tap) -> None:
        asked = await channels.show_round(self._core, tap.actor, channels.OneRound(round_id=int(tap.value)))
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

    async def _vote(self, tap: Tap) -> Message:
        (card_id, option), channel = map(int, tap.value.split("/")), tap.channel or ""
        if tap.actor.is_outsider:
            raise Refusal("Only a full member of this workspace can vote.")
        await self._require_member(tap, channel)
        ballot = channels.Ballot(channel=channel, card_id=card_id, option=option)
        return notice(f"You voted for *{views.public(await channels.vote(self._core, tap.actor, ballot))}*.")

    async def _close(self, tap: Tap) -> None:
        card = channels.OneChannelCard(channel=tap.channel or "", card_id=int(tap.value))
        await channels.close_card(self._core, tap.actor, card)


def _answer_form(draft: AnswerDraft) -> View:
    asked, shared = draft.asked, draft.asked.shared or Shared()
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
        _words("blocker", about_blockers, shared.blocker),
        form_field(
            "blocked_by", "Who could unblock you?", person_picker(shared.blocked_by or "", "Nobody"), True
        ),
    ]
    return modal(TITLE, blocks, ids.ANSWER_FORM, "Share", str(asked.round_id))


def _words(name: str, label: str, initial: str | None) -> Block:
    return form_field(name, label, text_box(initial, multiline=True) | {"max_length": LONGEST_ANSWER}, True)


def _ticks(name: str, label: str, texts: Sequence[str], ticked: Sequence[str]) -> list[Block]:
    """A box's value is its label, so no more is shared than the person saw."""
    offered = list(dict.fromkeys([*ticked, *(clip(text, LONGEST_LABEL) for text in texts)]))
    boxes = checkboxes({text: text for text in offered[:MOST_TO_TICK]}, ticked)
    hint = "You have more than fit here. Write any others below." if offered[MOST_TO_TICK:] else None
    return [form_field(name, label, boxes, True, hint)] if offered else []


def _request_form(asked: Asked) -> View | None:
    if not asked.shared or not (teammate := asked.shared.blocked_by):
        return None
    blocks = [
        section(f"✅ Your answer is shared in <#{asked.channel}>. Also send <@{teammate}> a request?"),
        form_field("text", "What should they do?", text_box(asked.shared.blocker, multiline=True)),
        form_field("due", "By when?", text_box(placeholder="friday"), optional=True),
    ]
    return modal("Request help", blocks, ids.REQUEST_FORM, "Send request", teammate)
