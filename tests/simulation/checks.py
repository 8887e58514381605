"""What must hold of any record. Each check yields a line for every breach, using only plain arithmetic."""

import re
from collections import Counter, defaultdict
from datetime import timedelta
from itertools import pairwise

FIRST_TELLINGS = ("due", "check_in", "revisit", "ask", "ask_to_stop")
LONGEST_WAIT = timedelta(days=7)
MINUTE = timedelta(minutes=1)


def _within(hours, local):
    start, end = hours
    return start <= local.hour < end if start < end else local.hour >= start or local.hour < end


def _is_off(person, instant):
    return _within(person.quiet, person.local(instant)) or any(a <= instant < b for a, b in person.away)


def _is_work_day(person, local):
    shift_began_yesterday = person.work[0] > person.work[1] > local.hour
    return (local.weekday() - shift_began_yesterday) % 7 in person.days


def _unasked(record):
    return [dm for dm in record.dms if not dm.asked_for]


def _mentions(record):
    by_item = defaultdict(list)
    for dm in record.dms:
        for mention in dm.mentions:
            by_item[mention.item].append((dm, mention))
    return by_item


def _is_a_last_call(record, dm, mention):
    """The reminder of a promise for a day, before that day ends: work hours and caps give way to it."""
    filed = record.filed.get(mention.item)
    is_reminder = filed and filed.kind == "promise" and mention.rule in ("due", "heads_up")
    return is_reminder and dm.to.local(dm.at).date() <= dm.to.local(mention.occurrence).date()


def _own_timing(record, dm):
    """The mentions that had to wait for work hours and caps."""
    own = [mention for mention in dm.mentions if _is_bots_timing(record, mention)]
    return [mention for mention in own if not _is_a_last_call(record, dm, mention)]


def _is_bots_timing(record, mention):
    filed = record.filed.get(mention.item)
    if mention.rule in ("reply", "accepted", "suggested", "snooze_over"):
        return False
    return filed is None or not filed.named_time or mention.rule == "overdue"


def _came_just_before_going_away(record, dm):
    """After a restart, what was held up happens in one instant: the DM, and then going away."""
    return any(dm.at == a for a, _ in dm.to.away) and any(dm.at == up for _, up in record.downtimes)


def nothing_in_quiet_hours(record):
    for dm in _unasked(record):
        if _is_off(dm.to, dm.at) and not _came_just_before_going_away(record, dm):
            yield f"{dm.to.name} was disturbed at {dm.to.local(dm.at)}"


def the_bots_own_timing_keeps_to_work_hours(record):
    for dm in _unasked(record):
        own, local = _own_timing(record, dm), dm.to.local(dm.at)
        named_days = [each for each in dm.mentions if _is_bots_timing(record, each)]
        named_days = [each for each in named_days if each.occurrence and each.rule in FIRST_TELLINGS]
        is_named_day = any(dm.at - each.occurrence < timedelta(days=2) for each in named_days)
        # A snooze until "tomorrow" names a day too, and takes along the days that were missed.
        is_named_day |= own == named_days and any(each.rule == "snooze_over" for each in dm.mentions)
        if own and not (_within(dm.to.work, local) and (_is_work_day(dm.to, local) or is_named_day)):
            yield f"{dm.to.name} got {own[0].rule} at {local:%a %c}"


def the_caps_hold(record):
    shared = defaultdict(list)
    for dm in _unasked(record):
        if _own_timing(record, dm):
            shared[dm.to.name, dm.to.local(dm.at).date()].append(dm.at)
    for day, times in shared.items():
        if len(times) > 3 or any(later - earlier < 5 * MINUTE for earlier, later in pairwise(times)):
            yield f"{day} had DMs at {times}"
    yield from (f"a DM at {dm.at} is too long" for dm in record.dms if len(dm.mentions) > 5)


def waits(record):
    """(item, filed, how long after its time it first came up, or None) for items left alone until then."""
    mentions = _mentions(record)
    for item, filed in record.filed.items():
        if filed.due is None:
            continue
        told = next((dm.at for dm, mention in mentions[item] if mention.rule != "heads_up"), None)
        if not any(touch <= (told or record.end) for touch in filed.touched):
            yield item, filed, told and told - filed.due


def nothing_is_lost_or_starved(record):
    for item, filed, wait in waits(record):
        waited = record.end - filed.due if wait is None else wait
        spans = filed.owner.away + record.downtimes
        excused = sum((b - a for a, b in spans if b > filed.due and a < filed.due + waited), timedelta())
        if waited > LONGEST_WAIT + excused:
            yield f"{filed.kind} {item}, due {filed.due}, waited {waited}"
        leeway = timedelta(hours=0 if filed.named_time else 9)  # A day begins nine hours before its 09:00.
        if wait is not None and wait < -leeway:
            yield f"{filed.kind} {item} came {-wait} early"


def a_named_time_is_kept(record):
    crowded = {(dm.to.name, dm.at) for dm in record.dms if dm.more}
    for item, filed, wait in waits(record):
        is_down = any(a <= filed.due <= b for a, b in record.downtimes)
        is_excused = is_down or _is_off(filed.owner, filed.due) or (filed.owner.name, filed.due) in crowded
        if filed.named_time and filed.due < record.end and not is_excused and wait != timedelta():
            yield f"{filed.kind} {item}, due {filed.due}, came {wait} late"


def _standing_assurances(record):
    """Those whose time came with the bot running, and with nothing changed by their owner since."""
    for each in record.assurances:
        filed = record.filed[each.item]
        went_away = [(a, b) for a, b in filed.owner.away if a >= each.said_at]
        is_prevented = any(a <= each.at <= b for a, b in went_away + record.downtimes)
        if each.at < record.end and not is_prevented and not any(at <= each.at for at in filed.touched):
            yield each


def _came_early(record, assurance, mentions):
    """They asked for it, or the third capped DM, the day's last, took along what was due later that day."""
    if any(dm.asked_for and dm.at < assurance.at for dm, _ in mentions):
        return True
    filed = record.filed[assurance.item]
    day = filed.owner.local(assurance.at).date()
    same_day = [dm for dm in record.dms if dm.to is filed.owner and dm.to.local(dm.at).date() == day]
    capped = [dm for dm in same_day if any(_is_bots_timing(record, each) for each in dm.mentions)]
    return not filed.named_time and any(
        dm.at < assurance.at and (dm.more or any(dm is told for told, _ in mentions)) for dm in capped[2:]
    )


def a_confirmed_reminder_comes_when_it_was_said_to(record):
    """The DM at that time names the item or, being full, counts it behind Show more."""
    mentions, unnamed, room = _mentions(record), defaultdict(list), Counter()
    named_as_overdue = {(item, dm.at) for dm in record.dms for item in dm.named_as_overdue}
    for dm in record.dms:
        room[dm.to.name, dm.at] += dm.more
    for each in _standing_assurances(record):
        is_named = any(dm.at == each.at for dm, _ in mentions[each.item])
        is_named |= (each.item, each.at) in named_as_overdue
        if not (is_named or _came_early(record, each, mentions[each.item])):
            unnamed[record.filed[each.item].owner.name, each.at].append(each.item)
    for (name, at), items in unnamed.items():
        if len(items) > room[name, at]:
            yield f"{name} was to be reminded of {items} at {at}, and Show more held {room[name, at]}"


def nothing_is_doubled(record):
    for item, mentions in _mentions(record).items():
        filed = record.filed.get(item)
        tellings = Counter(each.occurrence for _, each in mentions if each.rule in FIRST_TELLINGS)
        if filed and max(tellings.values(), default=0) > 1:
            yield f"{filed.kind} {item} was told twice: {tellings.most_common(1)}"


def repeats_keep_their_wall_clock(record):
    for item, mentions in _mentions(record).items():
        filed = record.filed.get(item)
        for dm, mention in mentions if filed and filed.repeats_at else ():
            local = mention.occurrence.astimezone(dm.to.local(dm.at).tzinfo)
            if (local.hour, local.minute) != filed.repeats_at:
                yield f"repeat {item} at {filed.repeats_at} came for {local}"


def only_harmless_cards_are_settled(record):
    mentions = _mentions(record)
    for item, times in Counter(record.settled).items():
        rules = [mention.rule for _, mention in mentions[item]]
        asked = rules.index("settled") if "settled" in rules else len(rules)
        if not record.filed[item].may_settle or times > 1 or asked < 2:
            yield f"card {item} was settled {times} times, after {rules}"


def every_item_names_its_goal(record):
    for item, mentions in _mentions(record).items():
        filed = record.filed.get(item)
        for dm, mention in mentions if filed else ():
            if filed.goal not in mention.shown:
                yield f"item {item} at {dm.at} does not name {filed.goal}"


def both_sides_agree(record):
    yield from (f"one sees {asker}, the other {asked}" for asker, asked in record.sides if asker != asked)


def lateness_is_told_once(record):
    for item, mentions in _mentions(record).items():
        late = [(dm, mention.occurrence) for dm, mention in mentions if mention.rule == "late"]
        if len({due for _, due in late}) < len(late):
            yield f"request {item} was called late at {[dm.at for dm, _ in late]}"


def no_private_word_reaches_another_person(record):
    """A goal's title, and whatever is marked `private-NAME`: notes and links."""
    owners = {filed.goal: filed.owner.name for filed in record.filed.values() if filed.kind == "goal"}
    in_dms = [(dm.to, mention.shown) for dm in record.dms for mention in dm.mentions]
    for person, text in in_dms + record.seen:
        goals = {owners.get(title) for title in re.findall(r"Goal \d+\.", text)}
        if others := (goals | set(re.findall(r"private-(\w+)", text))) - {person.name}:
            yield f"{person.name} saw words of {others}: {text[:200]}"


def dms_by_quarter(record, person):
    quarter = (record.end - record.start) / 4
    counts = Counter(min(3, (dm.at - record.start) // quarter) for dm in record.dms if dm.to is person)
    return [counts[index] for index in range(4)]


def the_silent_hear_less_and_less(record):
    for person in record.residents:
        first, *later = dms_by_quarter(record, person)
        if not person.responds and not (first > later[0] >= later[2] and later[2] <= first / 2):
            yield f"{person.name}, who ignores the bot, got {[first, *later]} DMs"


def no_private_word_reaches_a_channel(record):
    yield from (f"{channel} saw {words}" for channel, words in record.logs.seen if words)


def each_log_and_its_posts_agree_with_the_owners(record):
    for shared, shown in record.logs.endings:
        if shared != shown:
            yield f"shared and shown differ in {shared ^ shown}"


CHECKS = (
    nothing_in_quiet_hours,
    the_bots_own_timing_keeps_to_work_hours,
    the_caps_hold,
    nothing_is_lost_or_starved,
    a_named_time_is_kept,
    a_confirmed_reminder_comes_when_it_was_said_to,
    nothing_is_doubled,
    repeats_keep_their_wall_clock,
    only_harmless_cards_are_settled,
    every_item_names_its_goal,
    the_silent_hear_less_and_less,
    no_private_word_reaches_a_channel,
    each_log_and_its_posts_agree_with_the_owners,
    both_sides_agree,
    lateness_is_told_once,
    no_private_word_reaches_another_person,
)
