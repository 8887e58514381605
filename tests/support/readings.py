"""A message's reading in one line, against a list of eleven items, of which the last was just shown."""

from datetime import datetime, time, timedelta

from bot.cli.probe_intent import INTENTS
from cells.actions.declaration import ActionCall
from cells.actions.language.acting import read_message
from cells.actions.language.intents.finding import query_in
from cells.actions.language.plans import Do, Propose, Said
from cells.hyperactive.when import Period
from tests.support.reader import ZONE

TITLES = {
    1: "Send Dana the Q3 budget",
    2: "Call the recruiter",
    3: "Review the auth RFC",
    4: "Submit expenses",
    5: "Dentist",
    6: "Book flights to Denver",
    7: "Finish the board deck",
    8: "Write perf reviews",
    9: "Renew the SSL certificate",
    10: "Send Marco the launch slides",
    11: "Plan the offsite agenda",
}


def file_titles(writer):
    for title in TITLES.values():
        writer.promise(title, "today 5pm")


async def summary(writer, text):
    """The probe's intent, and then the items, titles and times. It changes nothing."""
    reading = await read_message(writer.core, writer.actor, Said(text))
    wish = reading.wishes[0]
    intent = INTENTS.get(wish.action, "chat") if reading.is_understood else "chat"
    calls = [call for part in reading.plan for call in _calls(part)]
    given = [dict(call.given) for call in calls]
    match intent:
        case "file":
            parts = ["; ".join(map(_filed, given))]
        case "list":
            query = query_in(wish, "decisions") if wish.action == "decisions" else query_in(wish)
            days = query.days and f"{query.days.first.day}-{query.days.last.day}"
            parts = [query.subject, days, wish.words("person").capitalize(), wish.words("item")]
        case "done" | "drop" | "move" if given:
            when, by = given[0].get("when"), given[0].get("by")
            numbers = writer.do(lambda ctx: [ctx.item(each["item"].id).number for each in given])
            named = numbers if wish.has("item") else ["that"]
            parts = [*(["everything"] if wish.has("all") else named), when and f"@{clock(when.at)}"]
            parts.append(by and f"{by.days:+}d")
        case "away" if wish.action in ("resume", "cancel_away"):
            parts = ["back"]
        case "away" if calls:
            parts = _away(calls[0], wish.reader.now)
        case "settings" if given:
            parts = given[0].values()
        case _:
            parts = []
    return " ".join(map(str, [intent, *filter(None, parts)]))


def clock(instant):
    return f"{instant.astimezone(ZONE):%a %d %H:%M}" if instant else "?"


def _calls(part):
    match part:
        case ActionCall():
            return [part]
        case Do(calls) | Propose((calls,)):
            return calls
    return []


def _filed(given):
    when = given.get("due") or given.get("follow_up") or given.get("revisit")
    return (given.get("text") or given.get("title") or "") + (f" @{clock(when.at)}" if when else "")


def _away(call, now):
    days = getattr(call.given, "days", None) or (now, call.given.until and call.given.until.at)
    if isinstance(days, Period):
        days = [datetime.combine(day, time(), ZONE) for day in (days.first, days.last + timedelta(1))]
    return [clock(max(days[0], now)), "-", clock(days[1])]
