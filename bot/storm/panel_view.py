"""A panel's first message, in each of its states."""

from collections.abc import Callable

from bot.hyperactive.decisions.post_view import recall_blocks
from bot.slack.blocks import Block, actions, button, context, section
from bot.slack.message import Message
from bot.slack.text import counted
from bot.storm.ids import ActionId, judge_token, token_of
from bot.storm.verdict_view import verdict_blocks
from bot.storm.wording import first_few, line, question_line
from cells.storm.panels.queueing import MOST_RUNNING_EACH
from cells.storm.panels.record import PanelRecord, name_of
from cells.storm.panels.seating import size_of
from cells.storm.results.result import spending
from storage.tables.storm import CallState, PanelState, Step

FAILURES_SHOWN = 6
STATE_NAMES = {
    PanelState.CONFIRMING: "Waiting for a go-ahead",
    PanelState.APPROVING: "Waiting for the seats to be approved",
    PanelState.RUNNING: "Working",
    PanelState.FAILED: "Failed",
    PanelState.STOPPED: "Stopped",
    PanelState.DONE: "Verdict",
}
DOING = {
    Step.SEATS: "Choosing the seats",
    Step.QUESTIONS: "The seats are questioning the sources",
    Step.REPORT: "The seats are writing their reports",
    Step.RANKING: "The models are ranking each other’s reports",
    Step.SUMMARY: "Condensing reports that are too long for the judge",
    Step.FIRST_READING: "The judge is looking for contradictions",
    Step.REBUTTAL: "The seats are answering the contradictions",
    Step.VERDICT: "The judge is reading the reports",
    Step.BLIND_SPOTS: "Looking for what nobody raised",
}
MARKS = {CallState.WAITING: "⏳", CallState.DONE: "✅", CallState.FAILED: "❌", CallState.WAIVED: "❌"}


def panel_message(record: PanelRecord) -> Message:
    panel, state = record.panel, PanelState(record.panel.state)
    kind = "Deep panel" if panel.deep else "Panel"
    byline = f"{kind} #{panel.id} · asked by <@{panel.owner_id}>"
    if panel.moved_to_dm:
        byline += (
            " · I can’t post where you asked, so it’s here. Invite me there with `/invite` for next time."
        )
    recalled = recall_blocks(record.recalled, panel.created_at)
    blocks = [*recalled, section(f"*{question_line(panel, 400)}*"), context(byline), *_BODIES[state](record)]
    return Message(f"{kind} #{panel.id}, {STATE_NAMES[state].lower()}: {question_line(panel, 200)}", blocks)


def failure_blocks(record: PanelRecord) -> list[Block]:
    panel, failed = record.panel, record.in_state(CallState.FAILED)
    causes = [f"*{line(name_of(call), 200)} failed.* {line(call.error or '', 350)}" for call in failed]
    causes = first_few(causes, FAILURES_SHOWN, "more") or [line(panel.error or "", 1000)]
    buttons = [button("Retry what failed", ActionId.RETRY, token_of(panel), "primary")]
    if record.can_go_on_without_failures:
        buttons.append(button("Judge without it", ActionId.JUDGE_WITHOUT, token_of(panel)))
    buttons += [
        button(f"Judge with {judge}", f"{ActionId.JUDGE_WITH}#{place}", judge_token(panel, judge))
        for place, judge in enumerate(record.other_judges)
    ]
    choice = f" {line(panel.judge, 100)} is the judge. To go on without it, choose another."
    return [
        section(":warning: " + "\n".join(causes)),
        context(f"{line(panel.hint or '', 600)} {_kept(record)}{choice * bool(record.other_judges)}"),
        actions(*buttons),
    ]


def _confirming(record: PanelRecord) -> list[Block]:
    token = token_of(record.panel)
    return [
        section(f"This is a large panel. It takes {size_of(record.panel)}. Run it?"),
        _models(record),
        actions(
            button("Run the panel", ActionId.APPROVE, token, "primary"),
            button("Cancel", ActionId.STOP, token),
        ),
    ]


def _approving(record: PanelRecord) -> list[Block]:
    token = token_of(record.panel)
    seats = [f"• *{line(seat.name, 70)}*  {line(seat.brief, 160)}" for seat in record.seats]
    return [
        section("\n".join(["Are these the right seats?", *seats])),
        context(f"It takes {size_of(record.panel)}."),
        _models(record),
        actions(
            button("Approve seats", ActionId.APPROVE, token, "primary"),
            button("Edit seats", ActionId.EDIT_SEATS, token),
            button("Cancel", ActionId.STOP, token),
        ),
    ]


def _running(record: PanelRecord) -> list[Block]:
    stop = button("Stop", ActionId.STOP, token_of(record.panel), "danger")
    return [section("\n".join([f"{_doing(record)}…", *_seat_lines(record)])), _models(record), actions(stop)]


def _stopped(record: PanelRecord) -> list[Block]:
    kept = [context(f"{_kept(record)} {spending(record)}")] if record.usage.calls else []
    return [section("Stopped.", button("Resume", ActionId.RETRY, token_of(record.panel))), *kept]


def _doing(record: PanelRecord) -> str:
    panel = record.panel
    if record.is_queued:
        return f"Waiting its turn: {MOST_RUNNING_EACH} of your panels run at a time"
    if waiting := record.in_state(CallState.WAITING):
        step = Step(waiting[-1].step)
        total = len(record.of_step(step))
        return DOING[step] + (f" ({len(record.finished(step))} of {total})" if total > 1 else "")
    return "Reading the sources" if not panel.readings and (panel.links or panel.attachments) else "Working"


def _seat_lines(record: PanelRecord) -> list[str]:
    reports = record.of_step(Step.REPORT)
    return [
        f"{''.join(MARKS[CallState(call.state)] for call in reports if call.seat == seat.name) or '•'}  "
        f"{line(seat.name, 70)}"
        for seat in record.seats
    ]


def _models(record: PanelRecord) -> Block:
    return context(
        f"On {line(', '.join(record.panel.lineup), 400)} · judged by {line(record.panel.judge, 100)}"
    )


def _kept(record: PanelRecord) -> str:
    finished = len(record.finished(Step.REPORT))
    return f"{counted(finished, 'finished report is', 'finished reports are')} kept." if finished else ""


_BODIES: dict[PanelState, Callable[[PanelRecord], list[Block]]] = {
    PanelState.CONFIRMING: _confirming,
    PanelState.APPROVING: _approving,
    PanelState.RUNNING: _running,
    PanelState.FAILED: failure_blocks,
    PanelState.STOPPED: _stopped,
    PanelState.DONE: verdict_blocks,
}
