"""What a search can look through: a channel's log, or one person's own decisions."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from sqlalchemy import func
from sqlmodel import Session, col, select

from cells.hyperactive.decisions.index import Indexed
from cells.hyperactive.vocabulary import Kind, Status
from storage.tables.decisions import DecisionLog, SharedDecision
from storage.tables.hyperactive import Change, Item

IDS_AT_ONCE = 500


@dataclass(frozen=True, slots=True)
class ChannelScope:
    team_id: str
    channel: str

    def revisions(self, session: Session) -> dict[int, int]:
        query = select(SharedDecision.id, SharedDecision.revision)
        return dict(session.exec(query.filter_by(team_id=self.team_id, channel=self.channel)).all())

    def read(self, session: Session, ids: Collection[int]) -> Iterator[Indexed]:
        for each in session.exec(select(SharedDecision).where(col(SharedDecision.id).in_(ids))):
            earlier = (old["choice"] for old in each.earlier)
            yield Indexed.of(each.id, each.revision, each.choice, each.why, each.dissent, *earlier)


@dataclass(frozen=True, slots=True)
class OwnScope:
    team_id: str
    owner_id: str

    def revisions(self, session: Session) -> dict[int, int]:
        query = select(Item.id, Item.revision).where(Item.status != Status.WITHDRAWN)
        theirs = query.filter_by(team_id=self.team_id, owner_id=self.owner_id, kind=Kind.DECISION)
        return dict(session.exec(theirs).all())

    def read(self, session: Session, ids: Collection[int]) -> Iterator[Indexed]:
        for item in session.exec(select(Item).where(col(Item.id).in_(ids))):
            yield Indexed.of(item.id, item.revision, item.text, item.why, *item.earlier_choices)

    def version(self, session: Session) -> int:
        latest = select(func.max(Change.id)).filter_by(team_id=self.team_id, owner_id=self.owner_id)
        return session.exec(latest).one() or 0


Scope: TypeAlias = ChannelScope | OwnScope
Versions: TypeAlias = dict[Scope, int]
"""A scope's version is a number that changes whenever its decisions do."""


def any_log(session: Session, team_id: str) -> bool:
    return session.exec(select(DecisionLog.channel).filter_by(team_id=team_id).limit(1)).first() is not None


def log_versions(session: Session, team_id: str, channels: Collection[str] | None = None) -> Versions:
    """Of those channels that have a log or, with None, of all the team's."""
    query = select(DecisionLog.channel, DecisionLog.revision).filter_by(team_id=team_id)
    if channels is not None:
        query = query.where(col(DecisionLog.channel).in_(channels))
    return {ChannelScope(team_id, channel): revision for channel, revision in session.exec(query)}


def differences(session: Session, scope: Scope, known: Mapping[int, int]) -> tuple[set[int], list[Indexed]]:
    """The ids of the decisions that have gone, and those that are new or changed, the oldest first."""
    present = scope.revisions(session)
    ids = sorted(each for each, revision in present.items() if known.get(each) != revision)
    batches = (ids[at : at + IDS_AT_ONCE] for at in range(0, len(ids), IDS_AT_ONCE))
    return known.keys() - present.keys(), [each for batch in batches for each in scope.read(session, batch)]
