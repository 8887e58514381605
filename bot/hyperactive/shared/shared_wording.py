"""Who owes whom, and what the other person did, in words. Everything here returns escaped `mrkdwn`."""

from zoneinfo import ZoneInfo

from bot.slack.text import clip, escape_keeping_mentions, slack_time
from cells.hyperactive.items.entries import COMMENTS_SHOWN, Entry, Receipt
from cells.hyperactive.vocabulary import ChangeKind, Kind, Rule, Status, Timing
from storage.tables.item_kinds import SideData

NEWS: dict[Rule | None, str] = {
    Rule.ACCEPTED: "👍 {} *accepted*",
    Rule.SUGGESTED: "📅 {} *suggests this date*, and has promised it for then",
    Rule.PROMISED: "🤝 {} *has promised you this*",
    Rule.RESCHEDULED: "📅 {} *changed the date*",
    Rule.REWORDED: "✏️ {} *changed the words*",
    Rule.REOPENED: "↩️ {} *has reopened this*",
    Rule.NUDGED: "👋 {} *asks how this is going*",
    Rule.LATE: "⏰ This is *late* from {}. I'll say so only once",
}
NEED_ACCEPTANCE = (Rule.ACCEPTED, Rule.SUGGESTED, Rule.PROMISED, Rule.RESCHEDULED, Rule.REWORDED)
ENDINGS: dict[str, str] = {Status.DECLINED: "Declined", Status.DROPPED: "Dropped"}


def news_of(entry: Entry, rule: Rule | None) -> str | None:
    shared = entry.shared
    if shared and shared.is_nudge_owed and entry.item.owner_id == shared.asked_id:
        rule = Rule.NUDGED
    if shared and rule == Rule.HANDED_OVER:
        return "↪️ *Handed over*"
    if not entry.item.teammate_id:  # They were forgotten after the DM had gone.
        return None
    if rule not in NEWS or (rule in NEED_ACCEPTANCE and shared and not shared.is_accepted):
        return None
    news = NEWS[rule].format(f"<@{entry.item.teammate_id}>")
    return news + _earlier_date(entry) if rule in (Rule.SUGGESTED, Rule.RESCHEDULED) else news


def teammate_of(entry: Entry) -> str | None:
    who = _other_side(entry)
    return who and who + _handed_over(entry) + _day_asked_for(entry)


def count_done(entry: Entry) -> str | None:
    done = sum(each.status == Status.DONE for each in entry.batch)
    return f"{done} of {len(entry.batch)} done" if entry.batch else None


def who_is_done(entry: Entry) -> str | None:
    """One line for all who were asked together."""
    if not entry.batch:
        return None
    done = f"*{count_done(entry)}*"
    groups: dict[str, list[str]] = {
        each: [] for each in (done, "Accepted", "Yet to answer", *ENDINGS.values())
    }
    for each in entry.batch:
        so_far = "Accepted" if each.is_accepted else "Yet to answer"
        group = done if each.status == Status.DONE else ENDINGS.get(each.status, so_far)
        groups[group].append(f"<@{each.teammate}>")
    return "  ·  ".join(
        f"{group}: {', '.join(people)}" if people else group
        for group, people in groups.items()
        if people or group == done
    )


def comment_lines(shown: Receipt, limit: int) -> list[str]:
    lines = [
        f"💬 <@{each.owner_id}>: {clip(escape_keeping_mentions(' '.join(each.text.split())), limit)}"
        for each in shown.comments[-COMMENTS_SHOWN:]
    ]
    return [*["_Earlier messages are not shown._"] * (len(shown.comments) > len(lines)), *lines]


def _other_side(entry: Entry) -> str | None:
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
    if entry.shared and entry.shared.handed_by not in (None, entry.shared.asker_id):
        return f"{who} waits for this"
    return f"{who} asks this of you" if item.is_request else f"From {who}"


def closing_by_teammate(entry: Entry) -> str | None:
    """How the other person ended a request, if it was they who did, or that their side is gone."""
    item, who = entry.item, f"<@{entry.item.teammate_id}>"
    if item.kind in (Kind.QUESTION, Kind.REQUEST) and item.shared_id is None:
        return _after_teammate_left(item, who) if item.last_action == ChangeKind.BY_TEAMMATE else None
    shared = entry.shared
    if shared and shared.handed_to and shared.closed_by == item.owner_id:
        return f"↪️ You handed it over to <@{shared.handed_to}>"
    if shared and shared.handed_to:
        return f"↪️ {who} handed it over to <@{shared.handed_to}>"
    if not item.is_request or shared is None or shared.closed_by == item.owner_id:
        return None
    return _closing(item, who) + _handed_over(entry)


def _closing(item: SideData, who: str) -> str:
    match item.status:
        case Status.DONE:
            return f"✅ {who} has done it" if item.kind == Kind.REQUEST else f"✅ {who} says that it is done"
        case Status.DECLINED:
            return f"🚫 {who} declined"
        case Status.DROPPED:
            return f"🗑️ {who} dropped it"
    return f"↩️ {who} no longer needs it"


def _handed_over(entry: Entry) -> str:
    shared = entry.shared
    if not (shared and shared.handed_by):
        return ""
    if shared.handed_by != shared.asker_id:
        return f" (handed over by <@{shared.handed_by}>)"
    return f" (it was with <@{shared.handed_from}>)" if entry.item.owner_id == shared.asker_id else ""


def _day_asked_for(entry: Entry) -> str:
    shared = entry.shared
    if not (shared and shared.due_at and shared.extra_days and entry.item.owner_id == shared.asked_id):
        return ""
    day = shared.due_at.astimezone(ZoneInfo(shared.tz))
    return f" (it was wanted on {day:%a} {day.day} {day:%b}, before I could ask you)"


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
