"""The database's side of delivery: claim and draw letters, and record how each attempt ended."""

import logging
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import TypeVar

from sqlalchemy.exc import OperationalError
from sqlmodel import Session

from bot.services import Services
from bot.slack.api import MAY_HAVE_WORKED, NO_CONNECTION, THROTTLED, TOKEN_REFUSED, UNKNOWN_METHOD
from bot.slack.delivery.attempts import Absent, Arrived, Attempt, Failed, Outcome
from bot.slack.letters import BatchLetterKind
from bot.slack.message import BLOCKS_REFUSED, Message
from storage import outbox
from storage.database import LETTER_QUEUED
from storage.people import find_dms, lock_person
from storage.tables.outbox import Letter

log = logging.getLogger(__name__)

T = TypeVar("T")

LONGEST_BACKOFF = timedelta(minutes=5)
TRIES_AT_AN_UNKNOWN_ERROR = 8
NOW = timedelta()

# Faults of the network, of Slack or of our token: they pass or get mended, and the letter is still owed.
PASSING = MAY_HAVE_WORKED | {
    NO_CONNECTION,
    UNKNOWN_METHOD,
    *TOKEN_REFUSED,
    *("missing_scope", "messages_tab_disabled", "team_added_to_org", "org_login_required"),
    *("accesslimited", "team_access_not_granted", "message_limit_exceeded", "external_channel_migrating"),
}
PERSON_IS_GONE = frozenset(
    {"user_disabled", "user_not_found", "user_not_visible", "cannot_dm_bot", "invalid_user_combination"}
)
PLACE_IS_CLOSED = frozenset(
    {"channel_not_found", "not_in_channel", "is_archived", "cannot_reply_to_message", "thread_not_found"}
    | {"restricted_action", "restricted_action_read_only_channel", "restricted_action_thread_only_channel"}
    | {"restricted_action_non_threadable_channel", "restricted_action_thread_locked", "ekm_access_denied"}
)
MESSAGE_IS_GONE = frozenset({"message_not_found", "cant_update_message", "edit_window_closed", "is_inactive"})


class DeliveryStore:
    def __init__(self, services: Services) -> None:
        self._kinds = services.letters
        self._directory = services.directory
        self.lease = timedelta(seconds=2 * services.settings.slack.timeout_seconds)

    def claim(
        self,
        session: Session,
        posts: int,
        edits: int,
        later_posts: outbox.BacklogRoom | None = None,
        later_edits: outbox.BacklogRoom | None = None,
    ) -> list[Attempt]:
        letters = [
            letter
            for is_edit, limit, backlog in ((False, posts, later_posts), (True, edits, later_edits))
            if limit
            for letter in outbox.claim(session, edits=is_edit, limit=limit, lease=self.lease, backlog=backlog)
        ]
        if not letters:
            return []
        drawable = [letter for letter in letters if not letter.must_look]
        ready: list[tuple[Letter, Message | None]] = [
            (letter, None) for letter in letters if letter.must_look
        ]
        for batch, messages in self._by_kind(
            session, drawable, lambda kind, some: kind.prepare_all(session, some)
        ):
            for index, letter in enumerate(batch):
                if messages is None:
                    self._back_off(letter)
                elif messages[index] is None:
                    outbox.close(session, letter)
                    session.info[LETTER_QUEUED] = True  # The next of its lane may go now.
                else:
                    ready.append((letter, messages[index]))
        dms = find_dms(session, [(letter.team_id, letter.owner_id) for letter, _ in ready])
        return [
            Attempt(letter, letter.channel or dms.get((letter.team_id, letter.owner_id)), message)
            for letter, message in ready
        ]

    def record(self, session: Session, ended: Sequence[tuple[Attempt, Outcome]]) -> None:
        posted = [attempt.letter for attempt, outcome in ended if isinstance(outcome, Arrived)]
        deleted = outbox.delete_if_undisputed(session, posted)
        stored = outbox.lock_letters(session, {attempt.letter.id for attempt, _ in ended} - deleted)
        arrived = []
        for attempt, outcome in ended:
            letter = attempt.letter if attempt.letter.id in deleted else stored.get(attempt.letter.id)
            if letter is None or letter.lease_token != attempt.letter.lease_token:
                self._record_lost_lease(session, attempt, letter)
            elif isinstance(outcome, Arrived):
                letter.channel, letter.ts = outcome.channel, outcome.ts
                arrived.append(letter)
            elif isinstance(outcome, Absent):
                letter.must_look = False
                outbox.release(letter, NOW)
            else:
                self._record_failure(session, letter, outcome)
        self._by_kind(session, arrived, lambda kind, some: kind.delivered_all(session, some))
        for letter in arrived:
            if letter.id not in deleted:
                outbox.close(session, letter)

    def _record_lost_lease(self, session: Session, attempt: Attempt, letter: Letter | None) -> None:
        """Another sender took the letter over while we were frozen, and we may have sent it all the same."""
        if attempt.letter.edits_ts:
            # Our stale drawing may have landed last: draw it afresh.
            if letter is None and self._kinds[attempt.letter.kind].follows_state:
                intent = {"team_id", "owner_id", "kind", "payload", "priority", "channel", "edits_ts"}
                outbox.enqueue(session, Letter(**attempt.letter.model_dump(include=intent)))
        elif letter is not None:
            outbox.doubt(letter)
            if letter.sweep_at:
                letter.sweep_at = outbox.real_now()

    def _record_failure(self, session: Session, letter: Letter, failure: Failed) -> None:
        code = failure.error.code
        if failure.may_have_posted:
            outbox.doubt(letter)
        if code == THROTTLED:
            outbox.release(letter, timedelta(seconds=failure.error.retry_after))
            return
        log.warning(
            "An attempt to send failed", extra={"letter": letter.id, "kind": letter.kind, "error": code}
        )
        if code in BLOCKS_REFUSED and not letter.as_plain_text:
            letter.as_plain_text = True
            outbox.release(letter, NOW)
        elif letter.channel is None and code in PERSON_IS_GONE | PLACE_IS_CLOSED:
            self._stop_trying_person(session, letter, code)
        elif code in BLOCKS_REFUSED | PLACE_IS_CLOSED | MESSAGE_IS_GONE:
            self._abandon(session, letter, code)
        elif code in PASSING or letter.failures < TRIES_AT_AN_UNKNOWN_ERROR:
            self._back_off(letter)
        elif letter.must_look:  # Slack won't ever tell us whether it arrived: better twice than never.
            letter.must_look = False
            outbox.release(letter, NOW)
        else:
            self._abandon(session, letter, code)

    def _stop_trying_person(self, session: Session, letter: Letter, code: str) -> None:
        person = lock_person(session, letter.team_id, letter.owner_id)
        person.dm_closed = True
        self._abandon(session, letter, code)
        self._directory.changed(session, person)

    def _abandon(self, session: Session, letter: Letter, code: str) -> None:
        self._by_kind(session, [letter], lambda kind, _: kind.abandoned(session, letter, code))
        outbox.close(session, letter)

    def _back_off(self, letter: Letter) -> None:
        outbox.release(letter, min(timedelta(seconds=2 ** min(letter.failures, 10)), LONGEST_BACKOFF))
        letter.failures += 1

    def _by_kind(
        self,
        session: Session,
        letters: Sequence[Letter],
        work: Callable[[BatchLetterKind, Sequence[Letter]], T],
    ) -> list[tuple[Sequence[Letter], T | None]]:
        """Runs a feature's code on each kind's letters. One that raises gives None and holds up no other."""
        by_kind = defaultdict(list)
        for letter in letters:
            by_kind[letter.kind].append(letter)
        results: list[tuple[Sequence[Letter], T | None]] = []
        batches = list(by_kind.values())
        while batches:
            batch = batches.pop()
            try:
                with session.begin_nested():
                    results.append((batch, work(self._kinds[batch[0].kind], batch)))
            except OperationalError:
                raise
            except Exception:
                if len(batch) > 1:
                    batches.extend([letter] for letter in batch)
                    continue
                log.exception("A letter could not be handled", extra={"letter": batch[0].id})
                results.append((batch, None))
        return results
