"""A person who writes to the bot, with the reader and the actions but without Slack."""

from contextlib import aclosing, asynccontextmanager
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.hyperactive.language.reply_view import reply_messages
from cells.actions.core import Core, CoreSettings
from cells.actions.language.acting import act_on, read_message
from cells.actions.language.plans import Said
from cells.actions.proposals.answering import Answer, answer
from cells.actions.replies import Proposed
from cells.hyperactive.items import filing
from cells.hyperactive.language.names import Member, Roster
from cells.kit.actor import Actor
from storage.people import lock_person
from tests.support.office import TEAM, Office

ZONE = ZoneInfo("America/New_York")
WEDNESDAY = datetime(2027, 1, 13, 10, 30, tzinfo=ZONE)
GENERAL = "C0GENERAL"
PEOPLE = {
    "UADA": "Ada Byrne",
    "UBEN": "Ben Okafor",
    "UCHITRA": "Chitra Rao",
    "USAM1": "Sam Lee",
    "USAM2": "Sam Ortiz",
}


class Writer:
    def __init__(self, core, office, user="UADA"):
        self.core, self.office, self.actor = core, office, Actor(TEAM, user)
        self.reply = ()

    def teammate(self, user):
        return Writer(self.core, self.office, user)

    async def say(self, text, **where):
        """Gives the reply as it is shown, with its buttons' labels."""
        self.reading = await read_message(self.core, self.actor, Said(text, "dm", **where))
        return self._shown(await act_on(self.core, self.actor, self.reading))

    async def tap(self, index=0):
        """On the last reply's proposal."""
        return self._shown(await answer(self.core, self.actor, Answer(self.proposal.id, index)))

    @property
    def proposal(self):
        return next((part for part in self.reply if isinstance(part, Proposed)), None)

    def do(self, work, *args, **kwargs):
        return self.office.do(work, *args, user=self.actor.user_id, **kwargs)

    def promise(self, text, due=None):
        return self.do(lambda ctx: filing.file_promise(ctx, text, due=due and ctx.read_when(due))).item

    def item(self, number):
        return self.do(lambda ctx: (item := ctx.numbered(number)) and item.frozen())

    def due(self, number):
        at = self.item(number).due_at
        return at and f"{at.astimezone(ZONE):%a %d %H:%M}"

    def _shown(self, reply):
        self.reply = reply
        return "\n".join(
            text for message in reply_messages(reply, self.core.models) for text in _texts(message.blocks)
        )


def _texts(block):
    if isinstance(block, dict):
        for key, value in block.items():
            yield from [value] if key == "text" and isinstance(value, str) else _texts(value)
    elif isinstance(block, list | tuple):
        for each in block:
            yield from _texts(each)


@asynccontextmanager
async def writing(database):
    """Ada, on a Wednesday morning, in a workspace with Ben, Chitra, two Sams and #general."""
    office = Office(database, WEDNESDAY)
    settings = CoreSettings.model_validate({"embedded": {"enabled": False}})
    with database.transaction() as session:
        for user, name in PEOPLE.items():
            tz = "Asia/Kolkata" if user == "UCHITRA" else ZONE.key
            lock_person(session, TEAM, user).sqlmodel_update(
                {"name": name, "tz": tz, "profile_checked_at": WEDNESDAY}
            )

    def giving(value):
        async def give(*_):
            return value

        return give

    async with aclosing(Core(settings, database, lambda: office.now)) as core:
        membership = core.hyperactive.membership
        membership.roster = giving(Roster(Member(user, name) for user, name in PEOPLE.items()))
        membership.channel_names, membership.channels_of = (
            giving({GENERAL: "general"}),
            giving(frozenset({GENERAL})),
        )
        membership.require_open = membership.require_member = giving(None)
        membership.members_of = giving(frozenset(PEOPLE))
        yield Writer(core, office)
