"""Adopt as decision, and Decide otherwise: a verdict is filed in hyperactive, for whoever taps."""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sqlmodel import Session

from bot.hyperactive.decisions.sharing import open_preview
from bot.hyperactive.items.confirmation import confirmation
from bot.slack.blocks import context, form_field, modal, section, text_box
from bot.slack.letters import queue_message
from bot.slack.message import Message
from bot.slack.requests import Form, Tap, under
from bot.slack.text import escape
from bot.storm.ids import CallbackId, tapped_panel
from bot.storm.threads import permalink
from bot.storm.wording import line
from cells.actions.action import AlreadyDone, Caller
from cells.actions.core import Core
from cells.actions.storm.verdicts import (
    Adoption,
    Decided,
    OtherDecision,
    adopt_verdict,
    decide_otherwise,
    decision_to_share,
    show_verdict,
)
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.when import WhenReader
from cells.kit.errors import Refusal

SHOWN_IN_VERDICT = (
    "The verdict will show this, with your name. Why stays private unless you share the decision, "
    "and you would read all of it first."
)


@dataclass(frozen=True, slots=True)
class Decisions:
    core: Core

    async def adopt(self, tap: Tap) -> Message:
        """Whoever has a decision on this panel already is told so, and shown it."""
        record, _ = await show_verdict(self.core, tap.actor, tapped_panel(tap))
        link = await permalink(tap.slack, record.panel)
        adoption = Adoption(panel=record.panel.id, channel=tap.channel, link=link)
        decided = await adopt_verdict(self.core, tap.actor, adoption)
        if decided.is_new:
            return confirmation(decided.receipt)
        headline = escape(_filed_already(decided))
        return Message(headline, [section(headline), *confirmation(decided.receipt, expanded=True).blocks])

    async def share(self, tap: Tap) -> None:
        decision = await decision_to_share(self.core, tap.actor, tapped_panel(tap))
        await open_preview(self.core, tap, Pin.of(decision.item))

    async def open_form(self, tap: Tap) -> None:
        record, verdict = await show_verdict(self.core, tap.actor, tapped_panel(tap))
        revisit = self.core.settings.storm.usual_revisit
        is_asker = record.panel.owner_id == tap.actor.user_id
        hint = SHOWN_IN_VERDICT if is_asker else None
        blocks = [
            context(f"The panel recommends: {line(verdict.recommendation, 500)}"),
            form_field("choice", "Your decision", text_box(multiline=True), hint=hint),
            form_field("why", "Why", text_box(multiline=True), optional=True),
            form_field("revisit", "Revisit", text_box(revisit), True, "Such as “next friday”."),
        ]
        metadata = json.dumps([record.panel.id, tap.channel])
        await tap.open_modal(modal("Decide otherwise", blocks, CallbackId.DECISION_FORM, "File it", metadata))

    async def submit_form(self, form: Form) -> None:
        core, typed = self.core, form.field("revisit")
        with under("revisit"):
            revisit = await core.hyperactive.parse(form.actor, WhenReader.read, typed) if typed else None
        panel, channel = json.loads(form.metadata)
        choice, why = form.field("choice") or "", form.field("why") or ""
        # It has no link: a form has three seconds, too few to ask Slack for one.
        given = OtherDecision(panel=panel, channel=channel, choice=choice, why=why, revisit=revisit)

        def confirm(session: Session, decided: Any) -> None:
            if not decided.is_new:
                raise Refusal(_filed_already(decided))
            queue_message(session, form.actor, confirmation(decided.receipt))

        caller = Caller.of(form.actor, record=confirm, once_key=form.view_id)
        with suppress(AlreadyDone):
            await decide_otherwise(core, caller, given)


def _filed_already(decided: Decided) -> str:
    number = decided.receipt.item.number
    return (
        f"You already have decision #{number} on this panel, so nothing was added. "
        f"Change it with /hyperactive decision {number} revise."
    )
