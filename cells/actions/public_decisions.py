"""What follows, before the transaction ends, from a change to a decision that other people can see."""

from sqlmodel import Session, col, select

from cells.actions.approval import NeedsTap
from cells.hyperactive.decision_log.log import CHANGED_IN_LOGS, CHANGED_ITEMS
from cells.hyperactive.undo.taking_back import Undone
from cells.hyperactive.vocabulary import Status
from cells.kit.errors import Refusal
from cells.storm.panels.announcements import redraw
from storage.tables.decisions import SharedDecision
from storage.tables.hyperactive import Item
from storage.tables.storm import Panel, PanelDecision


def settle_public_decisions(session: Session) -> int | None:
    """Redraws the panels that quote a changed decision. Gives an item whose change others see, if any."""
    if quotable := session.info.pop(CHANGED_IN_LOGS, None):
        for panel in session.exec(select(Panel).where(col(Panel.recalls_id).in_(quotable))).all():
            if session.get(SharedDecision, panel.recalls_id) is None:
                panel.recalls_id = None
            redraw(session, panel)
    changed: dict[int, bool] = session.info.pop(CHANGED_ITEMS, {})
    seen = [item_id for item_id, is_heard in changed.items() if _follow_verdict(session, item_id) or is_heard]
    return next(iter(seen), None)


def _follow_verdict(session: Session, item_id: int) -> bool:
    """A verdict shows the choice as it was made, until it is changed, dropped or undone."""
    filed = session.exec(select(PanelDecision).filter_by(item_id=item_id)).first()
    if filed is None or filed.choice is None:
        return False
    item, panel = session.get_one(Item, item_id), session.get_one(Panel, filed.panel_id)
    state = (
        item.status in (Status.OPEN, Status.DONE),
        panel.channel in item.shared_in,
        item.text != filed.choice,
    )
    if state == (filed.stands, filed.is_shared, filed.is_revised):
        return False
    filed.stands, filed.is_shared, filed.is_revised = state
    redraw(session, panel)
    return True


def require_tap_if_public(result: object, item_id: int | None) -> None:
    """A delegate may change nothing that a channel sees."""
    if item_id and isinstance(result, Undone):
        raise Refusal("A channel would see that, so it takes your own Undo, or /hyperactive undo.")
    if item_id:
        raise NeedsTap
