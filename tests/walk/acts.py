"""What a person or their agent may do next. Each act is chosen at random from what that person can see."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from itertools import count

from bot.sandbox.blockkit.elements import options_of
from bot.sandbox.client import NotPossible
from bot.sandbox.forms import entry_of
from tests.support.agents import Agent
from tests.support.screen import words_of
from tests.support.workspace import GENERAL, RANDOM
from tests.walk.words import PADDING, QUESTIONS, WHENS, Writer
from tests.walk.world import NAMES

COMMON = {"promise": 6, "request": 5, "ask": 5, "show": 4, "decide": 3} | dict.fromkeys(
    ("goal", "notes", "checkin", "checkin answer", "poll", "remind", "away", "resume", "token"), 2
)
"""How much likelier than others these subcommands are, so that there are items to act on."""
ON_A_REQUEST = ("nudge", "comment", "handover", "calloff")
ZONES = ("America/New_York", "Europe/London", "Asia/Kolkata", "Pacific/Auckland", "America/Los_Angeles")
RECENT = 12


@dataclass
class Act:
    person: object
    kind: str
    name: str
    """The subcommand, the control's label or the form's title."""
    run: Callable
    written: str = ""
    """What the person types or picks."""
    seen: str = ""
    """The words that they have before them as they do so."""
    channel: str | None = None

    def __str__(self):
        place = f" in {self.channel}" if self.channel not in (None, self.person.dm) else ""
        beside = f", beside {_short(self.seen)}" if self.seen else ""
        written = f": {_short(self.written)}" if self.written else ""
        return f"{self.person.id[2:].title()} {self.kind} {self.name}".strip() + f"{place}{written}{beside}"

    async def do(self):
        """Whether Slack let the person do it. If not by the bot's fault, that is in the sandbox's log."""
        with suppress(NotPossible):
            await self.run()
            return True
        return False


def _short(text):
    text = re.sub(r"<!date[^|]*\|([^>]*)>", r"\1", text).replace(PADDING, "…")
    return repr(text if len(text) <= 200 else f"{text[:120]}…{text[-80:]}")


class Acts:
    def __init__(self, world, rng, tables):
        self._world, self._rng = world, rng
        self._rows = [(table.name, row) for _, table in sorted(tables.items()) for row in table.rows()]
        # Each walk has favourites of its own, and so gets deep into a few features.
        self._weights = [
            COMMON.get(row.name, 1 if table == "/hyperactive" else 0.4) * rng.choice((0.2, 1, 1, 4))
            for table, row in self._rows
        ]
        self._markers = count(1)
        self._latest = []
        self._opened_in = {}
        """The channel from which each person's form was opened."""
        self._copies = defaultdict(list)
        """Each message with controls, as a person saw it after each step, for stale taps."""
        self._homes, self._agents = {}, {}
        self.tapped = Counter()

    def notice(self, drawn, act):
        """Keeps only what is the same in every run, so that a seed gives the same walk again."""
        last_states = {shown: shown for shown in drawn}.values()
        messages = sorted((each for each in last_states if not each.is_view), key=lambda each: each.channel)
        tappable = [each for each in messages if each.controls]
        self._latest = tappable or self._latest
        for shown in tappable:
            for reader in self._world.readers_of(shown):
                self._copies[reader].append(shown)
        # Home is also redrawn by itself, at moments of real time.
        if act and act.channel is None and act.kind.startswith(("opens", "taps in Home", "submits")):
            self._homes[act.person.id] = act.person.home and act.person.home.frozen()
        for shown in drawn:
            if "CELLBOT_AGENT_TOKEN=" in shown.text:
                self._agents[act.person.id] = Agent.shown_in(shown)

    def next(self, stored):
        people = self._world.people
        in_a_form = [person for person in people if person.modal]
        person = self._rng.choice(in_a_form if in_a_form and self._rng.random() < 0.7 else people)
        teammates = [name for name, each in zip(NAMES, people, strict=True) if each is not person]
        writer = Writer(self._rng, self._markers, teammates, stored.items[person.id], self._world.models.url)
        weights = (
            {self._submit: 16, self._tap_in_form: 3, self._close: 8 if person.modal.source.errors else 1}
            if person.modal
            else {
                self._command: 34,
                self._tap: 20,
                self._tap_latest: 40,
                self._tap_stale: 7,
                self._tap_home: 7,
                self._open_home: 2,
                self._say: 9,
                self._reply: 3,
                self._shortcut: 2,
                self._react: 3,
                self._let_agent_act: 3,
                self._change_in_slack: 2,
                self._leave_or_rejoin: 10 if self._has_left(person) else 0.5,
            }
        )
        while True:
            [choose] = self._rng.choices(list(weights), list(weights.values()))
            if act := choose(person, writer):
                self._opened_in |= {} if person.modal else {person.id: act.channel}
                return act

    def _client(self, person):
        return self._world.sandbox.client(person.id)

    def _visible(self, person):
        places = (RANDOM, person.dm) if self._has_left(person) else (RANDOM, GENERAL, person.dm)
        return [shown for place in places for shown in person.messages(place)[-RECENT:]]

    def _has_begun(self, person, name):
        """`checkin skip` and its like need something to act on."""
        words = " asks: " if name.startswith("poll") else "set up a channel check-in"
        return any(words in shown.text for place in (GENERAL, RANDOM) for shown in person.messages(place))

    def _command(self, person, writer):
        [(table, row)] = self._rng.choices(self._rows, self._weights)
        if row.name.startswith(("checkin ", "poll ")) and not self._has_begun(person, row.name):
            table, row = next(each for each in self._rows if each[1].name == row.name.split()[0])
        hint = (
            row.arguments.replace("ID", str(writer.shared_number()))
            if row.name in ON_A_REQUEST
            else row.arguments
        )
        typed = " ".join(filter(None, (table, row.name, writer.arguments(hint))))
        return self.command(
            person, row.name or table, typed, self._rng.choice((person.dm, person.dm, GENERAL))
        )

    def command(self, person, name, typed, channel):
        run = partial(self._client(person).command, channel, typed)
        return Act(person, "runs", name, run, typed, channel=channel)

    def _say(self, person, writer):
        channel, lead = self._rng.choice([(person.dm, "")] * 4 + [(GENERAL, ""), (GENERAL, "@cellbot ")])
        typed = lead + writer.sentence()
        return Act(person, "writes", "", lambda: person.say(typed, channel=channel), typed, channel=channel)

    def _reply(self, person, writer):
        if not (posts := [each for each in self._visible(person) if not each.is_ephemeral]):
            return None
        post, typed = self._rng.choice(posts), self._rng.choice((writer.text, writer.sentence))()
        return Act(
            person, "replies", "", lambda: person.say(typed, thread=post), typed, post.text, post.channel
        )

    def _shortcut(self, person, _writer):
        state = self._world.sandbox.workspace
        posts = [
            each for place in (GENERAL, person.dm) for each in state.messages.in_channel(place)[-RECENT:]
        ]
        if not posts:
            return None
        post, name = self._rng.choice(posts), self._rng.choice(sorted(state.app.shortcuts))
        run = partial(self._client(person).shortcut, name, post)
        return Act(person, "chooses", name, run, seen=self._world.shown(post).text, channel=post.channel)

    def _react(self, person, _writer):
        name = self._rng.choice(("white_check_mark", "white_check_mark", "pushpin"))
        place = GENERAL if name == "pushpin" else person.dm
        if not (posts := self._world.sandbox.workspace.messages.in_channel(place)[-RECENT:]):
            return None
        post = self._rng.choice(posts)

        async def run():
            self._client(person).react(post, name)

        return Act(person, "reacts", name, run, seen=self._world.shown(post).text, channel=post.channel)

    def _open_home(self, person, _writer):
        async def run():
            self._client(person).open_app("home")

        return Act(person, "opens", "Home", run)

    def _tap(self, person, _writer):
        return self._tap_one_of(person, self._visible(person), "taps")

    def _tap_latest(self, person, _writer):
        latest = [each for each in self._visible(person) if each in self._latest]
        return self._tap_one_of(person, latest, "taps")

    def _tap_stale(self, person, _writer):
        copies = [each for each in self._copies[person.id] if person.id in self._world.readers_of(each)]
        return self._tap_one_of(person, self._rng.sample(copies, min(5, len(copies))), "taps an old")

    def _tap_home(self, person, _writer):
        home = self._homes.get(person.id)
        return home and self._tap_one_of(person, [home], "taps in Home")

    def _tap_in_form(self, person, _writer):
        return self._tap_one_of(person, [person.modal], "taps in a form")

    def _tap_one_of(self, person, surfaces, kind):
        """First a kind of control, favouring those that were tapped least, and then one of that kind."""
        by_action = defaultdict(list)
        for shown in surfaces:
            blocks = shown.blocks
            for control in shown.controls:
                block = blocks[control.block_index]
                if "url" not in control.element and (
                    block["type"] != "input" or block.get("dispatch_action")
                ):
                    by_action[control.action_id.partition("#")[0]].append((shown, control))
        if not by_action:
            return None
        [action] = self._rng.choices(list(by_action), [1 / (1 + self.tapped[each]) for each in by_action])
        self.tapped[action] += 1
        shown, control = self._rng.choice(by_action[action])
        element, source = control.element, shown.source
        is_a_tap = element["type"] == "button" or control.is_in_a_menu
        entry = control.value if is_a_tap else self._entry(person, element, None, "")
        entries = {control.block_id: {element["action_id"]: entry}}
        label = _labels(element, entry) or control.label
        run = partial(self._client(person).tap, source, control.block_id, element["action_id"], entries)
        channel = None if shown.is_view else shown.channel
        return Act(person, kind, label, run, seen=_words_beside(shown, control), channel=channel)

    def _submit(self, person, writer):
        form, entries, written = person.modal, {}, []
        if "submit" not in form.source.definition:
            return None
        for label, block in form.inputs.items():
            element = block["element"]
            entry = entry_of(block, element, {})
            is_needed = not entry and not block.get("optional")
            if is_needed or self._rng.random() < (0.9 if block["block_id"] in form.source.errors else 0.25):
                entry = (
                    self._entry(person, element, writer, label)
                    if is_needed or self._rng.random() < 0.8
                    else None
                )
            entries[block["block_id"]] = {element["action_id"]: entry}
            written += [f"{label}: {_labels(element, entry) or entry}"] if entry else []
        run = partial(self._client(person).submit, form.source, entries)
        boxes = [block["element"].get("initial_value", "") for block in form.inputs.values()]
        seen = "\n".join(filter(None, [form.text, *boxes]))
        return Act(
            person, "submits", form.title, run, "; ".join(written), seen, self._opened_in.get(person.id)
        )

    def _close(self, person, _writer):
        return Act(person, "closes", person.modal.title, person.close_modal)

    def _entry(self, person, element, writer, label):
        rng, values = self._rng, [option["value"] for option in options_of(element)]
        match element["type"]:
            case "checkboxes" | "multi_static_select":
                return [value for value in values if rng.random() < 0.6]
            case "datepicker":
                return (self._world.clock().date() + timedelta(days=rng.randint(-1, 6))).isoformat()
            case "timepicker":
                return rng.choice(("06:00", "08:00", "10:30", "15:00", "19:00", "23:00"))
            case "users_select":
                return rng.choice(self._world.people).id
            case "conversations_select":
                return rng.choice((GENERAL, GENERAL, RANDOM))
            case "number_input":
                return str(rng.randint(1, 5))
            case "url_text_input":
                return self._world.models.url
            case "plain_text_input" if "some days" in label:
                return rng.choice(("fri 9-1", "mon-tue 11:00-20:00, sat 10-14"))
            case "plain_text_input" if "holiday" in label.lower():
                return rng.choice(("US", "Germany"))
            case "plain_text_input":
                return rng.choice(WHENS) if label.startswith("When") else writer.text()
        return rng.choice(values) if values else None

    def _let_agent_act(self, person, writer):
        if not (agent := self._agents.get(person.id)):
            return None
        tool, arguments = self._rng.choice(
            [
                ("ha_ask", {"question": writer.text(QUESTIONS)}),
                ("ha_promise", {"text": writer.text(), "due": self._rng.choice(WHENS)}),
                ("ha_request", {"text": writer.text(), "who": self._rng.choice(self._world.people).id}),
            ]
        )

        async def run():
            if await agent.status() == 200 and tool in await _tools_of(agent):
                await agent.attempt(tool, **arguments)

        return Act(person, "has an agent call", tool, run, str(arguments))

    def _change_in_slack(self, person, _writer):
        start = int(self._world.clock().timestamp()) + self._rng.choice((0, 1800))
        traits = self._rng.choice(
            [
                {"dnd_start": start, "dnd_end": start + 3600},
                {"dnd_start": start, "dnd_end": start + 20 * 3600},
                {"dnd_start": None, "dnd_end": None},
                {"tz": self._rng.choice(ZONES)},
                {
                    "status_text": "Vacationing",
                    "status_emoji": ":palm_tree:",
                    "status_expiration": start + 86400,
                },
            ]
        )

        async def run():
            person.change(**traits)

        return Act(person, "changes", "their Slack profile", run, str(traits))

    def _has_left(self, person):
        return person.id in self._world.who_left(GENERAL)

    def _leave_or_rejoin(self, person, _writer):
        async def run():
            self._world.workspace.change_channel(GENERAL, left=self._world.who_left(GENERAL) ^ {person.id})

        return Act(
            person, "changes", f"channels, {'joining' if self._has_left(person) else 'leaving'} #general", run
        )


async def _tools_of(agent):
    async with agent.client() as client:
        return [tool.name for tool in (await client.list_tools()).tools]


def _labels(element, entry):
    picked = entry if isinstance(entry, list) else [entry]
    return ", ".join(option["text"]["text"] for option in options_of(element) if option["value"] in picked)


def _words_beside(shown, control):
    """The words of a control's block, and those above it as far as the last item's buttons."""
    blocks = shown.blocks[: control.block_index + 1]
    ends = [index for index, block in enumerate(blocks[:-1]) if block["type"] in ("actions", "divider")]
    return "\n".join(filter(None, map(words_of, blocks[max(ends, default=0) :])))
