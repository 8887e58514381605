"""Filing from a plain sentence, with no model."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import ClassVar, TypeAlias

from pydantic import BaseModel

from bot.conversation.tools.offers import offer
from bot.hyperactive.wording import ICONS, moment, words
from bot.slack.content import before_forwards
from bot.slack.message import Message
from bot.slack.text import escape
from cells.hyperactive import filing
from cells.hyperactive.context import PersonContext
from cells.hyperactive.entries import Receipt
from cells.hyperactive.plain_words import StatedItem, StatedKind, propose
from cells.hyperactive.vocabulary import MAX_TEXT, Horizon, Kind
from cells.hyperactive.when import WhenReader
from cells.kit.errors import Refusal

TIME_LABELS = {StatedKind.PROMISE: "Due", StatedKind.GOAL: "Check-in", StatedKind.DECISION: "Revisit"}


class Sentence(BaseModel):
    """It is read as of when it was said, so a tap on Monday files the “tomorrow” that was shown on Friday."""

    name: ClassVar[str] = "sentence"

    text: str
    said_at: datetime

    def read(self, reader: WhenReader) -> StatedItem | None:
        return propose(self.text, self.said_at, reader.zone, work_days=reader.work_days)

    def parse(self, reader: WhenReader) -> Callable[[PersonContext], Receipt]:
        read = self.read(reader)
        if read is None:
            raise Refusal("I can no longer read that as something to file. Please say it again.")
        return partial(_file, read=read)


def _file(ctx: PersonContext, read: StatedItem) -> Receipt:
    why = read.why or ""
    match read.kind:
        case StatedKind.PROMISE:
            return filing.file_promise(ctx, read.text, due=read.when, to=read.to or "")
        case StatedKind.GOAL:
            return filing.file_goal(ctx, read.text, Horizon(read.horizon), follow_up=read.when, why=why)
        case StatedKind.DECISION:
            return filing.file_decision(ctx, read.text, revisit=read.when, why=why)


Offer: TypeAlias = Callable[[PersonContext], Message]


def proposal_for(reader: WhenReader, text: str, said_at: datetime) -> Offer | None:
    """An offer to file the promise, goal or decision that `text` states, if it states one."""
    text = before_forwards(text)
    sentence = Sentence(text=text, said_at=said_at)
    read = sentence.read(reader) if len(text) <= MAX_TEXT else None
    return partial(_offer, sentence=sentence, read=read) if read else None


def _offer(ctx: PersonContext, sentence: Sentence, read: StatedItem) -> Message:
    facts = [f"To {words(read.to, 100)}"] if read.to else []
    if read.when:
        at = moment(read.when.at, ctx.hours, has_time=read.when.has_time)
        facts.append(f"{TIME_LABELS[read.kind]} {at}{', and it repeats' if read.when.repeat else ''}")
    if read.when_problem:
        facts.append(f"{escape(read.when_problem)} You can set the time with Edit once it is filed.")
    question = f"{ICONS[Kind(read.kind)]} *File this {read.kind}?*\n{words(read.text, MAX_TEXT)}"
    arguments = sentence.model_dump(mode="json")
    return offer(ctx, Sentence.name, arguments, mrkdwn=question, facts=facts, label="File it")
