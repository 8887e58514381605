"""`/hyperactive checkin`, `remind` and `channel`, and the form that sets up a check-in."""

import re
from contextlib import suppress
from dataclasses import dataclass

from bot.hyperactive.channels import ids, schedule_views
from bot.hyperactive.channels.grammar import (
    CHANNEL_FIRST,
    WHICH_CHANNEL,
    named_channel,
    named_or_here,
    people_in,
    required_channel,
    run_typed,
)
from bot.hyperactive.channels.running import Running
from bot.slack.blocks import INPUT_ACTION, View, form_field, modal, text_box
from bot.slack.channels import require_open_to
from bot.slack.commands import Subcommand
from bot.slack.declared import subcommand_for
from bot.slack.grammar import Takes, first_word, parse_arguments, refuse_flags, unquoted
from bot.slack.message import Message
from bot.slack.requests import Command, Form, under
from bot.slack.router import Router
from cells.actions.action import AlreadyDone, Caller
from cells.actions.channels import check_in, schedules
from cells.actions.channels.access import InChannel
from cells.actions.core import Core
from cells.hyperactive.channels.schedules import DEFAULT_QUESTIONS, LONGEST_REMINDER, MOST_QUESTIONS
from cells.hyperactive.when import When, WhenReader
from cells.kit.errors import Refusal, refuse_if_longer

LONGEST_WHEN = 200
_EVERYONE_IN = r"(?:everyone in\s+)?"
_NOT_ABOUT_SOMEONE = r"(?!with\b|on\s+(?:the|my|our|<@)).+"


def read_reminder(reader: WhenReader, text: str) -> tuple[When, str]:
    refuse_if_longer(text, LONGEST_REMINDER + LONGEST_WHEN, "The reminder")
    if (found := reader.find(text)) is None:
        raise Refusal("When should I remind the channel? Add a time, such as “every other friday at 2pm”.")
    about = unquoted(re.sub(r"^(?:about|to|that|of)\b\s*", "", found[1], flags=re.I))
    return found[0], about


@dataclass(frozen=True, slots=True)
class SettingUp:
    core: Core
    running: Running

    def register(self, router: Router) -> None:
        router.form(ids.SETUP_FORM, self._submit)

    def subcommands(self) -> list[Subcommand]:
        return [
            subcommand_for(
                check_in.start_check_in,
                "[#CHANNEL] [WHEN] [--ask QUESTION]... [--members @WHO]",
                self._check_in,
                "check-in",
                fits=_NOT_ABOUT_SOMEONE,
            ),
            *self.running.parts_of_checkin(),
            subcommand_for(
                schedules.start_reminder,
                "#CHANNEL TEXT WHEN",
                self._remind,
                fits=_EVERYONE_IN + CHANNEL_FIRST,
            ),
            subcommand_for(schedules.list_channel, "[#CHANNEL]", self._list, fits=CHANNEL_FIRST),
            *self.running.subcommands(),
        ]

    async def _check_in(self, command: Command, text: str) -> Message | None:
        """A word such as `skip` may stand before the channel or after it."""
        named, rest = named_channel(text)
        word, after = first_word(rest)
        word, after = word.lower().rstrip(":"), f"<#{named}> {after}" if named else after
        if word == "list":
            return await self._list(command, after)
        if word == "stop":
            return await self.running.stop(command, after, "check-in")
        if part := next(
            (row for row in self.running.parts_of_checkin() if row.name == f"checkin {word}"), None
        ):
            return await part.run(command, after)
        return await self._start(command, named or command.team_channel, rest)

    async def _start(self, command: Command, channel: str | None, text: str) -> Message | None:
        arguments = parse_arguments(text, {"ask": Takes.TEXT, "members": Takes.TEXT})
        if not channel and arguments.text and not re.match(_NOT_ABOUT_SOMEONE, arguments.text, re.I):
            raise Refusal(WHICH_CHANNEL)
        if not (channel and arguments.text):
            if arguments.has("members"):
                raise Refusal("With --members, name the channel and the time too.")
            await command.open_modal(_form(channel, arguments.text, "\n".join(arguments.all("ask"))))
            return None
        typed = {"questions": arguments.all("ask"), "members": people_in(arguments.all("members"))}
        started = await run_typed(
            self.core, command, check_in.start_check_in, channel=channel, when=arguments.text, **typed
        )
        return schedule_views.arranged_message(started)

    async def _submit(self, form: Form) -> View | None:
        channel = form.input("channel").get("selected_conversation") or ""
        questions = (form.field("questions") or "").splitlines()
        with under("when"):
            when = await self.core.hyperactive.parse(form.actor, WhenReader.read, form.field("when") or "")
        with under("channel"):
            await require_open_to(form.slack.hurried, form.actor, channel)
        new = check_in.NewChannelCheckIn(channel=channel, when=when, questions=tuple(questions))
        with under("questions"), suppress(AlreadyDone):
            caller = Caller.of(form.actor, once_key=form.view_id)
            return schedule_views.arranged_modal(await check_in.start_check_in(self.core, caller, new))
        return None

    async def _remind(self, command: Command, text: str) -> Message:
        channel, rest = required_channel(re.sub(f"^{_EVERYONE_IN}", "", text, flags=re.I))
        refuse_flags(rest)
        when, about = await self.core.hyperactive.parse(command.actor, read_reminder, rest)
        new = schedules.NewChannelReminder(channel=channel, when=when, text=about)
        return schedule_views.reminder_set_message(
            await schedules.start_reminder(self.core, command.actor, new)
        )

    async def _list(self, command: Command, text: str) -> Message:
        channel, _ = named_or_here(command, text)
        if channel is None:
            raise Refusal(WHICH_CHANNEL)
        return schedule_views.listing_message(
            await schedules.list_channel(self.core, command.actor, InChannel(channel=channel))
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
