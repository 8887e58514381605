"""When a conversation is scored, and how a score or a run of tool errors moves its pick."""

from dataclasses import asdict, dataclass
from datetime import datetime, timedelta

from sqlmodel import Session

from cells.adaptive import history
from cells.adaptive.history import PickEvent, PickOutcome
from cells.adaptive.scorer import Score
from cells.adaptive.settings import AdaptiveSettings, Mode
from cells.kit.actor import Actor
from cells.kit.effort import Effort
from cells.kit.judges.judge import SCORE_LEVELS
from cells.kit.picks import Pick, excerpt_of
from storage.people import lock_person
from storage.tables.effort import AdaptiveSession

DM_IDLE = timedelta(hours=8)
# Levels are 1 apart, so a score must be 0.2 past the border between two before the pick moves.
HOLD_WITHIN = 0.7
TOOL_ERRORS_TO_RAISE = 2


@dataclass(frozen=True, slots=True)
class Opening:
    """What adaptive brings to a turn."""

    pick: Pick | None = None
    default: Pick | None = None
    """The person's default, if this conversation has no pick of its own."""
    is_new_session: bool = False
    turn_to_score: int | None = None


@dataclass(frozen=True, slots=True)
class Sessions:
    """One person's side of one conversation. Each method is a unit of work."""

    settings: AdaptiveSettings
    actor: Actor
    conversation: str

    def open_turn(self, session: Session, now: datetime, *, is_dm: bool, is_follow_up: bool) -> Opening:
        mode = history.mode_of(session, self.actor, self.settings)
        if mode is Mode.OFF:
            return Opening()
        row = self._locked(session)
        is_new = row is None or (is_dm and now - row.last_turn_at >= DM_IDLE)
        if row is None or is_new:
            row = session.merge(self._fresh(session, now, turns=row.turns if row else 0))
        row.turns += 1
        row.last_turn_at = now
        wants_score = not is_follow_up and (mode is Mode.ALWAYS or not row.asked)
        row.asked |= wants_score
        pick = Pick.stored_in(row)
        own, default = (None, pick) if row.inherited else (pick, None)
        return Opening(own, default, is_new, row.turns if wants_score else None)

    def land(self, session: Session, turn: int, task: str, score: Score, now: datetime) -> PickEvent | None:
        """Applies a score, unless a later turn has had its say. Returns the decision if it is news."""
        row = self._locked(session)
        if row is None or turn <= row.picked_at_turn:
            return None
        current = None if row.inherited else Pick.stored_in(row)
        outcome = _outcome(current, score)
        pick = current if current and outcome is PickOutcome.HELD else score.pick
        row.sqlmodel_update(asdict(pick) | {"inherited": False, "picked_at_turn": turn})
        decision = PickEvent(outcome, excerpt_of(task), now, pick, score.value)
        history.record(session, self.actor, decision, self.settings)
        return decision if outcome is PickOutcome.PICKED else None

    def fail(self, session: Session, task: str, failure: str, now: datetime) -> PickEvent | None:
        """Leaves the pick alone; `once` asks again next turn. Returns the decision if it is news."""
        row = self._locked(session)
        if row is None:
            return None
        row.asked = not row.inherited
        was_failing = any(last.failure for last in history.decisions(session, self.actor, 1))
        decision = PickEvent(PickOutcome.FAILED, excerpt_of(task), now, failure=failure)
        history.record(session, self.actor, decision, self.settings)
        return None if was_failing else decision

    def count_tool_errors(
        self, session: Session, errors: int, raised: Effort | None, now: datetime
    ) -> PickEvent | None:
        """Counts a turn's errors, and goes up to `raised` after a run of them. A clean turn ends it."""
        row = self._locked(session)
        if row is None or history.mode_of(session, self.actor, self.settings) is Mode.OFF:
            return None
        row.tool_errors = row.tool_errors + errors if errors else 0
        if row.tool_errors < TOOL_ERRORS_TO_RAISE or raised is None:
            return None
        row.tool_errors = 0
        if row.effort and not row.inherited and Effort(row.effort).rung >= raised.rung:
            return None
        pick = Pick(raised)
        row.sqlmodel_update(asdict(pick) | {"inherited": False, "picked_at_turn": row.turns})
        decision = PickEvent(PickOutcome.RAISED, "", now, pick)
        history.record(session, self.actor, decision, self.settings)
        return decision

    def _locked(self, session: Session) -> AdaptiveSession | None:
        lock_person(session, self.actor.team_id, self.actor.user_id)
        return session.get(AdaptiveSession, (self.actor.team_id, self.actor.user_id, self.conversation))

    def _fresh(self, session: Session, now: datetime, turns: int) -> AdaptiveSession:
        default = history.default_of(session, self.actor)
        return AdaptiveSession(
            team_id=self.actor.team_id,
            owner_id=self.actor.user_id,
            conversation=self.conversation,
            turns=turns,
            picked_at_turn=turns,
            last_turn_at=now,
            **(asdict(default) if default else {}),
        )


def _outcome(current: Pick | None, score: Score) -> PickOutcome:
    if current is None or current.effort not in SCORE_LEVELS:
        return PickOutcome.PICKED
    if current.effort is score.pick.effort:
        return PickOutcome.UNCHANGED
    is_borderline = abs(score.value - SCORE_LEVELS.index(current.effort)) < HOLD_WITHIN
    return PickOutcome.HELD if is_borderline else PickOutcome.PICKED
