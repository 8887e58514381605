"""The subcommands, buttons and form that run a check-in once it is set up, such as `checkin skip`."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Any

from bot.actions.proposal_view import proposal_message
from bot.hyperactive.channels import answer_views, ids, schedule_views
from bot.hyperactive.channels.grammar import CHANNEL_FIRST, named_or_here, people_in, run_typed, typed_call
from bot.hyperactive.forms.inputs import person_picker
from bot.slack.blocks import View, context, form_field, modal, text_box
from bot.slack.commands import Subcommand
from bot.slack.declared import subcommand_for
from bot.slack.grammar import Arguments, Takes, parse_arguments
from bot.slack.message import Message
from bot.slack.requests import Command, Form, Request, Tap, under
from bot.slack.router import Router
from cells.actions.action import AlreadyDone, Caller
from cells.actions.channels import check_in, check_in_answers, check_in_changes, check_in_reports, schedules
from cells.actions.channels.check_in_reports import Topic
from cells.actions.channels.naming import Named
from cells.actions.core import Core
from cells.actions.declaration import ActionCall, Declaration
from cells.actions.proposals.proposing import propose_call
from cells.hyperactive.channels.changing import Arranged
from cells.hyperactive.channels.occurrences import repeat_of
from cells.hyperactive.channels.schedules import MOST_QUESTIONS
from cells.hyperactive.when import Period, WhenReader
from storage.tables.channels import ScheduleData

_WHICH = "[--which WORDS]"
_PEOPLE = ("members", "add", "remove")
_SUMMARIES = {
    "pause": "Pause a channel check-in for some days, or until it is resumed",
    "leave": "Leave a channel's check-in",
    "join": "Join a channel's check-in",
    "blockers": "Show the open blockers",
    "unanswered": "Show who has yet to answer",
    "answers": "Show your own past answers",
}
"""For those that do only a part of what their action does, or more."""


def _parsed(command: Command, text: str, *flags: str) -> tuple[Arguments, dict[str, Any]]:
    """Also the fields that name the check-in."""
    channel, rest = named_or_here(command, text)
    arguments = parse_arguments(rest, dict.fromkeys(("which", *flags), Takes.TEXT))
    return arguments, {"channel": channel, "which": arguments.one("which")}


def _named(command: Command, text: str) -> dict[str, Any]:
    """For a subcommand that takes nothing else."""
    arguments, named = _parsed(command, text)
    return named | {"which": named["which"] or arguments.text}


def _a_time(text: str) -> str | None:
    """Here a bare number can only be an hour."""
    bare = re.sub(r"^to\s+", "", text.strip(), flags=re.I)
    return f"at {bare}" if bare.isdecimal() else bare or None


@dataclass(frozen=True, slots=True)
class Running:
    core: Core

    def register(self, router: Router) -> None:
        router.action(ids.STOP, self._tap_stop)
        router.action(ids.LEAVE, partial(self._tap_take_part, False))
        router.action(ids.JOIN, partial(self._tap_take_part, True))
        router.action(ids.PAUSE, partial(self._tap, check_in_changes.pause_check_in))
        router.action(ids.RESUME, partial(self._tap, check_in_changes.resume_check_in))
        router.action(ids.SKIP_DAY, self._tap_skip)
        router.action(ids.CLEAR_BLOCKER, self._tap_cleared)
        router.action(ids.CHANGE, self._open_form)
        router.form(ids.CHANGE_FORM, self._submit)

    def parts_of_checkin(self) -> list[Subcommand]:
        """Each is named by the word that follows `checkin`."""
        change = "[WHEN] [--ask QUESTION]... [--members @WHO] [--add @WHO] [--remove @WHO]"
        rows: list[tuple[str, Declaration[Any, Any], str, Any]] = [
            ("answer", check_in_answers.share_answer, "TEXT", self._answer),
            ("unblocked", check_in_answers.clear_blocker, "", self._unblocked),
            ("change", check_in_changes.change_check_in, f"{change} {_WHICH}", self._change),
            ("skip", check_in_changes.skip_check_in, f"[DAYS] {_WHICH}", self._skip),
            ("pause", check_in_changes.pause_check_in, f"[DAYS] {_WHICH}", self._pause),
            ("resume", check_in_changes.resume_check_in, _WHICH, self._resume),
            ("leave", check_in.set_taking_part, _WHICH, partial(self._take_part, False)),
            ("join", check_in.set_taking_part, _WHICH, partial(self._take_part, True)),
            ("blockers", check_in_reports.report, "", partial(self._report, Topic.BLOCKERS)),
            ("unanswered", check_in_reports.report, "", partial(self._report, Topic.UNANSWERED)),
            ("answers", check_in_reports.report, "[DAYS]", partial(self._report, Topic.MY_ANSWERS)),
        ]
        return [
            replace(row, summary=_SUMMARIES.get(word, row.summary))
            for word, action, usage, run in rows
            for row in [subcommand_for(action, f"[#CHANNEL] {usage}".strip(), run, name=f"checkin {word}")]
        ]

    def subcommands(self) -> list[Subcommand]:
        return [subcommand_for(schedules.stop, "#CHANNEL [WORDS]", self.stop, fits=CHANNEL_FIRST)]

    async def _propose(self, request: Request, call: ActionCall) -> Message:
        return proposal_message(await propose_call(self.core, request.actor, call))

    async def stop(self, command: Command, text: str, kind: str = "") -> Message:
        """It can't be undone, so it asks first."""
        named = _named(command, text)
        named["which"] = f"{kind} {named['which']}"
        call = await typed_call(self.core, command, schedules.stop, **named)
        await check_in_changes.schedule_to_manage(self.core, command.actor, call.given)
        return await self._propose(command, call)

    async def _answer(self, command: Command, text: str) -> Message:
        channel, rest = named_or_here(command, text)
        words, _, which = rest.partition(" --which ")  # Any other flag is part of the answer.
        call = await typed_call(
            self.core, command, check_in_answers.share_answer, channel=channel, text=words, which=which
        )
        return await self._propose(command, call)

    async def _unblocked(self, command: Command, text: str) -> Message:
        cleared_in = await run_typed(
            self.core, command, check_in_answers.clear_blocker, **_named(command, text)
        )
        return answer_views.cleared_message(cleared_in)

    async def _change(self, command: Command, text: str) -> Message | None:
        arguments, named = _parsed(command, text, "ask", *_PEOPLE)
        typed = {name: people_in(arguments.all(name)) for name in _PEOPLE}
        call = await typed_call(
            self.core,
            command,
            check_in_changes.change_check_in,
            when=_a_time(arguments.text),
            questions=arguments.all("ask"),
            **named,
            **typed,
        )
        if arguments.text or arguments.flags.keys() - {"which"}:
            return schedule_views.arranged_message(
                await check_in_changes.change_check_in(self.core, command.actor, call.given)
            )
        await command.open_modal(
            _form(await check_in_changes.schedule_to_manage(self.core, command.actor, call.given))
        )
        return None

    async def _skip(self, command: Command, text: str) -> Message:
        arguments, named = _parsed(command, text)
        skipped = await run_typed(
            self.core, command, check_in_changes.skip_check_in, days=arguments.text or None, **named
        )
        return schedule_views.arranged_message(skipped)

    async def _pause(self, command: Command, text: str) -> Message:
        arguments, named = _parsed(command, text)
        if arguments.text:
            return await self._skip(command, text)
        return schedule_views.arranged_message(
            await run_typed(self.core, command, check_in_changes.pause_check_in, **named)
        )

    async def _resume(self, command: Command, text: str) -> Message:
        resumed = await run_typed(
            self.core, command, check_in_changes.resume_check_in, **_named(command, text)
        )
        return schedule_views.arranged_message(resumed)

    async def _take_part(self, takes_part: bool, command: Command, text: str) -> Message:
        typed = _named(command, text) | {"takes_part": takes_part}
        schedule = await run_typed(self.core, command, check_in.set_taking_part, **typed)
        return schedule_views.taking_part_message(schedule, takes_part)

    async def _report(self, topic: Topic, command: Command, text: str) -> Message:
        channel, days = named_or_here(command, text)
        found = await run_typed(
            self.core, command, check_in_reports.report, topic=topic, channel=channel, days=days or None
        )
        return answer_views.report_message(found)

    async def _tap(self, action: Declaration[Named, Arranged], tap: Tap) -> Message:
        return schedule_views.arranged_message(await action(self.core, tap.actor, Named(id=int(tap.value))))

    async def _tap_skip(self, tap: Tap) -> Message:
        schedule_id, day = tap.value.split()
        given = check_in_changes.CheckInSkip(
            id=int(schedule_id), days=Period(date.fromisoformat(day), date.fromisoformat(day))
        )
        return schedule_views.arranged_message(
            await check_in_changes.skip_check_in(self.core, tap.actor, given)
        )

    async def _tap_stop(self, tap: Tap) -> Message:
        return schedule_views.stopping_message(
            await schedules.stop(self.core, tap.actor, Named(id=int(tap.value)))
        )

    async def _tap_take_part(self, takes_part: bool, tap: Tap) -> Message:
        given = check_in.TakingPart(id=int(tap.value), takes_part=takes_part)
        schedule = await check_in.set_taking_part(self.core, tap.actor, given)
        return schedule_views.taking_part_message(schedule, takes_part)

    async def _tap_cleared(self, tap: Tap) -> Message:
        return answer_views.cleared_message(
            await check_in_answers.clear_blocker(self.core, tap.actor, Named(id=int(tap.value)))
        )

    async def _open_form(self, tap: Tap) -> None:
        await tap.open_modal(
            _form(await check_in_changes.schedule_to_manage(self.core, tap.actor, Named(id=int(tap.value))))
        )

    async def _submit(self, form: Form) -> View | None:
        typed = _a_time(form.field("when") or "")
        with under("when"):
            when = await self.core.hyperactive.parse(form.actor, WhenReader.read, typed) if typed else None
            call = await typed_call(
                self.core,
                form,
                check_in_changes.change_check_in,
                id=int(form.metadata),
                when=when,
                questions=(form.field("questions") or "").splitlines(),
                add=[*filter(None, [form.field("add")])],
                remove=[*filter(None, [form.field("remove")])],
            )
        with under("add" if call.given.add else "questions"), suppress(AlreadyDone):
            caller = Caller.of(form.actor, once_key=form.view_id)
            return schedule_views.arranged_modal(
                await check_in_changes.change_check_in(self.core, caller, call.given)
            )
        return None


def _form(schedule: ScheduleData) -> View:
    """Its time is not filled in, since "every other Friday" typed again may mean the other Friday."""
    repeat = repeat_of(schedule)
    now = f"It runs {repeat.describe()}. An hour alone keeps its days." if repeat else None
    questions = text_box("\n".join(schedule.questions), multiline=True)
    blocks = [
        context(f"I'll tell <#{schedule.channel}> of the change."),
        form_field("when", "When, if that is to change", text_box(placeholder="10:15"), True, now),
        form_field("questions", "Questions", questions, hint=f"One on each line, up to {MOST_QUESTIONS}."),
        form_field("add", "Add somebody", person_picker("", "Nobody"), True),
        form_field("remove", "Leave somebody out", person_picker("", "Nobody"), True),
    ]
    return modal("Change the check-in", blocks, ids.CHANGE_FORM, "Save", str(schedule.id))
