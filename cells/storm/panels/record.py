"""All that is stored of one panel, and what follows from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from cells.storm.panels.queueing import is_queued
from cells.storm.panels.request import Seat
from cells.storm.panels.seating import seats_of
from cells.storm.panels.usage import Usage
from cells.storm.quotations.citations import Citation
from cells.storm.sources.given import Source, UnreadSource
from cells.storm.verdicts.verdict import Author, Verdict
from storage.tables.decisions import FrozenSharedDecision, SharedDecision
from storage.tables.storm import (
    CallState,
    FrozenPanel,
    FrozenPanelCall,
    Panel,
    PanelCall,
    PanelCallData,
    PanelData,
    PanelDecision,
    PanelSource,
    PanelState,
    Step,
)

ESSENTIAL_STEPS = (Step.SEATS, Step.FIRST_READING, Step.VERDICT)
JUDGES_STEPS = (*ESSENTIAL_STEPS, Step.BLIND_SPOTS)
CALL_NAMES = {
    Step.SEATS: "Choosing the seats",
    Step.QUESTIONS: "The follow-up questions of “{seat}”",
    Step.REPORT: "The report of “{seat}”",
    Step.RANKING: "The ranking of the other models’ reports",
    Step.SUMMARY: "The summary of “{seat}”",
    Step.FIRST_READING: "The judge’s first reading",
    Step.REBUTTAL: "The answer of “{seat}” to the contradictions",
    Step.VERDICT: "The judge’s verdict",
    Step.BLIND_SPOTS: "The look for what nobody raised",
}


@dataclass(frozen=True, slots=True)
class AskersDecision:
    choice: str
    is_adopted: bool
    is_revised: bool
    is_shared: bool


@dataclass(frozen=True, slots=True)
class SourceLine:
    """A source without its text."""

    title: str
    origin: str
    note: str


@dataclass(frozen=True)
class PanelRecord:
    panel: PanelData
    calls: Sequence[PanelCallData]
    """In the order in which they were planned. Follow-ups are not among them."""
    sources: Sequence[SourceLine]
    is_queued: bool = False
    """Whether it waits for one of its asker's earlier panels to end."""
    recalled: FrozenSharedDecision | None = None
    """The decision in its channel's log that the question is close to."""
    decided: AskersDecision | None = None

    def frozen(self) -> "PanelRecord":
        calls = [FrozenPanelCall.of(call) for call in self.calls]
        return replace(self, panel=FrozenPanel.of(self.panel), calls=calls)

    @property
    def seats(self) -> list[Seat]:
        return seats_of(self.panel)

    @property
    def unread(self) -> list[UnreadSource]:
        return [UnreadSource(**source) for source in self.panel.unread]

    def of_step(self, step: Step) -> list[PanelCallData]:
        return [call for call in self.calls if call.step == step]

    def finished(self, *steps: Step) -> list[PanelCallData]:
        return [call for call in self.calls if call.step in steps and call.state == CallState.DONE]

    def in_state(self, state: CallState) -> list[PanelCallData]:
        return [call for call in self.calls if call.state == state]

    @property
    def can_go_on_without_failures(self) -> bool:
        essential = [call for call in self.in_state(CallState.FAILED) if call.step in ESSENTIAL_STEPS]
        return self._failed_in_part and not essential and not (self._judge_is_down and self.other_judges)

    @property
    def other_judges(self) -> list[str]:
        """The models of the lineup that the asker may put in the place of a judge that failed."""
        failed = self.in_state(CallState.FAILED)
        if not self._failed_in_part or not (
            self._judge_is_down or any(call.step in JUDGES_STEPS for call in failed)
        ):
            return []
        ruled_out = {self.panel.judge, self.panel.first_judge, *self._silent(failed), *self.dropped_models}
        return [model for model in dict.fromkeys(self.panel.lineup) if model not in ruled_out]

    @property
    def _failed_in_part(self) -> bool:
        return (
            self.panel.state == PanelState.FAILED
            and bool(self.in_state(CallState.FAILED))
            and (not self.of_step(Step.REPORT) or bool(self.finished(Step.REPORT)))
        )

    @property
    def _judge_is_down(self) -> bool:
        """Its model gave no reply as a seat, so asking it for the verdict would only fail again."""
        as_seat = [call for call in self.in_state(CallState.FAILED) if call.step not in JUDGES_STEPS]
        return self.panel.judge in self._silent(as_seat)

    def _silent(self, unanswered: Sequence[PanelCallData]) -> set[str]:
        """The models of those calls that gave no reply in the whole step."""
        replied = {(call.model, call.step) for call in self.calls if call.requests}
        return {call.model for call in unanswered if (call.model, call.step) not in replied}

    @cached_property
    def dropped_models(self) -> set[str]:
        """Those that gave no reply in a whole step, which the asker then chose to go on without."""
        dropped = self._silent(self.in_state(CallState.WAIVED))
        return set() if dropped >= set(self.panel.lineup) else dropped

    @cached_property
    def verdict(self) -> Verdict | None:
        """A deep panel whose first reading found no contradiction needs no second."""
        readings = self.finished(Step.FIRST_READING, Step.VERDICT)
        if self.panel.state != PanelState.DONE or not readings:
            return None
        return Verdict.model_validate(readings[-1].reading)

    @property
    def missing(self) -> list[Author]:
        """The reports that failed, and that the asker chose to go on without."""
        waived = self.in_state(CallState.WAIVED)
        return [author_of(call) for call in waived if call.step == Step.REPORT]

    @property
    def judge_sat_on_panel(self) -> bool:
        return any(call.model == self.panel.judge for call in self.finished(Step.REPORT))

    @property
    def rankings(self) -> list[list[Author]]:
        """Each model's order of the other models' reports, the best first."""
        return [[Author(*each) for each in call.reading["ranking"]] for call in self.finished(Step.RANKING)]

    @property
    def blind_spots(self) -> list[str]:
        return [spot for call in self.finished(Step.BLIND_SPOTS) for spot in call.reading["blind_spots"]]

    def questions_of(self, seat: str) -> list[str]:
        asked = [call for call in self.finished(Step.QUESTIONS) if call.seat == seat]
        return [question for call in asked for question in call.reading["questions"]]

    @property
    def citations(self) -> list[Citation]:
        return [
            citation for call in self.finished(Step.REPORT, Step.REBUTTAL) for citation in citations_of(call)
        ]

    @property
    def usage(self) -> Usage:
        return Usage.of(self.calls)


def author_of(report: PanelCallData) -> Author:
    return Author(report.seat or "", report.model)


def citations_of(call: PanelCallData) -> list[Citation]:
    return [Citation(**citation) for citation in call.reading.get("citations", [])]


def name_of(call: PanelCallData) -> str:
    return f"{CALL_NAMES[Step(call.step)].format(seat=call.seat)} on {call.model}"


_CALLS = (
    select(PanelCall)
    .where(PanelCall.panel_id == bindparam("panel"), PanelCall.step != Step.FOLLOW_UP)
    .order_by(col(PanelCall.id))
)
_SOURCE_NAMES = (
    select(PanelSource.title, PanelSource.origin, PanelSource.note)
    .where(PanelSource.panel_id == bindparam("panel"))
    .order_by(col(PanelSource.position))
)


def load_record(session: Session, panel: Panel) -> PanelRecord:
    key = {"panel": panel.id}
    names = [SourceLine(*row) for row in session.exec(_SOURCE_NAMES, params=key)]
    calls = session.exec(_CALLS, params=key).all()
    return PanelRecord(
        panel, calls, names, is_queued(session, panel), _recalled(session, panel), _decided(session, panel)
    )


def _recalled(session: Session, panel: Panel) -> FrozenSharedDecision | None:
    decision = session.get(SharedDecision, panel.recalls_id) if panel.recalls_id else None
    return decision.frozen() if decision and not decision.is_dropped else None


def _decided(session: Session, panel: Panel) -> AskersDecision | None:
    key = panel.id, panel.team_id, panel.owner_id
    filed = session.get(PanelDecision, key) if panel.state == PanelState.DONE else None
    if filed is None or filed.choice is None or not filed.stands:
        return None
    return AskersDecision(filed.choice, filed.is_adopted, filed.is_revised, filed.is_shared)


def find_record(session: Session, panel_id: int) -> PanelRecord | None:
    panel = session.get(Panel, panel_id)
    return load_record(session, panel) if panel else None


def load_source(session: Session, panel_id: int, position: int) -> Source | None:
    row = session.get(PanelSource, (panel_id, position))
    return Source(row.title, row.origin, row.text, row.note) if row else None


def find_calls(session: Session, panel_id: int, ids: Sequence[int]) -> Sequence[PanelCall]:
    query = select(PanelCall).where(PanelCall.panel_id == panel_id, col(PanelCall.id).in_(ids))
    return session.exec(query.order_by(col(PanelCall.id))).all()
