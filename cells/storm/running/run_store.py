"""The stored side of a run. One process at a time holds a panel, under a lease on real time."""

import time
from collections.abc import Collection, Sequence
from dataclasses import asdict
from datetime import timedelta
from typing import Any
from uuid import uuid4

from sqlalchemy import or_
from sqlmodel import Session, col, select

from cells.storm.panels.announcements import announce_reports, redraw
from cells.storm.panels.lifecycle import Panels, lock_panel
from cells.storm.panels.queueing import is_queued, must_wait
from cells.storm.panels.record import ESSENTIAL_STEPS, PanelRecord, load_record
from cells.storm.panels.request import Seat
from cells.storm.running.asking import CallOutcome, CallRequest
from cells.storm.sources.given import SourcesRead
from storage.lease import LeaseLost, lock_leased
from storage.outbox import real_now
from storage.people import PersonKey
from storage.tables.outbox import Priority
from storage.tables.storm import CallState, Panel, PanelCall, PanelSource, PanelState

LEASE = timedelta(seconds=8)


def unheld_panels(session: Session, but_not: Collection[int]) -> Sequence[int]:
    """The running panels that a bot may adopt: new ones whose turn has come, and those of a dead process."""
    query = select(Panel.id).where(
        Panel.state == PanelState.RUNNING,
        ~col(Panel.in_terminal),
        col(Panel.id).not_in(but_not),
        or_(col(Panel.lease_until).is_(None), col(Panel.lease_until) <= real_now()),
        ~must_wait(),
    )
    return session.exec(query).all()


class RunStore:
    """Each method is a unit of work. Unless it says otherwise, it raises `LeaseLost` if the lease is gone."""

    def __init__(self, panels: Panels, panel_id: int) -> None:
        self._panels = panels
        self.panel_id = panel_id
        self._token = uuid4().hex
        self._owner: PersonKey | None = None
        self._counted_until = time.monotonic()

    def claim(self, session: Session) -> PanelRecord:
        panel = lock_panel(session, self.panel_id)
        if panel is None or panel.state != PanelState.RUNNING or is_queued(session, panel):
            raise LeaseLost
        if panel.lease_until and panel.lease_until > real_now():
            raise LeaseLost
        self._owner = panel.team_id, panel.owner_id
        panel.lease_token, panel.lease_until = self._token, real_now() + LEASE
        return load_record(session, panel)

    def renew(self, session: Session, show_progress: bool) -> None:
        panel = self._held(session)
        panel.lease_until = real_now() + LEASE
        if show_progress:
            redraw(session, panel, Priority.BULK)

    def release(self, session: Session) -> None:
        panel = self._held(session)
        panel.lease_token = panel.lease_until = None

    def store_reading(self, session: Session, reading: SourcesRead) -> PanelRecord:
        panel = self._held(session)
        known = len(load_record(session, panel).sources)
        for position, source in enumerate(reading.sources, known + 1):
            session.add(PanelSource(**_belonging_to(panel), position=position, **asdict(source)))
            session.flush()  # So that only one text at a time is held whole.
        panel.unread = [*panel.unread, *map(asdict, reading.unread)]
        panel.links, panel.readings = [], panel.readings + 1
        return load_record(session, panel)

    def store_seats(self, session: Session, seats: Sequence[Seat]) -> PanelRecord:
        panel = self._held(session)
        panel.seats = [asdict(seat) for seat in seats]
        return load_record(session, panel)

    def store_judge_room(self, session: Session, tokens: int) -> PanelRecord:
        panel = self._held(session)
        panel.judge_room = tokens
        return load_record(session, panel)

    def open_calls(self, session: Session, asks: Sequence[CallRequest]) -> list[CallRequest]:
        """Gives each ask a row and pays for it. Returns those that are to be made."""
        panel = self._held(session)
        record = load_record(session, panel)
        stored = {call.key: call for call in record.calls}
        unpaid = [ask for ask in asks if ask.key not in stored or stored[ask.key].state == CallState.FAILED]
        left_out = {
            ask.key
            for ask in unpaid
            if ask.model in record.dropped_models and ask.step not in ESSENTIAL_STEPS
        }
        self._panels.charge(session, panel, len(unpaid) - len(left_out))
        for ask in unpaid:
            call = stored.get(ask.key) or PanelCall(
                **_belonging_to(panel), key=ask.key, step=ask.step, seat=ask.seat, model=ask.model
            )
            call.model = ask.model  # The asker may have chosen another judge since the call failed.
            call.state = CallState.WAIVED if ask.key in left_out else CallState.WAITING
            session.add(call)
            stored[ask.key] = call
        return [ask for ask in asks if stored[ask.key].state == CallState.WAITING]

    def store_outcomes(self, session: Session, outcomes: dict[str, CallOutcome]) -> PanelRecord:
        """An answer is kept even if the lease is gone, since it has been paid for."""
        panel = lock_panel(session, self.panel_id)
        if panel is None:
            raise LeaseLost
        record = load_record(session, panel)
        for call in record.in_state(CallState.WAITING):
            outcome = outcomes.get(call.key)
            if outcome and (panel.lease_token == self._token or not outcome.error):
                outcome.write_to(call)
        announce_reports(session, panel)
        return record

    def reload(self, session: Session) -> PanelRecord:
        return load_record(session, self._held(session))

    def end(
        self, session: Session, state: PanelState, error: str | None = None, hint: str | None = None
    ) -> None:
        panel = self._held(session)
        panel.error, panel.hint = error, hint
        self._panels.move(session, panel, state)

    def _held(self, session: Session) -> Panel:
        if self._owner is None:
            raise LeaseLost
        panel = lock_leased(session, Panel, self.panel_id, self._owner, self._token)
        now = time.monotonic()
        panel.seconds += now - self._counted_until
        self._counted_until = now
        return panel


def _belonging_to(panel: Panel) -> dict[str, Any]:
    return {"panel_id": panel.id, "team_id": panel.team_id, "owner_id": panel.owner_id}
