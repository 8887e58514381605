"""People share decisions with two channels, change them and undo that. All that a channel sees is kept."""

import json
import random
import re
from collections import defaultdict
from contextlib import suppress
from datetime import timedelta
from itertools import count

from sqlmodel import select

from bot.hyperactive.decisions.letters import DecisionLetter
from cells.hyperactive.decision_log.membership import CHECKED
from cells.hyperactive.decision_log.posts import DECISION_LETTER
from cells.hyperactive.decisions import sharing
from cells.hyperactive.decisions.found import logged_in
from cells.hyperactive.decisions.markdown import log_markdown
from cells.hyperactive.items import editing, filing, progress
from cells.hyperactive.items.entries import show
from cells.hyperactive.undo.taking_back import undo
from cells.kit.errors import Refusal
from storage.tables.outbox import Letter
from tests.support.office import TEAM

CHANNELS = ("CNORTH", "CSOUTH")
WORD = re.compile(r"word\d+x|Goal \d+\.")


class ChannelLogs:
    """Every choice and reason is a word of its own. It is meant for a channel once it stands while shared."""

    def __init__(self, office, record, seed, goals):
        self.record = record
        self._office, self._goals = office, goals
        self._random, self._numbers = random.Random(seed), count()
        self._decisions = defaultdict(list)
        self._meant_for = defaultdict(set)
        self._posts = {}

    def act(self, person):
        """Gives the time until the person's next act."""
        pick, mine = self._random.choice, self._decisions[person.name]
        number, channel = pick(mine[-3:] or [None]), pick(CHANNELS)
        goal = pick([None, *(goal.number for goal in self._goals[person.name][-3:])])
        filings = [
            lambda ctx: filing.file_decision(ctx, self._word(), why=self._word(), goal=goal),
            lambda ctx: sharing.file_shared(ctx, self._word(), channel, why=self._word(), goal=goal),
        ]
        changes = [
            lambda ctx: sharing.share(ctx, number, channel),
            lambda ctx: sharing.unshare(ctx, number, channel),
            lambda ctx: progress.revise_decision(ctx, number, self._word(), why=self._word()),
            lambda ctx: editing.edit(ctx, number, text=self._word()),
            lambda ctx: progress.drop(ctx, number),
            lambda ctx: undo(ctx, number).receipt,
        ]
        work = pick(filings + 2 * changes if number else filings)

        def checked(ctx):
            ctx.session.info[CHECKED] = dict.fromkeys(CHANNELS)
            return work(ctx)

        with suppress(Refusal):
            item = self._office.do(checked, user=person.name).item
            mine += [item.number] * (item.number not in mine)
            for each in item.shared_in:
                self._meant_for[each] |= {item.text, item.why}
        self._deliver()
        return timedelta(hours=self._random.randint(1, 48))

    def finish(self):
        office = self._office
        items = [
            office.do(show, each, user=name).item for name, own in self._decisions.items() for each in own
        ]
        for channel in CHANNELS:
            shared = {item.text for item in items if channel in item.shared_in and item.status != "withdrawn"}
            with office.database.transaction() as session:
                log = logged_in(session, TEAM, [channel])
            self._see(channel, log_markdown(channel, log, {}))
            posts = [text for (where, _), text in self._posts.items() if where == channel]
            self.record.endings.append((shared, {each.choice for each in log}))
            self.record.endings.append((shared, {word for text in posts for word in WORD.findall(text)}))

    def _word(self):
        return f"word{next(self._numbers)}x"

    def _see(self, channel, text):
        self.record.seen.append((channel, set(WORD.findall(text)) - self._meant_for[channel]))

    def _deliver(self):
        kind, owed = DecisionLetter(), select(Letter).filter_by(kind=DECISION_LETTER).order_by(Letter.id)
        with self._office.database.transaction() as session:
            while letter := session.exec(owed).first():
                if message := kind.draw(session, letter):
                    letter.ts = letter.edits_ts or f"{letter.id}.0"
                    self._see(letter.channel, json.dumps(message.arguments()))
                    if not letter.thread_ts:
                        self._posts[letter.channel, letter.ts] = message.text
                    kind.delivered(session, letter)
                session.delete(letter)
