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
from cells.hyperactive.desk import Desk
from cells.hyperactive.entries import Receipt
from cells.hyperactive.plain_words import Proposal, ProposalKind, propose
from cells.hyperactive.vocabulary import MAX_TEXT, Horizon, Kind
from cells.hyperactive.when import WhenReader
from cells.kit.errors import Refusal

TIME_LABELS = {ProposalKind.PROMISE: "Due", ProposalKind.GOAL: "Check-in", ProposalKind.DECISION: "Revisit"}


class Sentence(BaseModel):
    """It is read as of when it was said, so a tap on Monday files the “tomorrow” that was shown on Friday."""

    name: ClassVar[str] = "sentence"

    text: str
    said_at: datetime

    def read(self, reader: WhenReader) -> Proposal | None:
        return propose(self.text, self.said_at, reader.zone, work_days=reader.work_days)

    def parse(self, reader: WhenReader) -> Callable[[Desk], Receipt]:
        read = self.read(reader)
        if read is None:
            raise Refusal("I can no longer read that as something to file. Please say it again.")
        return partial(_file, read=read)


def _file(desk: Desk, read: Proposal) -> Receipt:
    why = read.why or ""
    match read.kind:
        case ProposalKind.PROMISE:
            return filing.file_promise(desk, read.text, due=read.when, to=read.to or "")
        case ProposalKind.GOAL:
            return filing.file_goal(desk, read.text, Horizon(read.horizon), follow_up=read.when, why=why)
        case ProposalKind.DECISION:
            return filing.file_decision(desk, read.text, revisit=read.when, why=why)


Offer: TypeAlias = Callable[[Desk], Message]


def proposal_for(reader: WhenReader, text: str, said_at: datetime) -> Offer | None:
    """An offer to file the promise, goal or decision that `text` states, if it states one."""
    text = before_forwards(text)
    sentence = Sentence(text=text, said_at=said_at)
    read = sentence.read(reader) if len(text) <= MAX_TEXT else None
    return partial(_offer, sentence=sentence, read=read) if read else None


def _offer(desk: Desk, sentence: Sentence, read: Proposal) -> Message:
    facts = [f"To {words(read.to, 100)}"] if read.to else []
    if read.when:
        at = moment(read.when.at, desk.hours, has_time=read.when.has_time)
        facts.append(f"{TIME_LABELS[read.kind]} {at}{', and it repeats' if read.when.repeat else ''}")
    if read.when_problem:
        facts.append(f"{escape(read.when_problem)} You can set the time with Edit once it is filed.")
    question = f"{ICONS[Kind(read.kind)]} *File this {read.kind}?*\n{words(read.text, MAX_TEXT)}"
    arguments = sentence.model_dump(mode="json")
    return offer(desk, Sentence.name, arguments, mrkdwn=question, facts=facts, label="File it")
