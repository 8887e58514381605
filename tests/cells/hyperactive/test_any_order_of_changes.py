"""Two people file, change, undo and redo in any order. No open item may go missing from their lists."""

from contextlib import suppress
from datetime import timedelta

from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from sqlalchemy import delete
from sqlmodel import select

from cells.hyperactive.cards import asking
from cells.hyperactive.items import editing, filing, progress
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.lists.overview import overview
from cells.hyperactive.people import preferences
from cells.hyperactive.undo.taking_back import redo, undo
from cells.hyperactive.vocabulary import Horizon, Kind, Status
from cells.kit.errors import Refusal
from storage.tables import metadata
from storage.tables.hyperactive import Item
from tests.support.office import Office

OTHER = {"ada": "ben", "ben": "ada"}
people = st.sampled_from(["ada", "ada", "ben"])
numbers = st.integers(1, 8)
goals = st.integers(0, 3)

FILINGS = {
    "goal": lambda ctx, goal: filing.file_goal(ctx, "Goal", Horizon.WEEK, parent=goal),
    "promise": lambda ctx, goal: filing.file_promise(ctx, "Do", due=ctx.read_when("friday"), goal=goal),
    "check-in": lambda ctx, goal: filing.file_follow_up(ctx, "So?", ctx.read_when("daily"), goal=goal),
    "decision": lambda ctx, goal: filing.file_decision(ctx, "This", goal=goal),
    "question": lambda ctx, goal: asking.file_card(ctx, "X?", teammate=OTHER[ctx.key[1]], goal=goal),
}
CHANGES = {
    "done": progress.done,
    "drop": progress.drop,
    "snooze": progress.snooze,
    "on track": progress.on_track,
    "pause": progress.pause_goal,
    "resume": progress.resume_goal,
    "keep": progress.keep_decision,
    "edit": lambda ctx, n: editing.edit(ctx, n, text=f"Edited after #{ctx.profile.last_number}"),
    "answer": lambda ctx, n: asking.answer(ctx, n, "yes"),
    "mute": asking.mute_asker,
    "unmute": lambda ctx, _: preferences.unmute(ctx, OTHER[ctx.key[1]]),
}


class Changes(RuleBasedStateMachine):
    def __init__(self, database):
        super().__init__()
        with database.transaction() as session:
            for table in reversed(metadata.sorted_tables):
                session.exec(delete(table))
        self.office = Office(database)
        self.redo_buttons = []

    def attempt(self, user, work, *args):
        with suppress(Refusal):
            return self.office.do(work, *args, user=user)

    def items(self):
        with self.office.database.transaction() as session:
            return {item.id: item for item in session.exec(select(Item).where(Item.kind != Kind.REVIEW))}

    def as_seen(self):
        fields = {"status", "text", "goal_id", "paused", "due_at", "answer"}
        return {key: item.model_dump(include=fields) for key, item in self.items().items()}

    @initialize()
    def start_with_something_of_each_kind(self):
        for kind, goal in (("goal", 0), ("goal", 1), ("goal", 2), ("check-in", 2), ("promise", 3)):
            self.office.do(FILINGS[kind], goal)
        for user in OTHER:
            self.office.do(FILINGS["question"], 0, user=user)

    @rule(user=people, kind=st.sampled_from(list(FILINGS)), goal=goals)
    def file(self, user, kind, goal):
        self.attempt(user, FILINGS[kind], goal)

    @rule(user=people, number=numbers, name=st.sampled_from(list(CHANGES)))
    def change(self, user, number, name):
        self.attempt(user, CHANGES[name], number)

    @rule(number=numbers, goal=goals)
    def move(self, number, goal):
        self.attempt("ada", editing.move, number, goal)

    @rule(order=st.permutations([1, 2, 3]), number=st.integers(1, 3))
    def restack_the_goals_and_undo_one(self, order, number):
        for goal, parent in zip(order, [0, *order], strict=False):
            self.attempt("ada", editing.move, goal, parent)
        self.take_back("ada", number)

    @rule(user=people, number=st.none() | st.integers(1, 3) | numbers)
    def take_back(self, user, number):
        if (undone := self.attempt(user, undo, number)) and undone.receipt:
            self.redo_buttons.append((user, Pin.of(undone.receipt.item)))

    @rule(user=people)
    def take_back_and_restore(self, user):
        before = self.as_seen()
        if (undone := self.attempt(user, undo)) and undone.receipt:
            self.office.do(redo, Pin.of(undone.receipt.item), user=user)
        assert self.as_seen() == before

    @rule(index=st.integers(0, 5))
    def tap_an_old_redo(self, index):
        if self.redo_buttons:
            user, pin = self.redo_buttons[index % len(self.redo_buttons)]
            self.attempt(user, redo, pin)

    @rule()
    def let_a_day_pass(self):
        self.office.now += timedelta(days=1)
        self.office.pulse()

    @invariant()
    def every_open_item_is_listed_and_in_step(self):
        items = self.items()
        still_open = [item for item in items.values() if item.status == Status.OPEN]
        for user in OTHER:
            pages = self.office.do(overview, 1000, user=user).pages.values()
            listed = [entry.item.id for page in pages for entry in page.entries]
            assert sorted(listed) == sorted(item.id for item in still_open if item.owner_id == user)
        for item in still_open:
            if item.kind == Kind.FOLLOW_UP and (goal := items.get(item.goal_id)):
                assert (goal.status, goal.paused) == (Status.OPEN, item.paused)
            if item.twin_id:
                assert (items[item.twin_id].status, items[item.twin_id].text) == (Status.OPEN, item.text)


def test_no_order_of_changes_loses_an_open_item(database):
    quick = settings(
        max_examples=15,
        stateful_step_count=30,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(1)(lambda: Changes(database)), settings=quick)
