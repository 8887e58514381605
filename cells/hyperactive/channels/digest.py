"""What a round's digest holds. It reads only what members chose to share, and never their items."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, select

from cells.hyperactive.channels import letters
from cells.hyperactive.channels.blockers import only_says_none, says_none
from storage.database import insert_if_absent
from storage.people import find_people
from storage.tables.channels import DigestPage, OpenBlocker, Response, Round
from storage.tables.outbox import Priority


@dataclass(frozen=True, slots=True)
class Member:
    user_id: str
    name: str


@dataclass(frozen=True, slots=True)
class Shared:
    """One member's answer."""

    answers: tuple[str, ...] = ()
    """One for each of the round's questions, empty if it was passed over."""
    finished: tuple[str, ...] = ()
    working_on: tuple[str, ...] = ()
    blocker: str = ""
    blocked_by: str | None = None
    is_unblocked: bool = False
    """They have since cleared the blocker."""

    @property
    def is_blocked(self) -> bool:
        return not self.is_unblocked and (bool(self.blocked_by) or not says_none(self.blocker))

    @property
    def remark(self) -> str:
        """What they wrote about blockers, if it is none and yet worth showing."""
        if self.is_unblocked:
            return f"Cleared: {self.blocker}"
        says_more = any((*self.answers, *self.finished, *self.working_on))
        return "" if self.is_blocked or (says_more and only_says_none(self.blocker)) else self.blocker

    @classmethod
    def of(cls, row: Response) -> "Shared":
        ticked = tuple(row.finished), tuple(row.working_on)
        return cls(tuple(row.answers), *ticked, row.blocker, row.blocked_by, row.is_unblocked)


@dataclass(frozen=True, slots=True)
class Blocker:
    member: Member
    text: str
    blocked_by: str | None
    since: date


@dataclass(frozen=True, slots=True)
class ChannelDigest:
    round_id: int
    day: date
    questions: tuple[str, ...]
    is_open: bool
    answers: list[tuple[Member, Shared]]
    """In the order in which they came."""
    away: list[Member]
    blockers: list[Blocker]


def named(session: Session, team_id: str, user_ids: Collection[str]) -> dict[str, Member]:
    people = find_people(session, [(team_id, each) for each in user_ids])
    names = {person.user_id: person.name for person in people.values()}
    return {each: Member(each, names.get(each, "")) for each in user_ids}


def blockers_among(session: Session, rows: Sequence[OpenBlocker]) -> list[Blocker]:
    members = named(session, rows[0].team_id, [each.owner_id for each in rows]) if rows else {}
    return [
        Blocker(members[each.owner_id], each.text, each.blocked_by, date.fromisoformat(each.since))
        for each in rows
    ]


def read_digest(session: Session, round_: Round) -> ChannelDigest:
    """While it is open, it also carries the open blockers of those who have yet to answer."""
    query = select(Response).filter_by(round_id=round_.id)
    query = query.where(col(Response.answered_at).is_not(None) | col(Response.is_away))
    responses = session.exec(query.order_by(col(Response.answered_at), col(Response.owner_id))).all()
    members = named(session, round_.team_id, [each.owner_id for each in responses])
    answers = [(members[each.owner_id], Shared.of(each)) for each in responses if each.answered_at]
    day, is_open = round_.due_at.astimezone(ZoneInfo(round_.tz)).date(), round_.next_at is not None
    rows = (
        select(OpenBlocker)
        .filter_by(schedule_id=round_.schedule_id)
        .where(OpenBlocker.since < day.isoformat())
    )
    older = blockers_among(session, session.exec(rows.order_by(col(OpenBlocker.id))).all())
    since, answered = (
        {(each.member, each.text): each.since for each in older},
        {member for member, _ in answers},
    )
    blockers = [
        Blocker(member, shared.blocker, shared.blocked_by, since.get((member, shared.blocker), day))
        for member, shared in answers
        if shared.is_blocked
    ]
    blockers += [each for each in older if is_open and each.member not in answered]
    away = [members[each.owner_id] for each in responses if not each.answered_at]
    return ChannelDigest(round_.id, day, tuple(round_.questions), is_open, answers, away, blockers)


def post_or_redraw_digest(session: Session, round_: Round) -> None:
    if not post_page(session, round_, 0):
        redraw_digest(session, round_)


def redraw_digest(session: Session, round_: Round, priority: Priority = Priority.TIMED) -> bool:
    """Whether there is a digest. One that is still on its way is drawn again when it arrives."""
    first = session.get(DigestPage, (round_.id, 0), with_for_update=True, populate_existing=True)
    if first:
        redraw_page(session, round_, first, priority)
    return first is not None


def post_page(session: Session, round_: Round, number: int, thread_ts: str | None = None) -> bool:
    """False if that page has been owed before."""
    if is_new := insert_if_absent(session, DigestPage(round_id=round_.id, number=number)):
        payload = {"round": round_.id, "page": number}
        letters.owe_channel(
            session, round_.team_id, round_.channel, letters.DIGEST, payload, thread_ts=thread_ts
        )
    return is_new


def redraw_page(
    session: Session, round_: Round, page: DigestPage, priority: Priority = Priority.TIMED
) -> None:
    if page.ts:
        payload = {"round": round_.id, "page": page.number}
        place = round_.team_id, round_.channel
        letters.owe_channel(session, *place, letters.DIGEST, payload, edits_ts=page.ts, priority=priority)
