"""The actions that file a request or a wait, accept one, and answer in words."""

from pydantic import Field

from cells.actions.action import reads
from cells.actions.declaration import Group, HeardBy, Question, declare
from cells.actions.inputs import GoalRef, Input, OneItem, PersonRef, Time, user_id_in
from cells.actions.items.filing import NewItem
from cells.hyperactive.cards import asking
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.items.lookup import Ref
from cells.hyperactive.reminders.thread_replies import card_answered
from cells.hyperactive.shared import requests
from cells.hyperactive.when import When


class NewRequest(NewItem):
    who: PersonRef
    text: str
    due: Time[When | None] = None
    goal: GoalRef[Ref | None] = None


@declare(
    "request",
    Group.TEAMMATES,
    heard_by=HeardBy.TEAMMATE,
    question=Question("Ask {who} to do this?", "Send the request"),
)
def file_request(ctx: PersonContext, new: NewRequest) -> Receipt:
    """Ask a teammate to do something."""
    return requests.file_request(
        ctx, user_id_in(new.who), new.text, due=new.due, goal=new.goal, link=new.link
    )


class NewWait(NewItem):
    text: str
    on: str = Field(default="", description="On whom")
    chase: Time[When | None] = None
    goal: GoalRef[Ref | None] = None


@declare(
    "wait", Group.TEAMMATES, question=Question("Add this to what you wait for? Nobody is told.", "Add it")
)
def file_wait(ctx: PersonContext, new: NewWait) -> Receipt:
    """Note in private something that you wait for."""
    return requests.file_wait(ctx, new.text, on=new.on, chase=new.chase, goal=new.goal, link=new.link)


class Acceptance(OneItem):
    due: Time[When | None] = None


@declare(
    "accept",
    Group.TEAMMATES,
    heard_by=HeardBy.TEAMMATE,
    question=Question("Accept {this}[, and suggest {due}]?", "Accept"),
)
def accept(ctx: PersonContext, given: Acceptance) -> Receipt:
    """Take a request on, or suggest another date for it."""
    return requests.accept(ctx, given.item, given.due)


@declare(
    "tell",
    Group.TEAMMATES,
    heard_by=HeardBy.TEAMMATE,
    question=Question("Tell them of this promise?", "Tell them"),
)
def tell(ctx: PersonContext, given: OneItem) -> Receipt:
    """Share a promise with the teammate whom it is to."""
    return requests.tell(ctx, given.item)


class Reply(OneItem):
    words: str


@declare("reply", Group.TEAMMATES, heard_by=HeardBy.SHARERS, question=Question("Answer “{words}”?", "Answer"))
def reply(ctx: PersonContext, given: Reply) -> Receipt:
    """Answer a card in your own words."""
    return asking.reply(ctx, given.item, given.words)


class ThreadMessage(Input):
    thread_ts: str
    text: str


@reads
def find_reply(ctx: PersonContext, given: ThreadMessage) -> Reply | None:
    """The answer that a message in the thread of a DM gives to one of its cards, if it gives one."""
    found = card_answered(ctx, given.thread_ts, given.text)
    return found and Reply(item=found[0], words=found[1])
