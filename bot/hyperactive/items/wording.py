"""Items and their times in words. Everything here returns escaped `mrkdwn`."""

from datetime import datetime, timedelta

from bot.hyperactive.shared.shared_wording import closing_by_teammate, teammate_of, who_is_done
from bot.slack.text import clip, counted, escape, escape_keeping_mentions, link, slack_time
from cells.hyperactive.cards.effects import EffectKind
from cells.hyperactive.decision_log.reasons import Reasons
from cells.hyperactive.items.entries import Entry, Receipt
from cells.hyperactive.stakes.levels import Stakes
from cells.hyperactive.stakes.settling import may_offer_to_settle, may_settle
from cells.hyperactive.timing.hours import NEVER, Hours
from cells.hyperactive.timing.next_reminder import HEADS_UP
from cells.hyperactive.vocabulary import MAX_TEXT, AnsweredHow, ChangeKind, Kind, Rule, Status, Timing
from cells.hyperactive.when import Repeat
from cells.hyperactive.when.warning import warned_at
from cells.hyperactive.when.words import length_text
from storage.tables.item_kinds import CardData, CommonData, PromiseData

ICONS: dict[str, str] = {
    Kind.GOAL: "🎯",
    Kind.PROMISE: "🤝",
    Kind.DECISION: "🧭",
    Kind.FOLLOW_UP: "🔔",
    Kind.CARD: "💬",
    Kind.QUESTION: "📨",
    Kind.REQUEST: "📨",
    Kind.WAIT: "⏳",
    Kind.POINT: "🗣️",
    Kind.REVIEW: "📊",
}
DUE_WORDS: dict[str, str] = {
    Kind.CARD: "Due",
    Kind.REQUEST: "Due",
    Kind.WAIT: "Chase",
    Kind.PROMISE: "Due",
    Kind.DECISION: "Revisit",
    Kind.FOLLOW_UP: "Check-in",
}
STAKES_WORDS: dict[str | None, str] = {
    Stakes.MONEY: "About money",
    Stakes.PUBLIC: "Public",
    Stakes.IRREVERSIBLE: "Irreversible",
    Stakes.LOW: "Low stakes",
}
EFFECT_WORDS = {
    EffectKind.CLOSE_PROMISE: "closes",
    EffectKind.POSTPONE_PROMISE: "postpones",
    EffectKind.KEEP_DECISION: "keeps",
    EffectKind.PAUSE_GOAL: "pauses",
}
SHORT_ANSWER = 100
OFFER_TO_SETTLE = "Mark it low stakes, and I'll go with that if you don't answer"
RESPONSES: dict[str | None, str] = {
    ChangeKind.DONE: "✅ Done",
    ChangeKind.DONE_LATE: "✅ Done",
    ChangeKind.ACCEPTED: "🤝 Accepted: it is now your promise",
    ChangeKind.TOLD: "📨 Shared",
    ChangeKind.MUTED: "🔕 Muted",
    ChangeKind.ON_TRACK: "👍 On track",
    ChangeKind.NOTED: "📝 Noted",
    ChangeKind.STUCK: "🚧 Stuck",
    ChangeKind.KEPT: "✅ Kept",
    ChangeKind.REVISED: "✅ Revised",
    ChangeKind.CONTINUED: "👍 I'll keep them coming",
    ChangeKind.SKIPPED: "⏭️ Skipped",
    ChangeKind.SNOOZED: "💤 Snoozed",
    ChangeKind.PAUSED: "⏸️ Paused",
}
"""The changes that deal with an item for now, though it may stay open."""
AGENT_CARD_ENDINGS: dict[str | None, str] = {
    ChangeKind.BY_AGENT: "↩️ Withdrawn: the agent no longer waits for an answer",
    ChangeKind.EXPIRED: "⌛ Expired with no answer",
}


def words(text: str, limit: int) -> str:
    """A person's text on one line."""
    return clip(escape_keeping_mentions(" ".join(text[: 2 * limit].split())), limit)


def panel_line(reasons: Reasons, url: str | None, limit: int) -> str:
    """The panel behind a decision, if there is one."""
    return reasons.panel and joined(words(reasons.panel, limit), url and link(url, "Open the panel"))


def titled(item: CommonData, limit: int) -> str:
    return f"{'⭐ ' * item.starred}*#{item.number}* {words(item.text, limit)}"


def joined(*parts: str | None) -> str:
    return "  ·  ".join(filter(None, parts))


def moment(instant: datetime, hours: Hours, *, has_time: bool = True, short: bool = False) -> str:
    day = "{date_short_pretty}" if short else "{date_long_pretty}"
    return slack_time(instant, hours.zone, day + " at {time}" if has_time else day)


def goal_of(entry: Entry, limit: int = 80) -> str | None:
    if entry.goal:
        lead = "Part of" if entry.item.kind == Kind.GOAL else "Goal:"
        return f"{lead} {words(entry.goal.text, limit)} (#{entry.goal.number})"
    return None


def due_of(entry: Entry, *, short: bool = False) -> str | None:
    item = entry.item
    if item.due_at is None:
        return None
    when = moment(item.due_at, entry.hours, has_time=item.due_timing == Timing.NAMED_TIME, short=short)
    lead = "*Overdue*, was due" if entry.is_late else DUE_WORDS[item.kind]
    if not item.repeat:
        return f"{lead} {when}"
    repeat = Repeat.from_text(item.repeat)
    skipped = repeat.describe_skipped(entry.hours.day_of(entry.now))
    ahead = timedelta(minutes=item.warning_minutes or 0)
    warning = f"warning {length_text(ahead)} before" if ahead else None
    return ", ".join(
        filter(
            None, (f"{lead} {when}", escape(repeat.describe()), warning, skipped and f"skipping {skipped}")
        )
    )


def snooze_of(entry: Entry, *, short: bool = False) -> str | None:
    until = entry.item.snoozed_until
    return f"Snoozed until {moment(until, entry.hours, short=short)}" if until and until > entry.now else None


def facts_of(
    entry: Entry, *, short: bool = False, snooze: bool = True, asker: bool = True, source: bool = True
) -> str:
    """What there is to know beside the item's text, ending with the goal that it serves."""
    item = entry.item
    return joined(
        f"{item.horizon.capitalize()} goal" if item.horizon else None,
        "Paused" if item.paused else None,
        due_of(entry, short=short),
        snooze_of(entry, short=short) if snooze else None,
        _named_person(item),
        teammate_of(entry),
        who_is_done(entry),
        f"🤖 Asked by {escape(item.asked_by)}" if item.asked_by and asker else None,
        *(() if short else _card_facts(item)),
        link(item.link, "Message") if item.link and source and not short else None,
        goal_of(entry, 40 if short else 80),
    )


def outcome_of(entry: Entry) -> str | None:
    """How the item was last dealt with, or None if it still needs its owner."""
    item = entry.item
    if entry.is_open:
        response = RESPONSES.get(item.last_action)
        if item.last_action == ChangeKind.SNOOZED:
            until = item.snoozed_until
            return f"{response} until {moment(until, entry.hours)}" if until and until > entry.now else None
        return None if entry.is_back else response
    if item.answer:
        return _answer_of(item)
    if item.asked_by:
        return AGENT_CARD_ENDINGS.get(item.last_action, "🚫 Declined")
    if by_teammate := closing_by_teammate(entry):
        return by_teammate
    match item.status:
        case Status.DECLINED if item.kind == Kind.QUESTION:
            return f"🚫 <@{item.teammate_id}> declined"
        case Status.DECLINED if item.last_action == ChangeKind.MUTED:
            return f"🔕 Declined, and muted <@{item.teammate_id}>"
        case Status.DECLINED:
            return "🚫 Declined"
        case Status.WITHDRAWN:
            return "↩️ Taken back"
        case Status.DROPPED:
            return "🛑 Stopped" if item.repeat or item.kind == Kind.REVIEW else "🗑️ Dropped"
    return RESPONSES.get(item.last_action, RESPONSES[ChangeKind.DONE])


def arrival_of(receipt: Receipt) -> str | None:
    """When the item will really come up, and why that is later than was asked for."""
    entry, item, at = receipt.entry, receipt.item, receipt.arrives_at
    if not entry.is_open or item.paused:
        return None
    if item.kind == Kind.GOAL and receipt.follow_up and not item.snoozed_until:
        check_in = receipt.follow_up
        return joined(f"{due_of(check_in.entry)} (#{check_in.item.number})", arrival_of(check_in))
    is_being_asked = item.kind == Kind.QUESTION or (item.kind == Kind.REQUEST and receipt.teammate_is_asked)
    if item.kind == Kind.REQUEST and not (is_being_asked or item.snoozed_until):
        return None
    if at is None:
        return "It has no time, so I won't remind you." if item.kind in (Kind.PROMISE, Kind.WAIT) else None
    if is_being_asked:
        when = "when they are back" if at >= NEVER else _soon_or_at(at, entry)
        if entry.now < at < NEVER and (theirs := _in_their_zone(at, receipt)):
            when += f" ({theirs} their time)"
        return f"I'll ask <@{item.teammate_id}> {when}, and bring you the answer."
    if at >= NEVER:
        return "It waits until you resume me, or change your hours."
    when = _soon_or_at(at, entry)
    if item.snoozed_until:
        return None if at == item.snoozed_until else f"I'll bring it back {when}{_delay(receipt)}."
    if item.kind == Kind.GOAL:
        return f"If it stands still, I'll nudge you {when}."
    if item.rule == Rule.SETTLE:
        return f"Unless you answer, I'll go with *{escape(item.recommended or '')}* {when}."
    if item.kind == Kind.CARD:
        return f"I'll ask you {'again ' * bool(item.nudges)}{when}. {fate_of(item)}"
    heads_up = _heads_up(receipt)
    if at == item.due_at and item.due_timing == Timing.NAMED_TIME:
        return f"I'll remind you then{heads_up}."
    return f"I'll remind you {when}{_delay(receipt)}{heads_up}."


def due_for_teammate(receipt: Receipt) -> str | None:
    """The time of day that it is due, on the clock of the teammate whom it concerns."""
    item = receipt.item
    if not (receipt.entry.is_open and item.due_at and item.due_timing == Timing.NAMED_TIME):
        return None
    theirs = _in_their_zone(item.due_at, receipt)
    who = f"<@{item.teammate_id}>" if item.teammate_id else words(item.to_whom, 60)
    return theirs and f"For {who}, that is {theirs}."


def earlier_due_of(receipt: Receipt) -> str | None:
    before = receipt.before_new_date
    if not (before and before.due_at):
        return None
    has_time = before.due_timing == Timing.NAMED_TIME
    return f"Moved from {moment(before.due_at, receipt.entry.hours, has_time=has_time)}"


def _in_their_zone(at: datetime, receipt: Receipt) -> str | None:
    """None if their clock shows the same. Plain text, as Slack puts every date into the reader's zone."""
    mine = at.astimezone(receipt.entry.hours.zone)
    theirs = at.astimezone(receipt.teammate_zone or mine.tzinfo)
    return None if theirs.utcoffset() == mine.utcoffset() else f"{theirs:%A %H:%M}"


def more_waiting(count: int) -> str:
    return f"{counted(count, 'more item')} {'is' if count == 1 else 'are'} waiting."


def _soon_or_at(at: datetime, entry: Entry) -> str:
    """A date, not "tomorrow": Slack works that word out when the message is read, and it would go stale."""
    return (
        "in a moment"
        if at <= entry.now
        else f"on {slack_time(at, entry.hours.zone, '{date_long} at {time}')}"
    )


def _heads_up(receipt: Receipt) -> str:
    entry, item, at = receipt.entry, receipt.item, receipt.heads_up_at
    if item.due_at is None:
        return ""
    warning = timedelta(minutes=item.warning_minutes or 0)
    asked = warned_at(item.due_at, warning, entry.hours.zone)
    if warning and at == asked:
        return f", with a heads-up {length_text(warning)} before"
    ahead = at and ("an hour before" if item.due_at - at == HEADS_UP else _soon_or_at(at, entry))
    told = f", with a heads-up {ahead}" if ahead else ""
    was_given = item.shown_at is not None and item.shown_at >= asked
    if warning and item.changed_at == entry.now and not was_given:
        why = "It is too late" if asked < entry.now else "Its time and your hours don't allow me"
        return f"{told}. {why} to warn you {length_text(warning)} before{' this one' * bool(item.repeat)}"
    return told


def _delay(receipt: Receipt) -> str:
    item, entry = receipt.item, receipt.entry
    planned = item.due_at if item.rule == Rule.HEADS_UP else item.next_at
    asked = max(planned or entry.now, entry.now)
    own = item.snoozed_until or item.due_at
    if own and entry.hours.back_from_time_off(own) == receipt.arrives_at:
        return ", when you are back"
    if item.timing in (Timing.BOT, Timing.DAILY) or receipt.arrives_at == asked:
        return ""
    if entry.hours.next_awake(asked) > asked:
        return ", once your quiet time is over"
    return ", in your work hours" if entry.hours.next_working(asked) > asked else ""


def fate_of(card: CardData) -> str:
    if may_settle(card):
        lead = "If I still hear nothing" if card.nudges else "If I ask twice and hear nothing"
        return f"{lead}, I'll go with *{escape(card.recommended or '')}*."
    if card.stated_stakes == Stakes.LOW and card.recommended and not card.never_settle:
        return "I can't be sure that this one is harmless, so it waits for your answer."
    return "It waits for your answer, however long that takes."


def _named_person(item: PromiseData) -> str | None:
    if not item.to_whom or item.teammate_id:
        return None
    if item.kind == Kind.POINT:
        return f"To raise with {words(item.to_whom, 60)}, who is not told"
    return f"{'On' if item.kind == Kind.WAIT else 'To'} {words(item.to_whom, 60)}"


def _card_facts(card: CardData) -> tuple[str | None, ...]:
    effect, recommended = card.effect, card.recommended and f"Recommended: {escape(card.recommended)}"
    is_offered = card.status == Status.OPEN and may_offer_to_settle(card)
    return (
        STAKES_WORDS.get(card.known_stakes),
        f"{recommended}. {OFFER_TO_SETTLE}" if is_offered else recommended,
        f"{escape(effect['option'])} {EFFECT_WORDS[effect['kind']]} #{effect['number']}" if effect else None,
    )


def long_answer_of(item: CardData, limit: int) -> str | None:
    """A typed answer that is too long for a line of facts, as a quotation."""
    if len(item.answer or "") <= SHORT_ANSWER:
        return None
    return f">{words(item.answer or '', limit)}"


def _answer_of(item: CardData) -> str:
    answer = f"*{words(item.answer or '', SHORT_ANSWER)}*"
    if item.answered_how == AnsweredHow.TYPED and (item.asked_by or item.answer not in item.options):
        answer = (
            "in words" if long_answer_of(item, SHORT_ANSWER) else f"“{words(item.answer or '', MAX_TEXT)}”"
        )
    if item.kind == Kind.QUESTION:
        return f"✅ <@{item.teammate_id}> answered {answer}"
    effect = item.effect
    did = f", which {EFFECT_WORDS[effect['kind']]} #{effect['number']}" if effect else ""
    did = did if effect.get("option") == item.answer else ""
    if item.last_action == ChangeKind.SETTLED:
        return f"✅ Settled as {answer}{did}. I asked twice, and the stakes were low"
    return f"✅ Answered {answer}{did}"
