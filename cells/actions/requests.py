"""The actions between teammates: requests, waits, and answers in words."""

from pydantic import Field

from cells.actions.action import changes, reads
from cells.actions.inputs import GoalRef, Input, OneItem, Time, user_id_in
from cells.actions.items.filing import NewItem
from cells.hyperactive.cards import asking
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.items.lookup import Ref
from cells.hyperactive.lists.between import Between, between
from cells.hyperactive.reminders.thread_replies import card_answered
from cells.hyperactive.shared import requests
from cells.hyperactive.when import When


class NewRequest(NewItem):
    who: str = Field(description="The teammate's @name, as the writer mentioned them")
    text: str
    due: Time[When | None] = None
    goal: GoalRef[Ref | None] = None


@changes
def file_request(ctx: PersonContext, new: NewRequest) -> Receipt:
    """Propose asking a teammate to do something."""
    return requests.file_request(
        ctx, user_id_in(new.who), new.text, due=new.due, goal=new.goal, link=new.link
    )


class NewWait(NewItem):
    text: str
    on: str = Field(default="", description="On whom")
    chase: Time[When | None] = None
    goal: GoalRef[Ref | None] = None


@changes
def file_wait(ctx: PersonContext, new: NewWait) -> Receipt:
    """File something that the writer waits for. Nobody else is told."""
    return requests.file_wait(ctx, new.text, on=new.on, chase=new.chase, goal=new.goal, link=new.link)


class Acceptance(OneItem):
    due: Time[When | None] = None


@changes
def accept(ctx: PersonContext, given: Acceptance) -> Receipt:
    return requests.accept(ctx, given.item, given.due)


@changes
def tell(ctx: PersonContext, given: OneItem) -> Receipt:
    return requests.tell(ctx, given.item)


class Reply(OneItem):
    words: str


@changes
def reply(ctx: PersonContext, given: Reply) -> Receipt:
    return asking.reply(ctx, given.item, given.words)


class Teammate(Input):
    who: str


@reads
def list_between(ctx: PersonContext, given: Teammate) -> Between:
    return between(ctx, user_id_in(given.who))


class ThreadMessage(Input):
    thread_ts: str
    text: str


@reads
def find_reply(ctx: PersonContext, given: ThreadMessage) -> Reply | None:
    """The answer that a message in the thread of a DM gives to one of its cards, if it gives one."""
    found = card_answered(ctx, given.thread_ts, given.text)
    return found and Reply(item=found[0], words=found[1])
