"""Adopt as decision, and Decide otherwise: a verdict is filed in hyperactive, for whoever taps."""

import json
from dataclasses import dataclass

from bot.hyperactive.confirmation import confirmation
from bot.slack.blocks import context, form_field, modal, section, text_box
from bot.slack.letters import queue_message
from bot.slack.message import Message
from bot.slack.requests import FieldRefusal, Form, Tap
from bot.slack.text import clip, escape
from bot.storm.controls import judged
from bot.storm.ids import CallbackId, read_token
from bot.storm.service import StormService
from bot.storm.wording import line
from cells.hyperactive.context import PersonContext
from cells.hyperactive.entries import Receipt, receipt_for
from cells.hyperactive.filing import file_decision
from cells.hyperactive.service import Hyperactive
from cells.hyperactive.vocabulary import MAX_TEXT, Status
from cells.hyperactive.when import UnreadableWhen, When, WhenReader
from cells.kit.errors import Refusal, refuse_if_longer
from cells.storm.grounding.marks import in_plain_words
from cells.storm.record import PanelRecord
from cells.storm.verdict import Verdict
from storage.once import first_time
from storage.tables.hyperactive import Item
from storage.tables.storm import PanelDecision

SECONDS_A_DAY = 86_400
QUESTION_LENGTH = 300


@dataclass(frozen=True, slots=True)
class Choice:
    panel_id: int
    text: str
    why: str
    revisit: When | None
    link: str | None


@dataclass(frozen=True, slots=True)
class Decisions:
    storm: StormService
    hyperactive: Hyperactive

    async def adopt(self, tap: Tap) -> Message:
        """Whoever has a decision on this panel already is told so, and shown it."""
        record, verdict = await judged(self.storm, tap, read_token(tap.value)[0], tap.channel)
        text, why = clip(in_plain_words(verdict.recommendation), MAX_TEXT), _reasons(record, verdict)
        revisit = await self.hyperactive.parse(tap.actor, WhenReader.read, self._usual_revisit())
        choice = Choice(record.panel.id, text, why, revisit, await self.storm.permalink(record.panel))

        def file_once(ctx: PersonContext) -> Message:
            standing = _standing_decision(ctx, choice.panel_id)
            if standing is None:
                return confirmation(_file(ctx, choice))
            headline = escape(_filed_already(standing))
            card = confirmation(receipt_for(ctx, standing), expanded=True)
            return Message(headline, [section(headline), *card.blocks])

        return await self.hyperactive.change(tap.actor, file_once)

    async def open_form(self, tap: Tap) -> None:
        record, verdict = await judged(self.storm, tap, read_token(tap.value)[0], tap.channel)
        blocks = [
            context(f"The panel recommends: {line(verdict.recommendation, 500)}"),
            form_field("choice", "Your decision", text_box(multiline=True)),
            form_field("why", "Why", text_box(multiline=True), optional=True),
            form_field("revisit", "Revisit", text_box(self._usual_revisit()), True, "Such as “next friday”."),
        ]
        metadata = json.dumps([record.panel.id, tap.channel])
        await tap.open_modal(modal("Decide otherwise", blocks, CallbackId.DECISION_FORM, "File it", metadata))

    async def submit_form(self, form: Form) -> None:
        record, verdict = await judged(self.storm, form, *json.loads(form.metadata))
        own_reason = form.field("why") or ""
        refuse_if_longer(own_reason, MAX_TEXT, "The reason")
        why = _reasons(record, verdict, own_reason, f"It recommended: {verdict.recommendation}")
        typed = form.field("revisit")
        try:
            revisit = await self.hyperactive.parse(form.actor, WhenReader.read, typed) if typed else None
        except UnreadableWhen as error:
            raise FieldRefusal("revisit", str(error)) from None
        # A form has three seconds, too few to ask Slack for the panel's link.
        choice = Choice(record.panel.id, form.field("choice") or "", why, revisit, None)

        def file_once(ctx: PersonContext) -> None:
            if not first_time(ctx.session, *ctx.key, form.view_id):
                return
            if standing := _standing_decision(ctx, choice.panel_id):
                raise Refusal(_filed_already(standing))
            queue_message(ctx.session, form.actor, confirmation(_file(ctx, choice)))

        await self.hyperactive.change(form.actor, file_once)

    def _usual_revisit(self) -> str:
        days = self.storm.panels.settings.revisit_days
        return (
            f"in {days:.0f} days"
            if days == round(days)
            else f"in {max(1, round(days * SECONDS_A_DAY))} seconds"
        )


def _reasons(record: PanelRecord, verdict: Verdict, own_reason: str = "", recommended: str = "") -> str:
    findings = [
        recommended,
        *(f"Dissent: {each.claim} ({each.sides})" for each in verdict.contradictions),
        *(f"Unresolved: {point}" for point in verdict.unresolved),
    ]
    question = f"Panel #{record.panel.id}: {clip(record.panel.question, QUESTION_LENGTH)}"
    return clip("\n".join(filter(None, [own_reason, question, *map(in_plain_words, findings)])), MAX_TEXT)


def _filed_already(standing: Item) -> str:
    return (
        f"You already have decision #{standing.number} on this panel, so nothing was added. "
        f"Change it with /hyperactive decision {standing.number} revise."
    )


def _standing_decision(ctx: PersonContext, panel_id: int) -> Item | None:
    filed = ctx.session.get(PanelDecision, (panel_id, *ctx.key))
    item = ctx.item(filed.item_id) if filed else None
    return item if item and item.status == Status.OPEN else None


def _file(ctx: PersonContext, choice: Choice) -> Receipt:
    receipt = file_decision(ctx, choice.text, revisit=choice.revisit, why=choice.why, link=choice.link)
    ctx.session.merge(PanelDecision(**ctx.owner, panel_id=choice.panel_id, item_id=receipt.item.id))
    return receipt
