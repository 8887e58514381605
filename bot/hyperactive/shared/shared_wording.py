"""Who owes whom, and what the other person did, in words. Everything here returns escaped `mrkdwn`."""

from bot.slack.text import slack_time
from cells.hyperactive.items.entries import Entry
from cells.hyperactive.vocabulary import ChangeKind, Kind, Rule, Status, Timing
from storage.tables.item_kinds import SideData

NEWS: dict[Rule | None, str] = {
    Rule.ACCEPTED: "👍 {} *accepted*",
    Rule.SUGGESTED: "📅 {} *suggests this date*, and has promised it for then",
    Rule.PROMISED: "🤝 {} *has promised you this*",
    Rule.RESCHEDULED: "📅 {} *changed the date*",
    Rule.REWORDED: "✏️ {} *changed the words*",
    Rule.REOPENED: "↩️ {} *has reopened this*",
    Rule.LATE: "⏰ This is *late* from {}. I'll say so only once",
}


def news_of(entry: Entry, rule: Rule | None) -> str | None:
    if rule not in NEWS:
        return None
    news = NEWS[rule].format(f"<@{entry.item.teammate_id}>")
    return news + _earlier_date(entry) if rule in (Rule.SUGGESTED, Rule.RESCHEDULED) else news


def teammate_of(entry: Entry) -> str | None:
    item, who = entry.item, f"<@{entry.item.teammate_id}>"
    if not item.teammate_id:
        return None
    match item.kind:
        case Kind.QUESTION:
            return f"Put to {who}"
        case Kind.PROMISE:
            return f"{who} is told when it is done, moved or dropped"
        case Kind.REQUEST if entry.shared and entry.shared.is_accepted:
            return f"Promised by {who}"
        case Kind.REQUEST:
            return f"Asked of {who}" + (", who has yet to answer" if entry.is_open else "")
    if item.last_action == ChangeKind.REWORDED:
        return (
            f"From {who}, who has *changed the {'request' if item.is_request else 'question'}*"
            + _earlier_date(entry)
        )
    return f"{who} asks this of you" if item.is_request else f"From {who}"


def closing_by_teammate(entry: Entry) -> str | None:
    """How the other person ended a request, if it was they who did, or that their side is gone."""
    item, who = entry.item, f"<@{entry.item.teammate_id}>"
    if item.kind in (Kind.QUESTION, Kind.REQUEST) and item.shared_id is None:
        return _after_teammate_left(item, who) if item.last_action == ChangeKind.BY_TEAMMATE else None
    if not item.is_request or entry.shared is None or entry.shared.closed_by == item.owner_id:
        return None
    match item.status:
        case Status.DONE:
            return f"✅ {who} has done it" if item.kind == Kind.REQUEST else f"✅ {who} says that it is done"
        case Status.DECLINED:
            return f"🚫 {who} declined"
        case Status.DROPPED:
            return f"🗑️ {who} dropped it"
    return f"↩️ {who} no longer needs it"


def _earlier_date(entry: Entry) -> str:
    shared = entry.shared
    if not (shared and shared.earlier_due_at) or shared.earlier_due_at == entry.item.due_at:
        return ""
    shape = "{date_long} at {time}" if shared.earlier_due_timing == Timing.NAMED_TIME else "{date_long}"
    return f" (it was due {slack_time(shared.earlier_due_at, entry.hours.zone, shape)})"


def _after_teammate_left(item: SideData, who: str) -> str:
    if item.status != Status.DONE:
        return f"🚫 Closed: I no longer keep this for {who}"
    return (
        f"✅ {who} has done it" if item.is_request else f"✅ {who} answered, but I no longer keep the words"
    )
