"""What a round's digest holds. It reads only what members chose to share, and never their items."""

from dataclasses import dataclass
from datetime import date
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, select

from cells.hyperactive.channels import letters
from cells.hyperactive.channels.blockers import only_says_none, says_none
from storage.database import insert_if_absent
from storage.people import find_people
from storage.tables.channels import DigestPage, Response, Round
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

    @property
    def is_blocked(self) -> bool:
        return bool(self.blocked_by) or not says_none(self.blocker)

    @property
    def remark(self) -> str:
        """What they wrote about blockers, if it is none and yet worth showing."""
        says_more = any((*self.answers, *self.finished, *self.working_on))
        return "" if self.is_blocked or (says_more and only_says_none(self.blocker)) else self.blocker

    @classmethod
    def of(cls, row: Response) -> "Shared":
        return cls(
            tuple(row.answers), tuple(row.finished), tuple(row.working_on), row.blocker, row.blocked_by
        )


@dataclass(frozen=True, slots=True)
class ChannelDigest:
    round_id: int
    day: date
    questions: tuple[str, ...]
    is_open: bool
    answers: list[tuple[Member, Shared]]
    """In the order in which they came."""
    away: list[Member]


def read_digest(session: Session, round_: Round) -> ChannelDigest:
    query = select(Response).filter_by(round_id=round_.id)
    query = query.where(col(Response.answered_at).is_not(None) | col(Response.is_away))
    responses = session.exec(query.order_by(col(Response.answered_at), col(Response.owner_id))).all()
    people = find_people(session, [(each.team_id, each.owner_id) for each in responses])
    names = {person.user_id: person.name for person in people.values()}
    listed = [(Member(each.owner_id, names.get(each.owner_id, "")), each) for each in responses]
    return ChannelDigest(
        round_.id,
        round_.due_at.astimezone(ZoneInfo(round_.tz)).date(),
        tuple(round_.questions),
        round_.next_at is not None,
        [(member, Shared.of(each)) for member, each in listed if each.answered_at],
        [member for member, each in listed if not each.answered_at],
    )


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
