"""Polls with a hidden count, whose closing times fall all through the fault run."""

from datetime import timedelta

from cells.hyperactive.channels import polls
from cells.kit.clock import system_clock
from tests.support.company import at_time
from tests.support.workspace import GENERAL

POLLS = 20


class Polls:
    def __init__(self, firm, seconds):
        self.people = firm.hire(POLLS, "poller")
        self.names = [f"poll{number}x" for number in range(POLLS)]
        for number, (user, name) in enumerate(zip(self.people, self.names, strict=True)):
            closes = at_time(system_clock() + timedelta(seconds=10 + number * seconds / POLLS))

            def ask(ctx, name=name, closes=closes):
                poll = polls.ask(ctx, GENERAL, name, ("Red", "Green"), closes=closes, is_hidden=True)
                polls.vote(ctx, poll.poll_id, GENERAL, 1)

            firm.file(user, ask)

    def posts(self):
        return [each.text for each in self.people[0].messages(GENERAL) if " asks: poll" in each.text]

    def closed(self):
        return [text for text in self.posts() if "Closed with 1 vote" in text]

    def results(self):
        return [dm.text for user in self.people for dm in user.dms("*Green* won")]
