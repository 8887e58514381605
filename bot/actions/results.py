"""The message that shows an action's result, whichever entrance called it."""

from collections.abc import Awaitable, Callable
from typing import Any

from bot.hyperactive.channels import answer_views, poll_views, schedule_views
from bot.hyperactive.decisions.found_view import found_message
from bot.hyperactive.decisions.preview_view import preview_message
from bot.hyperactive.items.confirmation import (
    IS_BACK,
    confirmation,
    preferences_confirmation,
    undo_confirmation,
)
from bot.hyperactive.lists.overview_view import list_message, overview_message
from bot.hyperactive.lists.review import deliver_review
from bot.hyperactive.lists.selection_view import selection_message
from bot.hyperactive.notes.meeting_view import meeting_message
from bot.hyperactive.notes.preview_view import notes_message
from bot.hyperactive.noticing.wording import own_offers_message, watched_message
from bot.hyperactive.people.handlers import forget_message
from bot.hyperactive.people.uploads import deliver_export
from bot.hyperactive.reminders.overdue_view import moved_message
from bot.hyperactive.reminders.pulse_view import why_message
from bot.hyperactive.shared.absences_view import absences_message
from bot.hyperactive.shared.between_view import between_message
from bot.hyperactive.shared.delegating_views import (
    batch_message,
    filed_batch_message,
    nudged_message,
    written_message,
)
from bot.services import Services
from bot.slack.message import Message, notice
from bot.slack.text import counted, escape
from bot.storm.list_view import panels_message
from bot.storm.panel_view import panel_message
from bot.switchyard.views import skills_view
from cells.actions import effort, noticing, routing
from cells.actions.channels import check_in, check_in_answers, polls, schedules
from cells.actions.channels.check_in_reports import report
from cells.actions.decisions.previewing import preview_share
from cells.actions.declaration import ActionCall, Declaration
from cells.actions.inputs import user_id_in
from cells.actions.items.overdue import move_overdue
from cells.actions.lists import looking
from cells.actions.notes.previewing import preview_notes, show_meeting
from cells.actions.people import account, preferences
from cells.actions.shared import absences, delegating, one_to_ones
from cells.actions.storm import panels
from cells.hyperactive.channels.changing import Arranged
from cells.hyperactive.decisions.found import FoundDecisions
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.lists.overview import Overview
from cells.hyperactive.lists.selection import Selection
from cells.hyperactive.people.preferences import Preferences
from cells.hyperactive.undo.taking_back import Undone
from cells.hyperactive.vocabulary import Kind
from cells.kit.actor import Actor

VIEWS: dict[Declaration[Any, Any], Callable[[Any, Any], Message]] = {
    looking.show: lambda _, shown: confirmation(shown, expanded=True),
    looking.list_items: lambda given, found: (
        overview_message(found) if isinstance(found, Overview) else list_message(Kind(given.kind), found)
    ),
    looking.why: lambda _, explanation: why_message(explanation),
    looking.send_due: lambda _, count: notice(
        f"{counted(count, 'item')} due. Look in my DM."
        if count
        else "Nothing new is due. `/hyperactive` shows all that is open."
    ),
    move_overdue: lambda _, moved: moved_message(moved),
    preview_share: lambda _, preview: preview_message(preview),
    one_to_ones.list_between: lambda _, between: between_message(between),
    one_to_ones.note_meeting: lambda _, between: between_message(between),
    delegating.request_several: lambda _, batch: filed_batch_message(batch),
    delegating.call_off: lambda _, batch: batch_message(batch),
    delegating.nudge: lambda _, nudged: nudged_message(nudged),
    delegating.write: lambda _, written: written_message(written),
    absences.whos_out: lambda _, found: absences_message(found),
    preview_notes: lambda _, shown: notes_message(shown),
    show_meeting: lambda _, meeting: meeting_message(meeting),
    preferences.resume: lambda _, resumed: (
        preferences_confirmation(resumed, IS_BACK)
        if isinstance(resumed, Preferences)
        else confirmation(resumed)
    ),
    preferences.unmute: lambda given, saved: preferences_confirmation(
        saved, f"🔔 <@{user_id_in(given.who)}> can send you cards again."
    ),
    account.ask_to_forget: lambda _, ticket: forget_message(ticket.key, ticket.shared),
    schedules.start_reminder: lambda _, started: schedule_views.reminder_set_message(started),
    schedules.list_channel: lambda _, listing: schedule_views.listing_message(listing),
    schedules.stop: lambda _, stopped: schedule_views.stopping_message(stopped),
    check_in.set_taking_part: lambda given, schedule: schedule_views.taking_part_message(
        schedule, given.takes_part
    ),
    check_in_answers.share_answer: lambda _, asked: answer_views.question_message(asked),
    check_in_answers.clear_blocker: lambda _, channel: answer_views.cleared_message(channel),
    report: lambda _, found: answer_views.report_message(found),
    polls.ask: lambda _, poll: poll_views.asking_message(poll),
    polls.close: lambda _, poll: poll_views.result_message(poll),
    noticing.watch: lambda given, is_new: watched_message(given.channel, True, is_new),
    noticing.unwatch: lambda given, is_new: watched_message(given.channel, False, is_new),
    noticing.set_own_offers: lambda given, _: own_offers_message(given.wanted),
    panels.start_panel: lambda _, panel: notice(f"Panel #{panel.id} has a message of its own."),
    panels.list_panels: lambda given, page: panels_message(page, given.offset),
    panels.show_panel: lambda _, record: panel_message(record),
    panels.stop_panel: lambda given, stopped: notice(
        f"Stopped panel #{given.panel}. Its finished reports are kept."
        if stopped
        else f"Panel #{given.panel} has ended already."
    ),
    routing.list_skills: lambda _, skills: skills_view(skills, 0),
    effort.score_task: lambda _, score: notice(f"That task calls for *{score.pick.effort}* effort."),
    effort.set_effort_for_task: lambda _, score: notice(f"Your effort is on *{score.pick.effort}*."),
    effort.show_adaptive: lambda _, status: notice(f"*adaptive* is *{status.mode}* for you."),
    effort.set_adaptive_mode: lambda _, status: notice(f"*adaptive* is *{status.mode}* for you."),
    effort.list_efforts: lambda _, __: notice("`/effortless` lists the efforts of your latest messages."),
    effort.set_effort: lambda given, _: notice(f"Your effort is on *{given.effort or 'auto'}*."),
}
"""Each takes the input and the result. An action needs a line here only if its result's type has no view."""

UPLOADS: dict[Declaration[Any, Any], Callable[[Services, Actor, Any], Awaitable[Message]]] = {
    account.export: deliver_export,
    looking.review_week: deliver_review,
}
"""These results go to Slack as files, which no transaction may wait for."""


def result_message(call: ActionCall, result: object) -> Message:
    view = VIEWS.get(call.action)
    return view(call.given, result) if view else message_by_type(result)


def message_by_type(result: object) -> Message:
    match result:
        case Receipt():
            return confirmation(result)
        case Undone():
            return undo_confirmation(result)
        case Preferences():
            return preferences_confirmation(result, "" if result.change_id else "Your hours")
        case Selection():
            return selection_message(result)
        case Overview():
            return overview_message(result)
        case FoundDecisions():
            return found_message(result)
        case Arranged():
            return schedule_views.arranged_message(result)
        case str():
            return notice(escape(result))
    return notice("Done.")


async def deliver_result(services: Services, actor: Actor, call: ActionCall, result: object) -> Message:
    upload = UPLOADS.get(call.action)
    return await upload(services, actor, result) if upload else result_message(call, result)
