"""The columns whose text a cell reads as more than text, each with its reader. An import tries them."""

from datetime import date

from cells.adaptive.history import PickOutcome
from cells.adaptive.settings import Mode
from cells.effortless.choice import Picker
from cells.hyperactive.channels.schedules import ScheduleKind
from cells.hyperactive.stakes.levels import Stakes
from cells.hyperactive.vocabulary import (
    AnsweredHow,
    ChangeKind,
    Horizon,
    Kind,
    OnDemand,
    Rule,
    Status,
    Timing,
)
from cells.hyperactive.when import Repeat
from cells.hyperactive.when.public_holidays import region_code
from cells.hyperactive.when.weekly_hours import (
    read_dates,
    read_days,
    read_hours_by_day,
    read_intervals,
    read_window,
)
from cells.kit.effort import Effort
from storage.imported_rows import ValueChecks
from storage.tables.admin import AuditEvent
from storage.tables.storm import CallState, PanelState, Step

VALUE_CHECKS: ValueChecks = {
    "ha_item.kind": Kind,
    "ha_item.status": Status,
    "ha_item.last_action": ChangeKind,
    "ha_item.due_timing": Timing,
    "ha_item.snooze_timing": Timing,
    "ha_item.timing": Timing,
    "ha_item.repeat": Repeat.from_text,
    "ha_item.horizon": Horizon,
    "ha_item.stakes": Stakes,
    "ha_item.stated_stakes": Stakes,
    "ha_item.notice": Rule,
    "ha_item.rule": Rule,
    "ha_item.answered_how": AnsweredHow,
    "ha_shared.state": Status,
    "ha_shared.stakes": Stakes,
    "ha_shared.due_timing": Timing,
    "ha_shared.earlier_due_timing": Timing,
    "ha_shared.answered_how": AnsweredHow,
    "ha_change.action": ChangeKind,
    "ha_pulse.request": OnDemand,
    "ha_profile.request": OnDemand,
    "ha_profile.work_hours": read_window,
    "ha_profile.quiet_hours": read_window,
    "ha_profile.hours_by_day": read_hours_by_day,
    "ha_profile.work_days": read_days,
    "ha_profile.holidays": region_code,
    "ha_profile.days_off": lambda text: (read_dates(text), read_intervals(text)),
    "ha_channel_schedule.kind": ScheduleKind,
    "ha_channel_schedule.repeat": Repeat.from_text,
    "storm_panel.state": PanelState,
    "storm_call.state": CallState,
    "storm_call.step": Step,
    "allowance.day": date.fromisoformat,
    "model_usage.day": date.fromisoformat,
    "audit_entry.event": AuditEvent,
    "chat_turn.effort": Effort,
    "effort_verdict.effort": Effort,
    "effort_verdict.picker": Picker,
    "effort_hand_pick.effort": Effort,
    "adaptive_preference.effort": Effort,
    "adaptive_preference.mode": Mode,
    "adaptive_session.effort": Effort,
    "adaptive_decision.effort": Effort,
    "adaptive_decision.outcome": PickOutcome,
}
