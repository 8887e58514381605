"""Seats that a model proposes, and how many calls a panel of them takes."""

import re
from dataclasses import replace

from cells.storm.panels.request import MAX_SEAT_NAME, Seat
from cells.storm.replies import (
    Json,
    Unreadable,
    as_objects,
    as_text,
    as_texts,
    find_object,
    list_schema,
    object_schema,
    text_schema,
)
from storage.tables.storm import PanelData

FEWEST, MOST = 3, 5
LONGEST_BRIEF = 500
MOST_QUESTIONS = 3
CALLS_WITHOUT_ASKING = 16

DOUBT = "Doubt the obvious answer, and make the strongest case against it."
SCEPTIC = Seat("Sceptic", DOUBT)
STANDING_SEATS = (
    Seat("Practitioner", "What it would take to do this, and what it would cost."),
    Seat("Those affected", "What it would mean for the people who must live with it."),
)
SOUNDS_SCEPTICAL = re.compile(r"s[ck]eptic|devil.s advocate|contrarian", re.IGNORECASE)


def seats_schema() -> Json:
    seat = object_schema(name=text_schema(), brief=text_schema(), sceptical={"type": "boolean"})
    return object_schema(seats=list_schema(seat) | {"minItems": FEWEST, "maxItems": MOST})


def read_seats(reply: str) -> list[Seat]:
    """Three to five seats, one of them sceptical. What the model left short comes from the standing seats."""
    proposed: dict[str, Seat] = {}
    flagged = []
    for item in as_objects(find_object(reply, ["seats"])["seats"], "name"):
        named = Seat.parse(as_text(item.get("name")))
        brief = as_text(item.get("brief")) or named.brief
        seat = Seat(named.name[:MAX_SEAT_NAME].strip(), brief[:LONGEST_BRIEF])
        if seat.name.isdecimal():  # Small models number their seats, and then repeat the briefs.
            same = (other for other in proposed.values() if other.brief == seat.brief)
            seat = next(same, replace(seat, name=f"Seat {seat.name}"))
        if seat.name and proposed.setdefault(seat.name.casefold(), seat) is seat:
            flagged += [seat] if True in (item.get("sceptical"), item.get("skeptical")) else []
    if not proposed:
        raise Unreadable("names no seat")
    sceptic = next((seat for seat in proposed.values() if SOUNDS_SCEPTICAL.search(seat.line)), None)
    if sceptic is None:
        sceptic = replace(flagged[-1], brief=f"{flagged[-1].brief} {DOUBT}".strip()) if flagged else SCEPTIC
    proposed.pop(sceptic.name.casefold(), None)
    for seat in STANDING_SEATS:
        if len(proposed) < FEWEST - 1 and seat.name.casefold() != sceptic.name.casefold():
            proposed.setdefault(seat.name.casefold(), seat)
    return [*list(proposed.values())[: MOST - 1], sceptic]


def questions_schema() -> Json:
    return object_schema(questions=list_schema(text_schema()) | {"maxItems": MOST_QUESTIONS})


def read_questions(reply: str) -> list[str]:
    questions = as_texts(find_object(reply, ["questions"])["questions"])
    return [question[:LONGEST_BRIEF] for question in questions[:MOST_QUESTIONS]]


def seats_of(panel: PanelData) -> list[Seat]:
    return [Seat(seat["name"], seat["brief"], tuple(seat["questions"])) for seat in panel.seats]


def calls_ahead(panel: PanelData) -> int:
    """The most calls that the method still takes, when no report has been written yet."""
    seats = len(panel.seats) or MOST
    discovery = 0 if panel.seats else 1
    questions_rebuttals_and_two_more_readings = 2 * seats + 2 if panel.deep else 0
    rankings = len(set(panel.lineup)) if panel.rank else 0
    return discovery + seats * len(panel.lineup) + rankings + 1 + questions_rebuttals_and_two_more_readings


def size_of(panel: PanelData) -> str:
    """For the asker to say yes to."""
    seats = f"{len(panel.seats) or f'{FEWEST} to {MOST}'} seat{'s' * (len(panel.seats) != 1)}"
    models = f"{len(panel.lineup)} model{'s' * (len(panel.lineup) > 1)}"
    bound = "" if panel.seats and not panel.deep else "up to "
    rankings = " their rankings," if panel.rank else ""
    return f"{bound}{calls_ahead(panel)} model calls: {seats} on {models},{rankings} and the judge"
