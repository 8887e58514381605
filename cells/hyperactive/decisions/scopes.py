"""What a search can look through: a channel's log, or one person's own decisions."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, TypeAlias

from sqlalchemy import Select, delete, func, insert
from sqlalchemy import select as select_columns
from sqlalchemy.orm import Mapped
from sqlmodel import Session, col, select

from cells.hyperactive.decisions.index import Indexed
from cells.hyperactive.decisions.vectors import unpacked
from cells.hyperactive.vocabulary import Kind, Status
from cells.kit.embedded.encoder import Floats
from storage.tables.decisions import DecisionLog, DecisionVector, SharedDecision
from storage.tables.hyperactive import Change, Item

IDS_AT_ONCE = 500

_KEPT_STATUSES = [status for status in Status if status != Status.WITHDRAWN]

Read: TypeAlias = tuple[Indexed, Floats | None]
"""A decision, with its stored vector if it has one."""


@dataclass(frozen=True, slots=True)
class ChannelScope:
    team_id: str
    channel: str

    def revisions(self, session: Session) -> dict[int, int]:
        query = select(SharedDecision.id, SharedDecision.revision)
        return dict(session.exec(query.filter_by(team_id=self.team_id, channel=self.channel)).all())

    def read(self, session: Session, ids: Collection[int]) -> Iterator[Read]:
        row = SharedDecision
        columns = map(col, (row.id, row.revision, row.choice, row.why, row.dissent, row.earlier))
        query = _with_vectors(columns, col(row.item_id), col(row.revision), self.channel)
        for *fields, earlier, vector in session.connection().execute(query.where(col(row.id).in_(ids))):
            yield Indexed.of(*fields, *(old["choice"] for old in earlier)), unpacked(vector)

    def lock(self, session: Session, ids: Collection[int]) -> Sequence[tuple[int, int, int, str]]:
        """Each one's id, revision, item and owner."""
        row = SharedDecision
        query = select(row.id, row.revision, row.item_id, row.owner_id).where(col(row.id).in_(ids))
        return session.exec(query.with_for_update()).all()


@dataclass(frozen=True, slots=True)
class OwnScope:
    team_id: str
    owner_id: str
    channel: ClassVar[str] = ""

    def revisions(self, session: Session) -> dict[int, int]:
        query = select(Item.id, Item.revision).where(col(Item.status).in_(_KEPT_STATUSES))
        theirs = query.filter_by(team_id=self.team_id, owner_id=self.owner_id, kind=Kind.DECISION)
        return dict(session.exec(theirs).all())

    def read(self, session: Session, ids: Collection[int]) -> Iterator[Read]:
        columns = map(col, (Item.id, Item.revision, Item.text, Item.why, Item.earlier_choices))
        query = _with_vectors(columns, col(Item.id), col(Item.revision), self.channel)
        for *fields, earlier, vector in session.connection().execute(query.where(col(Item.id).in_(ids))):
            yield Indexed.of(*fields, *earlier), unpacked(vector)

    def lock(self, session: Session, ids: Collection[int]) -> Sequence[tuple[int, int, int, str]]:
        query = select(Item.id, Item.revision, Item.id, Item.owner_id).where(col(Item.id).in_(ids))
        return session.exec(query.with_for_update()).all()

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


def versions_of_the_prolific(session: Session, team_id: str, least: int) -> Versions:
    """Of the people who have at least that many decisions of their own."""
    owners = select(Item.owner_id).filter_by(team_id=team_id, kind=Kind.DECISION).group_by(Item.owner_id)
    scopes = [OwnScope(team_id, owner) for owner in session.exec(owners.having(func.count() >= least))]
    return {scope: scope.version(session) for scope in scopes}


def differences(session: Session, scope: Scope, known: Mapping[int, int]) -> tuple[set[int], list[Read]]:
    """The ids of the decisions that have gone, and those that are new or changed, the oldest first."""
    present = scope.revisions(session)
    ids = sorted(each for each, revision in present.items() if known.get(each) != revision)
    batches = (ids[at : at + IDS_AT_ONCE] for at in range(0, len(ids), IDS_AT_ONCE))
    return known.keys() - present.keys(), [each for batch in batches for each in scope.read(session, batch)]


def store_vectors(session: Session, scope: Scope, vectors: Mapping[tuple[int, int], str]) -> None:
    """By id and revision. One whose decision has since changed or gone is left out."""
    same = {"team_id": scope.team_id, "channel": scope.channel}
    rows = [
        same | {"item_id": item_id, "owner_id": owner_id, "revision": revision, "vector": vector}
        for decision_id, revision, item_id, owner_id in scope.lock(session, [each for each, _ in vectors])
        if (vector := vectors.get((decision_id, revision)))
    ]
    if rows:
        older = col(DecisionVector.item_id).in_([row["item_id"] for row in rows])
        session.connection().execute(delete(DecisionVector).where(older).filter_by(channel=scope.channel))
        session.connection().execute(insert(DecisionVector), rows)


def _with_vectors(
    columns: Iterable[Mapped[Any]], item_id: Mapped[int], revision: Mapped[int], channel: str
) -> Select[*tuple[Any, ...]]:
    stored = DecisionVector
    is_its = (item_id == stored.item_id) & (revision == stored.revision) & (col(stored.channel) == channel)
    return select_columns(*columns, select(stored.vector).where(is_its).scalar_subquery())
