"""Drives the sandbox the way people use Slack.

workspace = Workspace(sandbox)
ada = workspace.user("ada")
reply = await ada.command("/hyperactive promise send the deck by Friday")
workspace.clock.advance(timedelta(days=7))
nudge = await ada.wait_for_dm(containing="deck")
await ada.tap(nudge, "Done", near="deck")
"""

import asyncio
import time
from dataclasses import replace
from datetime import timedelta

from bot.sandbox import SandboxPerson
from bot.sandbox.blockkit.elements import options_of
from bot.sandbox.directory import ChannelKind, SandboxChannel
from bot.sandbox.wire import BOT_USER_ID
from bot.slack.router import request_task_name
from tests.support.deliveries import delivery_recorded
from tests.support.screen import Shown
from tests.support.waiting import PATIENCE, eventually

__all__ = ["GENERAL", "PEOPLE_DM", "PRIVATE", "RANDOM", "Shown", "User", "Workspace", "eventually"]

GENERAL = "C0GENERAL"
"""Public, with the bot in it."""
RANDOM = "C0RANDOM"
"""Public; the bot has not joined."""
PRIVATE = "C0PRIVATE"
"""Private, without the bot."""
PEOPLE_DM = "D1ADABEN"
"""Ada's and Ben's DM with each other."""


class Workspace:
    def __init__(self, sandbox):
        self.sandbox = sandbox
        self.clock = sandbox.clock
        self.faults = sandbox.faults
        self.log = sandbox.log

    def user(self, name):
        """Ada (America/New_York), Ben (Europe/London), Chitra (Asia/Kolkata), or somebody added."""
        return User(self.sandbox, f"U0{name.upper()}")

    def add_user(self, name, **traits):
        """`traits` are Person's: `tz`, `guest`, `bot`, `deactivated`, or `team_id` for an outsider."""
        self.sandbox.workspace.directory.put(SandboxPerson(f"U0{name.upper()}", name.title(), **traits))
        return self.user(name)

    def add_group_dm(self, *users):
        """A group DM of these people and the bot. Returns its id."""
        name = f"mpdm-{'--'.join(user.id[2:].lower() for user in users)}-1"
        people = tuple(user.id for user in users)
        group = SandboxChannel("C0GROUPDM", name, ChannelKind.GROUP_DIRECT, has_bot=True, people=people)
        self.sandbox.workspace.directory.channels[group.id] = group
        return group.id

    def change_channel(self, channel_id, **traits):
        """Changes `is_archived`, `is_shared`, `has_bot`... The bot is told nothing."""
        channels = self.sandbox.workspace.directory.channels
        channels[channel_id] = replace(channels[channel_id], **traits)

    async def connected(self, connections=1, timeout=60):
        await eventually(
            lambda: self.sandbox.sockets.live >= connections,
            timeout=timeout,
            explain=lambda: f"the bot has not connected. Refused: {self.log.refusals}",
        )

    def assert_no_violations(self):
        assert not self.log.violations, "Slack refused:\n" + "\n".join(map(str, self.log.violations))


class User:
    """Acts that wait return what the bot showed in answer, as a live `Shown`. `wait=False` skips that."""

    def __init__(self, sandbox, user_id):
        self.id = user_id
        self._state = sandbox.workspace
        self._client = sandbox.client(user_id)
        self.dm = self._client.person.dm_id

    # Looking.

    def messages(self, channel=None, *, thread=None):
        """The bot's messages that this person sees in a channel (their DM by default) or one thread."""
        seen = self._state.messages.in_channel(thread.channel if thread else channel or self.dm, self.id)
        root = thread and (thread.thread_ts or thread.ts)
        return [
            Shown(self._state, each)
            for each in seen
            if each.user == BOT_USER_ID and (thread is None or each.thread_ts == root)
        ]

    def dms(self, containing=""):
        """The bot's lasting messages in this person's DM: no ephemeral reply is among them."""
        return [each for each in self.messages() if not each.is_ephemeral and containing in each.text]

    @property
    def modal(self):
        modals = self._state.views.modals(self.id)
        return Shown(self._state, modals[-1]) if modals else None

    @property
    def home(self):
        home = self._state.views.home(self.id)
        return home and Shown(self._state, home)

    async def wait_for_dm(self, containing="", *, after=None, timeout=PATIENCE):
        """The newest lasting DM with these words, posted later than the message `after`."""
        failure = f"no DM contains {containing!r}"
        return await delivery_recorded(
            await self._wait(lambda: _newest(self.dms(containing), after), failure, timeout)
        )

    async def wait_for_message(
        self, containing="", *, channel=None, thread=None, after=None, timeout=PATIENCE
    ):
        """The same for any message of the bot's, ephemeral or not: in `channel`, in `thread`, or anywhere."""

        def find():
            shown = self.messages(channel, thread=thread) if channel or thread else self._all_messages()
            return _newest([each for each in shown if containing in each.text], after)

        return await delivery_recorded(await self._wait(find, f"no message contains {containing!r}", timeout))

    async def wait_for_modal(self, containing="", *, timeout=PATIENCE):
        def find():
            return self.modal if self.modal and containing in self.modal.text else None

        return await self._wait(find, f"no modal contains {containing!r}", timeout)

    # Acting.

    async def command(self, typed, *, channel=None, wait=True):
        """Types a slash command, in the DM by default. Mentions and links are typed plainly: `@ben`."""
        mark, typed_at = self._state.changes.revision, time.time()
        await self._send(self._client.command(channel or self.dm, typed), wait)

        def is_answer(shown):
            """A nudge, a report in a thread or a redrawn panel may come first, and is none."""
            if not hasattr(shown.source, "ts"):
                return shown.source is not (self.home and self.home.source)
            is_new_post = float(shown.ts) >= typed_at and not shown.thread_ts
            return shown.is_ephemeral or (is_new_post and not typed.startswith("/hyperactive"))

        return await self._answer(mark, typed, channel=channel, keep=is_answer) if wait else None

    async def say(self, typed, *, channel=None, thread=None, files=None):
        """Writes a message, and returns it at once. `files` maps names to bytes."""
        file_ids = self._upload(files) if files else None
        channel = thread.channel if thread else channel or self.dm
        return Shown(self._state, self._client.say(channel, typed, thread and thread.ts, file_ids))

    async def say_through_app(self, typed, *, channel=None):
        return Shown(self._state, self._client.say_through_app(channel or self.dm, typed))

    async def forward(self, message, comment="", *, channel=None):
        return Shown(self._state, self._client.forward(message.source, channel or self.dm, comment))

    def react(self, message, name):
        self._client.react(message.source, name)

    async def ask(self, typed, *, channel=None, thread=None, containing="", timeout=PATIENCE):
        """Writes a message, and waits for a later one from the bot with these words."""
        said = await self.say(typed, channel=channel, thread=thread)
        return await self.wait_for_message(containing, channel=said.channel, after=said, timeout=timeout)

    async def tap(self, shown, label, *, near=None, value=None, values=None, wait=True):
        """Taps a button or picks an option, confirming if asked.

        A date, time or user picker is named by its placeholder, and takes `value`.
        `values` is what has been typed into the inputs beside it, as for `submit`.
        """
        control = shown.control(label, near)
        action_id = control.element["action_id"]
        entries = self._entries(shown, values or {})
        picked = control.value if value is None else _entry(value)
        is_list = control.element["type"] in ("checkboxes", "multi_static_select")
        entries.setdefault(control.block_id, {})[action_id] = [picked] if is_list else picked
        mark = self._state.changes.revision
        await self._send(self._client.tap(shown.source, control.block_id, action_id, entries), wait)
        return await self._answer(mark, f"a tap on {label!r}", origin=shown) if wait else None

    async def forget(self, label="Delete everything", question=None):
        """Confirms `/hyperactive forget`, and gives its message once all is deleted."""
        question = question or await self.command("/hyperactive forget")
        await self.tap(question, label)
        await self._wait(lambda: "deleted everything" in question.text, "the deletion never ended")
        return question

    async def untick(self, shown, label, *, near=None):
        control, mark = shown.control(label, near), self._state.changes.revision
        action_id = control.element["action_id"]
        entries = {control.block_id: {action_id: []}}
        await self._send(self._client.tap(shown.source, control.block_id, action_id, entries))
        return await self._answer(mark, f"unticking {label!r}", origin=shown)

    async def submit(self, values=None, *, wait=True):
        """Fills in the open modal by label and submits it. If it is turned down, see the result's `errors`.

        Give text, a date or time, a User, an option's label (a list for several), or {file name: bytes}.
        """
        modal = await self.wait_for_modal()
        mark = self._state.changes.revision
        await self._client.submit(modal.source, self._entries(modal, values or {}))
        return await self._answer(mark, f"the form {modal.title!r}") if wait else None

    async def close_modal(self):
        await self._client.close((await self.wait_for_modal()).source)

    async def shortcut(self, name, message, *, wait=True):
        mark = self._state.changes.revision
        await self._send(self._client.shortcut(name, message.source), wait)
        return await self._answer(mark, f"the shortcut {name!r}", channel=message.channel) if wait else None

    async def open_home(self):
        mark = self._state.changes.revision
        self._client.open_app("home")
        await self._wait(lambda: self.home and self.home.source.revision > mark, "Home was not published")
        return self.home

    def change(self, *, announce=True, **traits):
        """Changes `tz`, `deactivated`, `dm_closed`... Without `announce`, the bot misses the event."""
        person = replace(self._client.person, **traits)
        (self._state.update_person if announce else self._state.directory.put)(person)

    def leave(self, channel_id):
        channels = self._state.directory.channels
        channels[channel_id] = replace(channels[channel_id], left=channels[channel_id].left | {self.id})

    def start_dnd(self, length=timedelta(hours=1), *, start=None, announce=True):
        start = start or self._state.clock()
        end = start + length
        self.change(dnd_start=int(start.timestamp()), dnd_end=int(end.timestamp()), announce=announce)

    def end_dnd(self):
        self.change(dnd_start=None, dnd_end=None)

    def _all_messages(self):
        channels = [each.id for each in self._state.directory.channels.values() if each.admits(self.id)]
        return [message for channel in [self.dm, *channels] for message in self.messages(channel)]

    async def _send(self, request, wait=True):
        """Waits until a bot in this process has served it, since an earlier redraw may land first."""
        earlier = asyncio.all_tasks()
        await request
        name = request_task_name(self.id)
        serving = [task for task in asyncio.all_tasks() - earlier if task.get_name() == name]
        if wait and serving:
            _, unfinished = await asyncio.wait(serving, timeout=PATIENCE)
            assert not unfinished, f"After {PATIENCE:g} s, the bot is still serving the request"

    async def _answer(self, mark, act, *, origin=None, channel=None, keep=bool):
        """What changed since `mark`. The likeliest answer goes first, since a nudge may arrive meanwhile."""

        def find():
            messages = sorted(
                self._all_messages(), key=lambda each: (not each.is_ephemeral, each.channel != channel)
            )
            tapped = origin and Shown(self._state, origin.source)
            candidates = filter(keep, filter(None, [self.modal, tapped, *messages, self.home]))
            deleted = origin if origin and origin.is_gone else None
            return next((each for each in candidates if each.source.revision > mark), deleted)

        return await self._wait(find, f"{act} got no visible answer")

    async def _wait(self, find, failure, timeout=PATIENCE):
        def explain():
            screen = filter(None, [*sorted(self._all_messages(), key=lambda each: each.ts)[-8:], self.modal])
            lines = [f"{failure}. {self._client.person.name} sees:", *map(repr, screen)]
            return "\n  ".join([*lines, *(f"Slack refused {each}" for each in self._state.log.refusals[-5:])])

        return await eventually(find, timeout=timeout, explain=explain)

    def _upload(self, files):
        return [self._client.upload(name, content).id for name, content in files.items()]

    def _entries(self, shown, values):
        entries = {}
        for label, value in values.items():
            inputs = shown.inputs
            block = inputs.get(label) or next((inputs[each] for each in inputs if label in each), None)
            assert block, f"No input is labelled {label!r}; there are {list(inputs)}"
            element = block["element"]
            entry = self._upload(value) if element["type"] == "file_input" else _entry(value)
            if entry and (options := options_of(element)):
                entry = (
                    [_option(options, each) for each in entry]
                    if isinstance(entry, list)
                    else _option(options, entry)
                )
            entries[block["block_id"]] = {element["action_id"]: entry}
        return entries


def _entry(value):
    if isinstance(value, User):
        return value.id
    if hasattr(value, "hour"):
        return f"{value:%H:%M}"
    return value if value is None or isinstance(value, list) else str(value)


def _option(options, label):
    labels = {option["text"]["text"]: option["value"] for option in options}
    if label in labels or label in labels.values():
        return labels.get(label, label)
    found = [value for text, value in labels.items() if label.lower() in text.lower()]
    assert found, f"No option is labelled {label!r}; there are {list(labels)}"
    return found[0]


def _newest(messages, after):
    later = [each for each in messages if after is None or each.ts > after.ts]
    return max(later, key=lambda each: each.ts, default=None)
