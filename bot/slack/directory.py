"""People's zones, DMs and Do Not Disturb: cached in the database, and kept fresh by events."""

import asyncio
import logging
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from operator import itemgetter
from typing import TypeAlias
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from sqlalchemy import false, update
from sqlmodel import Session, col, select

from bot.background import Background
from bot.polling import real_time_ago
from bot.slack.api import UNKNOWN_METHOD, Slack, SlackError
from bot.slack.content import SLACK_ITSELF, SlackObject, writer_of
from bot.slack.roster import SlackRoster
from bot.slack.user_tokens import NO_SUCH_USER, UserTokenPosts
from cells.hyperactive.language.away_status import says_away
from cells.hyperactive.timing.hours import NEVER
from cells.kit.actor import Actor
from cells.kit.clock import Clock, system_clock
from cells.kit.errors import Refusal
from storage.database import Database
from storage.people import PersonKey, among_people, find_people, find_person, lock_person
from storage.tables.people import Person

log = logging.getLogger(__name__)

OnChange: TypeAlias = Callable[[Session, Person], None]

# Events are missed during downtime, so what they keep fresh also expires.
PROFILE_LIFE = timedelta(hours=12)
HAS_EXPIRED_PROFILE = col(Person.profile_checked_at) < real_time_ago(PROFILE_LIFE)
DND_LIFE = timedelta(minutes=10)
DND_BATCH = 50
FEWEST_TO_LIST = 10
PROFILES_A_PAGE = 1000
PROFILES_A_WRITE = 50
LOOKUPS_A_PAGE = 5
"""Slack allows five calls of `users.info` for each of `users.list`."""
ASK_ONE_BY_ONE = (*NO_SUCH_USER, "no_users_provided", UNKNOWN_METHOD)
NOT_IN_PILOT = "Cellbot is on trial here with a few people, and you aren't among them. An admin can add you."


class Directory:
    def __init__(
        self,
        database: Database,
        slack: Slack,
        clock: Clock,
        background: Background,
        pilot: Collection[str] = (),
    ) -> None:
        self._pilot = frozenset(pilot)
        self._database = database
        self._slack = slack
        self._clock = clock
        self._background = background
        self._watchers: list[OnChange] = []
        self.roster = SlackRoster(slack)
        self.user_token_posts = UserTokenPosts(slack)

    def on_change(self, watcher: OnChange) -> None:
        """Calls `watcher`, in the same transaction, when a zone, DND, status or reachability changes."""
        self._watchers.append(watcher)

    def changed(self, session: Session, person: Person) -> None:
        for watcher in self._watchers:
            watcher(session, person)

    def admits(self, user_id: str) -> bool:
        return not self._pilot or user_id in self._pilot

    def adopt_pilot(self, session: Session) -> None:
        """At a start: stops the messages of those who have left the list, and resumes those of who joined."""
        outside = col(Person.user_id).not_in(self._pilot) if self._pilot else false()
        outdated = select(Person.team_id, Person.user_id).where(Person.outside_pilot != outside)
        for team_id, user_id in session.exec(outdated.order_by(Person.team_id, Person.user_id)).all():
            person = lock_person(session, team_id, user_id)
            person.outside_pilot = not self.admits(user_id)
            self.changed(session, person)

    async def actor(self, user_id: str) -> Actor:
        """The person behind a request, whose row is then in the database."""
        if not self.admits(user_id):
            raise Refusal(NOT_IN_PILOT)
        person = await self.person(user_id)
        if not person.reachable:
            await self._database.write(self._heard_from, user_id)
        return Actor(person.team_id, user_id, person.is_outsider)

    async def person(self, user_id: str) -> Person:
        """Anyone in the workspace, such as a teammate who was mentioned."""
        person = await self._database.read(self._find, user_id)
        if person and person.profile_checked_at:
            return person
        try:
            person = await self.fetch_profile(user_id)
        except SlackError as error:
            if error.code in NO_SUCH_USER:
                raise Refusal("Slack doesn't know that person.") from error
            raise
        if not person.is_bot and person.reachable:
            # Opened now, since 50 a minute is too slow for a morning on which everyone is due.
            self._background.spawn(self._open_dm_if_idle(user_id), interruptible=True)
        return person

    async def learn_all(self, user_ids: Collection[str]) -> None:
        """Stores the profiles of those who are new to the bot, except any whom Slack hides."""
        unknown = set(user_ids) - await self._database.read(self._known)
        cursor, pages = None, 0
        # In a huge workspace, the list would take longer than asking for each person.
        while len(unknown) >= max(FEWEST_TO_LIST, pages * LOOKUPS_A_PAGE):
            try:
                page = await self._slack.client.users_list(
                    cursor=cursor, limit=PROFILES_A_PAGE, include_locale=True
                )
            except SlackError as error:
                log.warning("Could not list the workspace's people", extra={"error": error.code})
                break
            found = sorted((user for user in page["members"] if user["id"] in unknown), key=itemgetter("id"))
            for start in range(0, len(found), PROFILES_A_WRITE):
                await self._database.write(self._store_profiles, found[start : start + PROFILES_A_WRITE])
            unknown -= {user["id"] for user in found}
            pages += 1
            if not (cursor := (page.get("response_metadata") or {}).get("next_cursor")):
                break
        for user_id in sorted(unknown):
            with suppress(Refusal):
                await self.person(user_id)

    async def author(self, message: SlackObject) -> str:
        """What to call a message's writer."""
        if message.get("user") == self._slack.identity.user_id:
            return "Cellbot"
        if not writer_of(message):
            return "An app"
        try:
            return (await self.person(message["user"])).name or "Someone"
        except Refusal:  # Slack may hide a person from another organisation.
            return "Someone"

    async def open_dm(self, user_id: str) -> str:
        """The id of the person's DM with the bot."""
        person = await self._database.read(self._find, user_id)
        if person and person.dm_channel:
            return person.dm_channel
        return await self.ask_for_dm(user_id)

    async def ask_for_dm(self, user_id: str) -> str:
        channel: str = (await self._slack.hurried.conversations_open(users=user_id))["channel"]["id"]
        await self.keep_dm(user_id, channel)
        return channel

    async def keep_dm(self, user_id: str, channel: str) -> None:
        await self._database.write(self._store_dm, user_id, channel)

    async def refresh_dnd(self, keys: Collection[PersonKey]) -> None:
        """Asks again for those whose Do Not Disturb has expired. If Slack fails, what is cached stands."""
        expired = await self._database.read(self._with_expired_dnd, keys)
        batches = [expired[start : start + DND_BATCH] for start in range(0, len(expired), DND_BATCH)]
        # One at a time, so that a large channel's turn doesn't hold up everybody else's reminders.
        found = [await self._fetch_dnd(batch) for batch in batches]
        if statuses := {user_id: status for batch in found for user_id, status in batch.items()}:
            await self._database.write(self._store_dnd, statuses)

    async def refresh_oldest_profile(self) -> None:
        if user_id := await self._database.read(self._with_expired_profile):
            try:
                await self.fetch_profile(user_id)
            except SlackError as error:
                log.warning("Could not refresh a profile", extra={"user": user_id, "error": error.code})
                await self._database.write(self._put_off_profile, user_id)

    async def on_user_change(self, event: SlackObject) -> None:
        person = await self._database.read(self._find, event["user"]["id"])
        if person and person.profile_checked_at:  # A bare row may be the lock of somebody forgotten.
            await self._database.write(self._store_profile, event["user"])
        await self.roster.note_change(event["user"])

    async def on_dnd_change(self, event: SlackObject) -> None:
        await self._database.write(self._store_dnd, {event["user"]: event["dnd_status"]})

    async def fetch_profile(self, user_id: str) -> Person:
        reply = await self._slack.client.users_info(user=user_id, include_locale=True)
        return await self._database.write(self._store_profile, reply["user"])

    async def _fetch_dnd(self, user_ids: list[str]) -> dict[str, SlackObject]:
        # One person need not wait for `dnd.teamInfo`, which allows only 20 calls a minute.
        if len(user_ids) > 1 or self._slack.pacer.spare_turns("dnd.teamInfo"):
            try:
                return dict((await self._slack.client.dnd_teamInfo(users=user_ids))["users"])
            except SlackError as error:
                if error.code not in ASK_ONE_BY_ONE:
                    log.warning("Could not read Do Not Disturb", extra={"error": error.code})
                    return {}
        statuses = zip(user_ids, await asyncio.gather(*map(self._fetch_one_dnd, user_ids)), strict=True)
        return {user_id: status for user_id, status in statuses if status}

    async def _fetch_one_dnd(self, user_id: str) -> SlackObject | None:
        try:
            reply = await self._slack.hurried.dnd_info(user=user_id)
        except SlackError as error:
            log.warning("Could not read Do Not Disturb", extra={"user": user_id, "error": error.code})
            return None
        return reply.data if isinstance(reply.data, dict) else None

    async def _open_dm_if_idle(self, user_id: str) -> None:
        with suppress(SlackError):  # The sender opens it when it is needed, and deals with a refusal.
            await self.open_dm(user_id)

    def _key(self, user_id: str) -> PersonKey:
        return self._slack.identity.team_id, user_id

    def _find(self, session: Session, user_id: str) -> Person | None:
        return find_person(session, *self._key(user_id))

    def _known(self, session: Session) -> set[str]:
        query = select(Person.user_id).where(col(Person.profile_checked_at).is_not(None))
        return set(session.exec(query.where(Person.team_id == self._slack.identity.team_id)))

    def _store_profiles(self, session: Session, users: Collection[SlackObject]) -> None:
        for user in users:
            self._store_profile(session, user)

    def _heard_from(self, session: Session, user_id: str) -> None:
        person = lock_person(session, *self._key(user_id))
        person.deactivated = person.dm_closed = person.outside_pilot = False
        person.deactivated_at = None
        self.changed(session, person)

    def _store_dm(self, session: Session, user_id: str, channel: str) -> None:
        lock_person(session, *self._key(user_id)).dm_channel = channel

    def _put_off_profile(self, session: Session, user_id: str) -> None:
        lock_person(session, *self._key(user_id)).profile_checked_at = system_clock()

    def _store_profile(self, session: Session, user: SlackObject) -> Person:
        person = lock_person(session, *self._key(user["id"]))
        before = person.tz, person.deactivated, person.reachable, person.status_away_until
        profile = user.get("profile") or {}
        person.name = profile.get("display_name") or user.get("real_name") or user.get("name") or ""
        with suppress(ZoneInfoNotFoundError, ValueError):  # A deactivated person has no zone: keep the last.
            person.tz = ZoneInfo(user.get("tz") or "").key
        person.locale = user.get("locale") or person.locale  # An event may leave it out.
        person.status_away_until = _away_until(person, profile, self._clock())
        person.is_bot = bool(user.get("is_bot")) or user["id"] in SLACK_ITSELF
        person.is_outsider = self._is_outsider(user)
        person.is_admin = bool(user.get("is_admin") or user.get("is_owner")) and not person.is_outsider
        if person.deactivated != bool(user.get("deleted")):
            person.deactivated, person.dm_closed = not person.deactivated, False
        person.deactivated_at = (person.deactivated_at or self._clock()) if person.deactivated else None
        person.outside_pilot = not self.admits(person.user_id)
        person.profile_checked_at = system_clock()
        if before != (person.tz, person.deactivated, person.reachable, person.status_away_until):
            self.changed(session, person)
        return person

    def _is_outsider(self, user: SlackObject) -> bool:
        if user.get("is_restricted") or user.get("is_ultra_restricted") or user.get("is_stranger"):
            return True
        bot = self._slack.identity
        organisation = (user.get("enterprise_user") or {}).get("enterprise_id")
        in_our_organisation = bot.enterprise_id is not None and organisation == bot.enterprise_id
        return user.get("team_id", bot.team_id) != bot.team_id and not in_our_organisation

    def _with_expired_profile(self, session: Session) -> str | None:
        query = select(Person.user_id).where(HAS_EXPIRED_PROFILE).order_by(col(Person.profile_checked_at))
        return session.exec(query.where(Person.team_id == self._slack.identity.team_id).limit(1)).first()

    def _with_expired_dnd(self, session: Session, keys: Collection[PersonKey]) -> list[str]:
        now = self._clock()
        checked_at = col(Person.dnd_checked_at)
        query = select(Person.user_id).where(
            among_people(keys),
            checked_at.is_(None) | (checked_at < now - DND_LIFE) | (col(Person.dnd_end) <= now),
        )
        return list(session.exec(query))

    def _store_dnd(self, session: Session, statuses: Mapping[str, SlackObject]) -> None:
        now = self._clock()
        windows = {user_id: dnd_window(status, now) for user_id, status in statuses.items()}
        these = among_people([self._key(user_id) for user_id in statuses])
        cached = session.exec(select(Person.user_id, Person.dnd_start, Person.dnd_end).where(these))
        changed = [self._key(user_id) for user_id, start, end in cached if (start, end) != windows[user_id]]
        for person in find_people(session, changed, lock=True).values():
            person.dnd_start, person.dnd_end = windows[person.user_id]
            self.changed(session, person)
        session.connection().execute(update(Person).where(these).values(dnd_checked_at=now))


def _away_until(person: Person, profile: SlackObject, now: datetime) -> datetime | None:
    """When the status ends, if it says that they are away. One that was cleared ended now."""
    today = now.astimezone(person.zone).date()
    if says_away(profile.get("status_text") or "", profile.get("status_emoji") or "", today):
        expires = profile.get("status_expiration")
        return datetime.fromtimestamp(min(expires, NEVER.timestamp()), UTC) if expires else NEVER
    return person.status_away_until and min(person.status_away_until, now)


def dnd_window(status: SlackObject, now: datetime) -> tuple[datetime, datetime] | tuple[None, None]:
    """The present or next window. `dnd_enabled` says that a schedule exists, not that it is on now."""
    if status.get("snooze_enabled") and status.get("snooze_endtime", 0) > now.timestamp():
        return now, datetime.fromtimestamp(status["snooze_endtime"], UTC)
    if status.get("dnd_enabled") and status.get("next_dnd_end_ts", 0) > now.timestamp():
        start, end = status.get("next_dnd_start_ts", 0), status["next_dnd_end_ts"]
        return datetime.fromtimestamp(start, UTC), datetime.fromtimestamp(end, UTC)
    return None, None
