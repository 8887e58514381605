"""`/hyperactive checkin`, `remind`, `ask #CHANNEL` and `channel`, with the form and the buttons they show."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.hyperactive.channels import ids, views
from bot.slack.blocks import INPUT_ACTION, View, form_field, modal, text_box
from bot.slack.channels import mentioned_channel, require_open_to
from bot.slack.commands import Subcommand
from bot.slack.declared import subcommand_for
from bot.slack.grammar import Takes, comma_list, first_word, parse_arguments, refuse_flags, unquoted
from bot.slack.message import Message, notice
from bot.slack.requests import Command, Form, Request, Tap, under
from bot.slack.router import Router
from cells.actions import channels
from cells.actions.action import AlreadyDone, Caller
from cells.actions.core import Core
from cells.hyperactive.channels.schedules import (
    DEFAULT_QUESTIONS,
    LONGEST_REMINDER,
    MOST_QUESTIONS,
)
from cells.hyperactive.when import When, WhenReader
from cells.kit.errors import Refusal, refuse_if_longer

WHICH_CHANNEL = "Name a channel first, picked from Slack's list as you type #."
LONGEST_WHEN = 200
_CHANNEL_FIRST = r"(?:<#|#[^\W\d]).*"
_EVERYONE_IN = r"(?:everyone in\s+)?"
_NOT_ABOUT_SOMEONE = r"(?!with\b|on\s+(?:the|my|our|<@)).+"


def named_channel(text: str) -> tuple[str | None, str]:
    """The channel that the text starts with, if any, and the rest."""
    word, rest = first_word(text)
    if channel := mentioned_channel(word.rstrip(",:")):
        if mentioned_channel(first_word(rest)[0].rstrip(",:")):
            raise Refusal("That goes to one channel at a time.")
        return channel, rest
    if re.match(r"#[^\W\d]", word):
        raise Refusal(f"I don't know the channel {word[:80]}. Pick it from Slack's list as you type.")
    return None, text


def _required_channel(text: str) -> tuple[str, str]:
    channel, rest = named_channel(text)
    if channel is None:
        raise Refusal(WHICH_CHANNEL)
    return channel, rest


def _named_or_here(command: Command, text: str) -> tuple[str | None, str]:
    channel, rest = named_channel(text)
    return channel or command.team_channel, rest


def read_reminder(reader: WhenReader, text: str) -> tuple[When, str]:
    refuse_if_longer(text, LONGEST_REMINDER + LONGEST_WHEN, "The reminder")
    if (found := reader.find(text)) is None:
        raise Refusal("When should I remind the channel? Add a time, such as “every other friday at 2pm”.")
    about = unquoted(re.sub(r"^(?:about|to|that|of)\b\s*", "", found[1], flags=re.I))
    return found[0], about


async def ask_channel(core: Core, command: Command, text: str) -> Message:
    channel, text = _required_channel(text)
    arguments = parse_arguments(text, dict.fromkeys(("options", "recommend", "stakes", "goal"), Takes.TEXT))
    if arguments.flags.keys() - {"options"}:
        raise Refusal("A card for a channel takes only --options.")
    options = comma_list(arguments.one("options") or "")
    new = channels.NewChannelCard(channel=channel, question=arguments.text, options=tuple(options))
    await channels.ask(core, command.actor, new)
    return views.asking_message(channel)


async def start_reminder(core: Core, request: Request, channel: str, when: When, text: str) -> Message:
    new = channels.NewChannelReminder(channel=channel, when=when, text=text)
    return views.set_up_message(await channels.start_reminder(core, request.actor, new))


@dataclass(frozen=True, slots=True)
class SettingUp:
    core: Core

    def register(self, router: Router) -> None:
        router.form(ids.SETUP_FORM, self._submit)
        router.action(ids.STOP, self._stop)
        router.action(ids.LEAVE, partial(self._take_part, False))
        router.action(ids.JOIN, partial(self._take_part, True))

    def subcommands(self) -> list[Subcommand]:
        return [
            subcommand_for(
                channels.start_check_in,
                "[#CHANNEL] [WHEN] [--ask QUESTION]...",
                self._check_in,
                "check-in",
                fits=_NOT_ABOUT_SOMEONE,
            ),
            subcommand_for(
                channels.start_reminder,
                "#CHANNEL TEXT WHEN",
                self._remind,
                fits=_EVERYONE_IN + _CHANNEL_FIRST,
            ),
            subcommand_for(
                channels.list_schedules,
                "[#CHANNEL]",
                self._list,
                fits=_CHANNEL_FIRST,
            ),
        ]

    async def _check_in(self, command: Command, text: str) -> Message | None:
        channel, rest = _named_or_here(command, text)
        if rest.lower() in ("list", "stop", "leave", "join"):
            return await self._list(command, text)
        arguments = parse_arguments(rest, {"ask": Takes.TEXT})
        if not channel and arguments.text and not re.match(_NOT_ABOUT_SOMEONE, arguments.text, re.I):
            raise Refusal(WHICH_CHANNEL)
        if not (channel and arguments.text):
            await command.open_modal(_form(channel, arguments.text, "\n".join(arguments.all("ask"))))
            return None
        when = await self.core.hyperactive.parse(command.actor, WhenReader.read, arguments.text)
        new = channels.NewChannelCheckIn(channel=channel, when=when, questions=tuple(arguments.all("ask")))
        return views.set_up_message(await channels.start_check_in(self.core, command.actor, new))

    async def _submit(self, form: Form) -> View | None:
        channel = form.input("channel").get("selected_conversation") or ""
        questions = (form.field("questions") or "").splitlines()
        with under("when"):
            when = await self.core.hyperactive.parse(form.actor, WhenReader.read, form.field("when") or "")
        with under("channel"):
            await require_open_to(form.slack.hurried, form.actor, channel)
        new = channels.NewChannelCheckIn(channel=channel, when=when, questions=tuple(questions))
        with under("questions"), suppress(AlreadyDone):
            started = await channels.start_check_in(
                self.core, Caller.of(form.actor, once_key=form.view_id), new
            )
            return modal("Channel check-in", notice(views.set_up_message(started).text).blocks)
        return None

    async def _remind(self, command: Command, text: str) -> Message:
        channel, rest = _required_channel(re.sub(f"^{_EVERYONE_IN}", "", text, flags=re.I))
        refuse_flags(rest)
        when, about = await self.core.hyperactive.parse(command.actor, read_reminder, rest)
        return await start_reminder(self.core, command, channel, when, about)

    async def _list(self, command: Command, text: str) -> Message:
        channel, _ = _named_or_here(command, text)
        if channel is None:
            raise Refusal(WHICH_CHANNEL)
        listed = await channels.list_schedules(self.core, command.actor, channels.InChannel(channel=channel))
        return views.listing_message(channel, listed)

    async def _stop(self, tap: Tap) -> Message:
        stopped = await channels.stop(self.core, tap.actor, channels.OneSchedule(schedule_id=int(tap.value)))
        return views.stopping_message(stopped)

    async def _take_part(self, takes_part: bool, tap: Tap) -> Message:
        given = channels.TakingPart(schedule_id=int(tap.value), takes_part=takes_part)
        return views.taking_part_message(
            await channels.set_taking_part(self.core, tap.actor, given), takes_part
        )


def _form(channel: str | None, when: str, questions: str) -> View:
    picker = {"type": "conversations_select", "action_id": INPUT_ACTION}
    picker |= {"initial_conversation": channel} if channel else {}
    blocks = [
        form_field("channel", "Channel", picker),
        form_field(
            "when",
            "When",
            text_box(when, "every weekday at 9:30"),
            hint="Each member is asked in their own zone.",
        ),
        form_field(
            "questions",
            "Questions",
            text_box(questions, DEFAULT_QUESTIONS[0], multiline=True),
            optional=True,
            hint=f"One on each line, up to {MOST_QUESTIONS}. I always ask about blockers too.",
        ),
    ]
    return modal("Channel check-in", blocks, ids.SETUP_FORM, "Start")
