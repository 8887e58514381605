"""The review in words, and its chart sent to the person's DM."""

import asyncio
from collections import Counter
from collections.abc import Sequence

from bot.hyperactive.items.wording import joined, titled
from bot.hyperactive.lists.review_chart import draw_chart, period_of
from bot.hyperactive.people.uploads import upload_to_dm
from bot.services import Services
from bot.slack.blocks import context, modal, section
from bot.slack.message import Message
from bot.slack.requests import Tap
from bot.slack.text import counted, escape
from cells.actions.inputs import Nothing
from cells.actions.lists.looking import review_week
from cells.actions.people.export_files import NamedFile
from cells.hyperactive.lists.review import Review
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.tables.hyperactive import ItemData

NAMED_IN_A_LIST = 5
WHERE_THE_CHART_IS = "The chart is in our DM."


async def send_review(services: Services, actor: Actor) -> Message:
    return await deliver_review(services, actor, await review_week(services.core, actor, Nothing()))


async def deliver_review(services: Services, actor: Actor, week: Review) -> Message:
    """Uploads the chart, and gives the review in words, to be shown privately."""
    try:
        await _send_chart(services, actor, week)
    except Refusal as refusal:
        return review_message(week, f"There is no chart this time. {escape(str(refusal))}")
    return review_message(week, WHERE_THE_CHART_IS)


async def review_on_tap(services: Services, tap: Tap) -> Message | None:
    if not tap.view:
        return await send_review(services, tap.actor)
    week = await review_week(services.core, tap.actor, Nothing())
    await tap.open_modal(
        modal("Weekly review", review_message(week, "I'm sending the chart to our DM.").blocks)
    )
    await _send_chart(services, tap.actor, week)
    return None


def review_message(week: Review, footnote: str) -> Message:
    lists = {
        "✅ Kept": week.kept,
        "🕒 Late": week.late,
        "🗑️ Dropped": week.dropped,
        "⏰ Still overdue": week.overdue,
        "🎯 Goals that moved": week.goals_moved,
        "💤 Goals yet to move": week.goals_still,
    }
    named = [section(f"*{title}*\n{_lines(items)}") for title, items in lists.items() if items]
    return Message(_summary(week), [section(_summary(week)), *named, context(footnote)])


def _summary(week: Review) -> str:
    figures = joined(
        f"{counted(len(week.kept), 'promise')} kept",
        f"{len(week.late):,} late",
        f"{len(week.overdue):,} still overdue" if week.overdue else None,
        f"{len(week.dropped):,} dropped",
        f"{counted(len(week.goals_moved), 'goal')} moved",
    )
    return f"📊 *Your week*, {period_of(week)}\n{figures}"


def _lines(items: Sequence[ItemData]) -> str:
    times, distinct = Counter(item.id for item in items), list({item.id: item for item in items}.values())
    lines = [
        titled(item, 100) + (f" ×{times[item.id]}" if times[item.id] > 1 else "")
        for item in distinct[:NAMED_IN_A_LIST]
    ]
    if others := distinct[NAMED_IN_A_LIST:]:
        lines.append(f"…and {len(others):,} more")
    return "\n".join(lines)


async def _send_chart(services: Services, actor: Actor, week: Review) -> None:
    chart = await asyncio.to_thread(draw_chart, week)
    upload = NamedFile(f"week-{week.days[-1].day}.png", f"Your week, {period_of(week)}", chart)
    await upload_to_dm(services, actor, _summary(week), [upload])
