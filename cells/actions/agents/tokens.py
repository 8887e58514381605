"""The actions on a person's tokens. None of them is a tool, and a delegate is refused."""

import hashlib
import re
import secrets
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from sqlalchemy import bindparam, update
from sqlmodel import Session, col, select

from cells.actions.action import Caller, is_delegate, reads, record
from cells.actions.core import Core
from cells.actions.declaration import Group, declare
from cells.actions.inputs import Input, Nothing, Time
from cells.hyperactive.cards.agent_cards import withdraw_all
from cells.hyperactive.context import PersonContext
from cells.hyperactive.timing.hours import Hours
from cells.hyperactive.when import When
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from cells.kit.token_text import PREFIX
from storage import audit
from storage.tables.admin import AuditEvent
from storage.tables.agents import FrozenToken, Token
from storage.tables.people import Person

MAX_TOKENS = 20
MAX_NAME = 40
NOTE_USE_EVERY = timedelta(minutes=10)
HOUR = timedelta(hours=1)

_NAME = re.compile(r"[^\W_][\w. -]*")
_WITH_OWNER = select(Token, Person).where(
    Token.secret_hash == bindparam("hash"), Person.team_id == Token.team_id, Person.user_id == Token.owner_id
)


@dataclass(frozen=True, slots=True)
class Agent(Caller):
    """A delegate that holds one of the person's tokens."""

    token: FrozenToken = field(kw_only=True)


class BadExpiry(Refusal):
    pass


class NewToken(Input):
    name: str
    expires: Time[When | None] = None
    only_asks: bool = False
    may_settle: bool = False


@dataclass(frozen=True, slots=True)
class IssuedToken:
    token: FrozenToken
    hours: Hours
    secret: str = field(repr=False)


@declare("token", Group.ACCOUNT, person_only="A model or an agent could widen its own rights.")
async def issue_token(core: Core, actor: Actor, new: NewToken) -> IssuedToken:
    """Make, list or revoke the tokens of your agents and scripts.

    The result is the only place where a new token's secret ever stands.
    """
    _refuse_delegate(actor)
    name, secret = " ".join(new.name.split()), PREFIX + secrets.token_hex(32)
    if len(name) > MAX_NAME or not _NAME.fullmatch(name):
        raise Refusal(
            f"A token's name is up to {MAX_NAME} letters, digits, spaces, dots and dashes: `deploy-ci`."
        )

    def store(ctx: PersonContext) -> IssuedToken:
        held = _tokens_of(ctx.session, actor)
        if any(token.name.casefold() == name.casefold() for token in held):
            raise Refusal(f"You already have a token named “{name}”. Revoke it, or pick another name.")
        if len(held) >= MAX_TOKENS:
            raise Refusal(f"You have {MAX_TOKENS} tokens, which is the limit. Revoke one first.")
        token = Token(
            **ctx.owner,
            name=name,
            secret_hash=_hash_of(secret),
            only_asks=new.only_asks,
            may_settle=new.may_settle,
            created_at=ctx.now,
            expires_at=_end_of(ctx, new.expires) if new.expires else None,
        )
        ctx.session.add(token)
        ctx.session.flush()
        ends = (
            f"until {token.expires_at.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
            if token.expires_at
            else "with no expiry"
        )
        powers = ("only asks" if new.only_asks else "all tools") + ", cards may settle" * new.may_settle
        _audit(ctx, AuditEvent.TOKEN_ISSUED, token, f"{powers}, {ends}")
        return IssuedToken(record(ctx.session, actor, FrozenToken.of(token)), ctx.hours, secret)

    return await core.hyperactive.change(actor, store)


@dataclass(frozen=True, slots=True)
class TokenList:
    tokens: list[FrozenToken]
    hours: Hours
    now: datetime


@reads
def list_tokens(ctx: PersonContext, _: Nothing) -> TokenList:
    held = _tokens_of(ctx.session, Actor(*ctx.key))
    return TokenList([FrozenToken.of(token) for token in held], ctx.hours, ctx.now)


class OneToken(Input):
    """By its name, or by the id that a button carries."""

    name: str = ""
    id: int | None = None


async def revoke_token(core: Core, actor: Actor, given: OneToken) -> FrozenToken:
    _refuse_delegate(actor)
    wanted = " ".join(given.name.split()).casefold()

    def revoke(ctx: PersonContext) -> FrozenToken:
        for token in _tokens_of(ctx.session, actor):
            if token.id == given.id or token.name.casefold() == wanted:
                return record(ctx.session, actor, _revoke(ctx, token))
        if given.id:
            raise Refusal("That token is revoked already.")
        raise Refusal(f"You have no token named “{given.name[:MAX_NAME]}”.")

    return await core.hyperactive.change(actor, revoke)


def revoke_all(ctx: PersonContext) -> None:
    for token in _tokens_of(ctx.session, Actor(*ctx.key)):
        _revoke(ctx, token)


async def authenticate(core: Core, secret: str) -> Agent | None:
    """The one check of a token. None if it is unknown or expired, or its owner may not use the bot."""

    def find(session: Session) -> tuple[Token, Person] | None:
        return session.exec(_WITH_OWNER, params={"hash": _hash_of(secret)}).first()

    found = await core.database.read(find) if secret.startswith(PREFIX) else None
    if found is None:
        return None
    (token, owner), now = found, core.clock()
    if owner.deactivated or owner.outside_pilot or (token.expires_at and token.expires_at <= now):
        return None
    if token.used_at is None or now - token.used_at > NOTE_USE_EVERY:
        used = update(Token).where(col(Token.id) == token.id).values(used_at=now)
        await core.database.write(lambda session: session.exec(used))
    return Agent(owner.team_id, owner.user_id, owner.is_outsider, True, token=FrozenToken.of(token))


def live_token(session: Session, agent: Agent, *, lock: bool = True) -> Token:
    """Holds the token until the transaction ends, so that nothing is filed once it has been revoked."""
    token = session.get(Token, agent.token.id, with_for_update=lock)
    if token is None:
        raise Refusal("This token has been revoked.")
    return token


def count_message(session: Session, agent: Agent, now: datetime, limit: int) -> None:
    """Call it in the transaction that owes the owner a message on an agent's behalf."""
    token = live_token(session, agent)
    if token.counted_since is None or now - token.counted_since >= HOUR:
        token.counted_since, token.messages = now, 0
    if token.messages >= limit:
        minutes = (token.counted_since + HOUR - now) // timedelta(minutes=1) + 1
        raise Refusal(f"This token has reached its limit of {limit} messages an hour. Wait {minutes} min.")
    token.messages += 1


def _revoke(ctx: PersonContext, token: Token) -> FrozenToken:
    revoked = FrozenToken.of(token)
    _audit(
        ctx, AuditEvent.TOKEN_REVOKED, token, "on deactivation" if ctx.person.deactivated else "by its owner"
    )
    withdraw_all(ctx, token.id)
    ctx.session.delete(token)
    return revoked


def _audit(ctx: PersonContext, event: AuditEvent, token: Token, detail: str) -> None:
    audit.note(ctx.session, event, ctx.now, ctx.key, detail, (token.id, token.name))


def _tokens_of(session: Session, actor: Actor) -> list[Token]:
    theirs = select(Token).where(Token.team_id == actor.team_id, Token.owner_id == actor.user_id)
    return list(session.exec(theirs.order_by(col(Token.id))))


def _end_of(ctx: PersonContext, expires: When) -> datetime:
    end = expires.at if expires.has_time else ctx.hours.end_of_day(expires.at)
    if expires.repeat or end <= ctx.now:
        raise BadExpiry("A token's expiry must be one moment in the future, such as `in 30 days`.")
    return end


def _hash_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _refuse_delegate(actor: Actor) -> None:
    if is_delegate(actor):
        raise Refusal("Only the person themselves can manage their tokens.")
