"""Each person's daily allowance of model calls. It renews at their own midnight."""

from datetime import datetime

from sqlmodel import Session

from cells.kit.actor import Actor
from cells.kit.chat_models.settings import ModelSettings
from cells.kit.errors import Refusal
from cells.kit.metering import refuse_past_cap
from cells.kit.remedies import remedy
from storage.model_usage import day_of
from storage.people import lock_person
from storage.tables.conversation import Allowance


def spend(session: Session, actor: Actor, calls: int, now: datetime, settings: ModelSettings) -> None:
    """Takes all of `calls` from today's allowance, or raises a Refusal and takes none."""
    refuse_outsider(actor, settings)
    allowance = _todays(session, actor, now)
    limit = settings.daily_model_calls
    left = max(0, limit - allowance.calls)
    if calls > left:
        raise Refusal(
            f"That takes {calls:,} model call{'' if calls == 1 else 's'}, and you have {left:,} left of your "
            f"daily allowance of {limit:,}. It renews at midnight, your time."
        )
    if settings.workspace_daily_model_calls is not None:
        # The meter holds each call to the cap. This spares starting what could not be finished.
        refuse_past_cap(session, day_of(now), calls, settings.workspace_daily_model_calls)
    allowance.calls += calls


def refuse_outsider(actor: Actor, settings: ModelSettings) -> None:
    if actor.is_outsider and not settings.outsiders_may_spend:
        raise Refusal(
            "Guests and people from other organisations can't use the models here. "
            + remedy("To let guests use the models, set outsiders_may_spend.", "An admin can allow it.")
        )


def refund(session: Session, actor: Actor, calls: int, now: datetime) -> None:
    """Gives back calls that were taken today and never made."""
    allowance = _todays(session, actor, now)
    allowance.calls = max(0, allowance.calls - calls)


def _todays(session: Session, actor: Actor, now: datetime) -> Allowance:
    today = now.astimezone(lock_person(session, actor.team_id, actor.user_id).zone).date().isoformat()
    allowance = session.get(Allowance, (actor.team_id, actor.user_id))
    if allowance is None:
        allowance = Allowance(team_id=actor.team_id, owner_id=actor.user_id, day=today)
        session.add(allowance)
    # Only a later day renews it, so hopping between zones gains nothing.
    if today > allowance.day:
        allowance.day, allowance.calls = today, 0
    return allowance
