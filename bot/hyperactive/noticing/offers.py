"""The offer that only a message's writer sees, and its buttons."""

from contextlib import suppress
from zoneinfo import ZoneInfo

from pydantic import BaseModel

from bot.hyperactive.decisions.post_view import after_recall
from bot.hyperactive.forms.state import TrackedMessage
from bot.hyperactive.forms.track_this import permalink
from bot.hyperactive.items.confirmation import confirmation
from bot.hyperactive.items.wording import words
from bot.slack.blocks import actions, button, context, section
from bot.slack.message import Message, notice
from bot.slack.requests import Tap
from bot.slack.text import slack_time
from cells.actions import noticing
from cells.actions.action import AlreadyDone, Caller
from cells.actions.core import Core
from cells.actions.decisions.logs import Topic, recall
from cells.actions.inputs import Nothing
from cells.hyperactive.language.stated import StatedItem, StatedKind

ACCEPT = "ha.noticed.accept"
DECLINE = "ha.noticed.decline"
OPT_OUT = "ha.noticed.opt_out"


class NoticedOffer(BaseModel):
    """It travels in its button, since nothing may be stored before the tap."""

    item: StatedItem
    channel: str
    ts: str

    @property
    def key(self) -> str:
        return f"{self.channel}/{self.ts}"


def offer_message(offer: NoticedOffer, zone: ZoneInfo) -> Message:
    item = offer.item
    question = f"Track this {item.kind.value}? *{words(item.text, 600)}*"
    facts = [f"Why: {words(item.why, 600)}"] if item.why else []
    if item.when:
        template = "{date_long_pretty}" + (" at {time}" if item.when.has_time else "")
        lead = "Due" if item.kind is StatedKind.PROMISE else "Revisit"
        facts.insert(0, f"{lead} {slack_time(item.when.at, zone, template)}")
    buttons = actions(
        button("Track it", ACCEPT, offer.model_dump_json(exclude_defaults=True), "primary"),
        button("No", DECLINE, offer.key),
        button("Stop offering", OPT_OUT),
    )
    footer = context("  ·  ".join([*facts, "I keep nothing of it unless you tap Track it."]))
    return Message(question, [section(question), footer, buttons])


async def accept(core: Core, tap: Tap) -> None:
    offer = NoticedOffer.model_validate_json(tap.value)
    fallback = f"https://app.slack.com/archives/{offer.channel}/p{offer.ts.replace('.', '')}"
    link = await permalink(tap.slack, TrackedMessage(channel=offer.channel, ts=offer.ts, link=fallback))
    with suppress(AlreadyDone):  # The first tap's confirmation stands.
        accepted = noticing.Accepted(item=offer.item, link=link)
        filed = confirmation(await noticing.accept_offer(core, _once(tap, offer.key), accepted))
        topic = Topic(text=offer.item.text, channel=offer.channel)
        recalled = await recall(core, tap.actor, topic) if offer.item.kind is StatedKind.DECISION else None
        await tap.replace(after_recall(filed, recalled, core.clock()))


async def decline(core: Core, tap: Tap) -> None:
    with suppress(AlreadyDone):
        await noticing.decline_offer(core, _once(tap, tap.value), Nothing())
        await tap.replace(notice("Not tracked. The more often you say no, the less often I offer."))


def _once(tap: Tap, message_key: str) -> Caller:
    actor = tap.actor
    return Caller.of(actor, once_key=f"noticed/{message_key}")
