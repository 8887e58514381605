"""The actions that share a panel's verdict, or file a decision on it. Here storm and hyperactive meet."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import Session

from cells.actions.action import changes
from cells.actions.core import Core
from cells.actions.inputs import Time
from cells.actions.items.filing import NewDecision
from cells.actions.storm.panels import OnePanel, show_panel
from cells.hyperactive.context import PersonContext
from cells.hyperactive.decision_log.reasons import Reasons
from cells.hyperactive.items.entries import Receipt, receipt_for
from cells.hyperactive.items.filing import file_decision
from cells.hyperactive.vocabulary import MAX_TEXT, Status
from cells.hyperactive.when import When, WhenReader
from cells.kit.actor import Actor
from cells.kit.errors import Refusal, refuse_if_longer
from cells.storm.panels.announcements import redraw
from cells.storm.panels.lifecycle import lock_panel
from cells.storm.panels.record import PanelRecord
from cells.storm.quotations.marks import in_plain_words
from cells.storm.results.brief import brief_of
from cells.storm.verdicts.verdict import Verdict
from storage.outbox import real_now
from storage.tables.storm import Panel, PanelData, PanelDecision

SHARE_AGAIN_AFTER = timedelta(minutes=5)
"""Sooner, a tap is a double. Later, the files may have been deleted, or lost in a crash."""


class Adoption(OnePanel):
    link: str | None = None


class OtherDecision(OnePanel):
    choice: str
    why: str = ""
    revisit: Time[When | None] = None


@dataclass(frozen=True, slots=True)
class Decided:
    receipt: Receipt
    is_new: bool
    """If not, the person has this decision on the panel already, and nothing was filed."""


async def show_verdict(core: Core, actor: Actor, given: OnePanel) -> tuple[PanelRecord, Verdict]:
    record = await show_panel(core, actor, given)
    if record.verdict is None:
        raise Refusal(f"Panel #{given.panel} has no verdict yet.")
    return record, record.verdict


async def share_report(
    core: Core, actor: Actor, given: OnePanel, upload: Callable[[PanelRecord, Verdict], Awaitable[None]]
) -> PanelData:
    """Calls `upload` for a panel's full report, unless that was just done."""
    record, verdict = await show_verdict(core, actor, given)
    if await core.database.write(_claim_sharing, given.panel):
        try:
            await upload(record, verdict)
        except Exception:
            await core.database.write(_release_sharing, given.panel)
            raise
    return record.panel


def _claim_sharing(session: Session, panel_id: int) -> bool:
    panel = lock_panel(session, panel_id)
    if panel is None or (panel.files_shared_at and real_now() - panel.files_shared_at < SHARE_AGAIN_AFTER):
        return False
    panel.files_shared_at = real_now()
    return True


def _release_sharing(session: Session, panel_id: int) -> None:
    if panel := lock_panel(session, panel_id):
        panel.files_shared_at = None


async def adopt_verdict(core: Core, actor: Actor, given: Adoption) -> Decided:
    """File the panel's recommendation as the actor's decision."""
    record, verdict = await show_verdict(core, actor, given)
    text = _shortened(in_plain_words(verdict.recommendation), MAX_TEXT)
    revisit = await core.hyperactive.parse(actor, WhenReader.read, core.settings.storm.usual_revisit)
    brief = brief_of(record, verdict)
    why = _shortened(Reasons(brief.why, brief.dissent, brief.would_change, brief.panel).text, MAX_TEXT)
    new = NewDecision(text=text, why=why, revisit=revisit, link=given.link)
    return await _file_once(core, actor, (given.panel, new, True))


async def decide_otherwise(core: Core, actor: Actor, given: OtherDecision) -> Decided:
    """File the actor's own choice, beside what the panel recommended."""
    record, verdict = await show_verdict(core, actor, given)
    refuse_if_longer(given.why, MAX_TEXT, "The reason")
    recommended = " ".join(in_plain_words(verdict.recommendation).split())
    panel = f"{brief_of(record, verdict).panel} It recommended: {recommended}"
    why = _shortened(Reasons(given.why, panel=panel).text, MAX_TEXT)
    return await _file_once(
        core, actor, (given.panel, NewDecision(text=given.choice, why=why, revisit=given.revisit), False)
    )


@changes
def _file_once(ctx: PersonContext, given: tuple[int, NewDecision, bool]) -> Decided:
    panel_id, new, is_adopted = given
    filed = ctx.session.get(PanelDecision, (panel_id, *ctx.key))
    standing = ctx.item(filed.item_id) if filed else None
    if standing and standing.status == Status.OPEN:
        return Decided(receipt_for(ctx, standing), is_new=False)
    receipt = file_decision(ctx, new.text, revisit=new.revisit, why=new.why, link=new.link)
    panel = ctx.session.get_one(Panel, panel_id)
    shown = receipt.item.text if panel.owner_id == ctx.person.user_id else None
    ctx.session.merge(
        PanelDecision(
            **ctx.owner, panel_id=panel_id, item_id=receipt.item.id, choice=shown, is_adopted=is_adopted
        )
    )
    if shown:
        redraw(ctx.session, panel)
    return Decided(receipt, is_new=True)


async def decision_to_share(core: Core, actor: Actor, given: OnePanel) -> Receipt:
    """The asker's decision on the verdict, if it still says what the verdict shows."""
    record = await show_panel(core, actor, given)
    if record.panel.owner_id != actor.user_id:
        raise Refusal(f"That is <@{record.panel.owner_id}>'s decision, so only they can share it.")

    def find(ctx: PersonContext) -> Receipt:
        filed = ctx.session.get(PanelDecision, (given.panel, *ctx.key))
        item = ctx.item(filed.item_id) if filed and filed.stands else None
        if filed is None or item is None:
            raise Refusal("You no longer have a decision on this panel.")
        if item.text != filed.choice:
            raise Refusal(
                f"You have changed #{item.number} since, so I shared nothing. "
                f"`/hyperactive share {item.number}` shares it as it is now."
            )
        return receipt_for(ctx, item)

    return await core.hyperactive.look(actor, find)


def _shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"
