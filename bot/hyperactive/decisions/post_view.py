"""What a channel sees of a decision. It is drawn from the log alone, never from the owner's item."""

from datetime import datetime
from zoneinfo import ZoneInfo

from bot.hyperactive.items.wording import joined, panel_line, words
from bot.slack.blocks import Block, context, section
from bot.slack.message import Message, notice
from bot.slack.text import clip, escape_keeping_mentions, link
from cells.hyperactive.decision_log.posts import Event
from cells.hyperactive.decision_log.reasons import Reasons
from cells.hyperactive.decisions.markdown import day_of, post_link
from storage.tables.decisions import SharedDecisionData

EARLIER_SHOWN = 3
LONGEST_PART = 2_500
REPLIES: dict[str, str] = {
    Event.REVISED: "revised this decision. It is now",
    Event.REVISION_UNDONE: "took that revision back. The decision is again",
    Event.REWORDED: "reworded this decision. It now reads",
    Event.DROPPED: "dropped this decision. It no longer holds",
    Event.RESTORED: "brought this decision back",
}
TAKEN_OUT = notice("🧭 This decision was taken out of the channel's log.")


def decision_post(decision: SharedDecisionData, recalled: SharedDecisionData | None) -> Message:
    lead = "🗑️ *Dropped decision*" if decision.is_dropped else "🧭 *Decision*"
    reasons = Reasons.read(decision.why)
    parts = (
        (lead, decision.choice),
        ("*Why*", reasons.why),
        ("*Dissent*", decision.dissent),
        ("*What would change it*", reasons.would_change),
    )
    panel = panel_line(reasons, decision.link, LONGEST_PART)
    earlier = [words(old["choice"], 200) for old in decision.earlier[-EARLIER_SHOWN:]]
    if older := len(decision.earlier) - len(earlier):
        earlier.insert(0, f"{older:,} more, in the log's export")
    facts = joined(
        f"{'Revised' if earlier else 'Decided'} by <@{decision.owner_id}> on {decided_on(decision)}",
        link(decision.link, "Source") if decision.link and not panel else None,
        "`/hyperactive decisions` searches this channel's log",
    )
    blocks = [
        *recall_blocks(recalled, decision.decided_at),
        *(
            section(f"{head}\n{clip(escape_keeping_mentions(text), LONGEST_PART)}")
            for head, text in parts
            if text
        ),
        *([context(f"Earlier: {'  →  '.join(earlier)}")] if earlier else []),
        *([context(panel)] if panel else []),
        context(facts),
    ]
    return Message(f"{lead}: {words(decision.choice, 200)}", blocks)


def thread_reply(decision: SharedDecisionData, reply: dict[str, str]) -> Message:
    return notice(
        f"🧭 <@{decision.owner_id}> {REPLIES[reply['event']]}: {words(reply['choice'], LONGEST_PART)}"
    )


def after_recall(message: Message, recalled: SharedDecisionData | None, now: datetime) -> Message:
    return Message(message.text, [*recall_blocks(recalled, now), *message.blocks])


def recall_blocks(recalled: SharedDecisionData | None, now: datetime) -> list[Block]:
    if recalled is None:
        return []
    year = f" {now.astimezone(ZoneInfo(recalled.tz)).year}"
    line = f"💡 *Decided on {decided_on(recalled).removesuffix(year)}:* {words(recalled.choice, 300)}"
    return [section(joined(line, link_to_post(recalled)))]


def decided_on(decision: SharedDecisionData) -> str:
    """The day where it was made, which is the same for every reader and in the export."""
    return day_of(decision.decided_at, decision.tz)


def link_to_post(decision: SharedDecisionData) -> str | None:
    url = post_link(decision)
    return url and link(url, "See the post")
