"""Getting commands, taps and events to the bot, over a socket or signed HTTP, within Slack's deadline."""

import asyncio
import json
import time
from collections import deque
from urllib.parse import urlencode

import aiohttp
from slack_sdk.signature import SignatureVerifier

from bot.sandbox.installed_app import InstalledApp
from bot.sandbox.log import Acknowledgement, Log
from bot.sandbox.sockets import Sockets
from bot.sandbox.tasks import Tasks
from bot.sandbox.wire import APP_ID, BOT_USER_ID, TEAM_ID, Json, new_id


class Unanswered(Exception):
    """The bot did not acknowledge a request in time."""


class Delivery:
    def __init__(self, app: InstalledApp, sockets: Sockets, log: Log, tasks: Tasks) -> None:
        self.request_url: str | None = None
        """The bot's `/slack/events`. While it is set, nothing goes over the sockets."""
        self.is_url_verified = True
        """Slack starts with False, and sends no event to `request_url` until `verify_url` has passed."""
        self.ack_seconds = 3.0
        self.retry_delays: tuple[float, ...] = (1, 5, 60)
        """Before each new try of an event. Slack's are longer: at once, a minute, five minutes."""
        self.events: deque[Json] = deque(maxlen=200)
        """The latest events, for `redeliver`."""
        self._app = app
        self._sockets = sockets
        self._log = log
        self._tasks = tasks
        self._signer = SignatureVerifier(app.signing_secret)
        self._session: aiohttp.ClientSession | None = None
        self._last_signed: tuple[str, str, dict[str, str]] | None = None

    @property
    def is_connected(self) -> bool:
        return self.request_url is not None or self._sockets.live > 0

    async def send(self, kind: str, payload: Json, retry: int = 0) -> Json:
        """Returns what the bot put in its acknowledgement, or raises Unanswered."""
        started = time.perf_counter()
        try:
            async with asyncio.timeout(self.ack_seconds):
                if self.request_url:
                    answer = await self._post(self.request_url, kind, payload, retry)
                else:
                    answer = await self._sockets.send(kind, payload, retry)
        except (TimeoutError, ConnectionError, aiohttp.ClientError) as error:
            self._log.missed_ack(kind)
            cause = str(error) or f"it was silent for {self.ack_seconds:g} seconds"
            raise Unanswered(f"{self._app.name} did not answer: {cause}.") from error
        self._log.acks.append(Acknowledgement(kind, time.perf_counter() - started))
        return answer

    def emit(self, subscription: str, event: Json, delay: float = 0) -> None:
        """Sends an event in the background, if the manifest subscribes to it, until it is acknowledged."""
        if not self._app.hears(subscription) or (self.request_url and not self.is_url_verified):
            return
        callback = {
            "type": "event_callback",
            "team_id": TEAM_ID,
            "api_app_id": APP_ID,
            "event": {"event_ts": event.get("ts") or f"{time.time():.6f}", **event},
            "event_id": new_id("Ev"),
            "event_time": int(time.time()),
            "authorizations": [
                {
                    "enterprise_id": None,
                    "team_id": TEAM_ID,
                    "user_id": BOT_USER_ID,
                    "is_bot": True,
                    "is_enterprise_install": False,
                }
            ],
            "is_ext_shared_channel": False,
        }
        self.events.append(callback)
        self._tasks.start(self._send_event(callback, delay))

    async def redeliver(self, callback: Json | None = None) -> None:
        """Sends one of `events` again with the same id: by default, the last message that a person wrote."""
        written = (each for each in reversed(self.events) if "client_msg_id" in each["event"])
        await self.send("events_api", callback or next(written), retry=1)

    async def report_dropped_events(self) -> None:
        """What Slack sends past 30,000 events an hour. It has no `event` in it."""
        minute = int(time.time()) // 60 * 60
        report = {"type": "app_rate_limited", "team_id": TEAM_ID, "api_app_id": APP_ID}
        await self.send("events_api", report | {"minute_rate_limited": minute})

    async def verify_url(self) -> None:
        """What Retry does beside the Request URL. Raises Unanswered unless the challenge comes back."""
        challenge = new_id("")
        answer = await self.send("events_api", {"type": "url_verification", "challenge": challenge})
        if challenge not in (answer.get("challenge"), answer.get("text")):
            raise Unanswered(f"{self._app.name} did not answer with the challenge.")
        self.is_url_verified = True

    async def replay(self) -> None:
        """Sends the last signed command, tap or form again byte for byte, as a proxy might."""
        if self._last_signed is None:
            raise LookupError("No command, tap or form has gone over HTTP.")
        await self._post_signed(*self._last_signed)

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    async def _send_event(self, callback: Json, first_delay: float) -> None:
        for retry, delay in enumerate((first_delay, *self.retry_delays)):
            await asyncio.sleep(delay)
            try:
                await self.send("events_api", callback, retry)
            except Unanswered:
                continue
            return

    async def _post(self, url: str, kind: str, payload: Json, retry: int) -> Json:
        if kind == "events_api":
            body, content_type = json.dumps(payload), "application/json"
        else:
            form = payload if kind == "slash_commands" else {"payload": json.dumps(payload)}
            body, content_type = urlencode(form, errors="surrogatepass"), "application/x-www-form-urlencoded"
        timestamp = str(int(time.time()))
        headers = {
            "Content-Type": content_type,
            "X-Slack-Request-Timestamp": timestamp,
            "X-Slack-Signature": self._signer.generate_signature(timestamp=timestamp, body=body) or "",
        }
        if retry:
            headers |= {"X-Slack-Retry-Num": str(retry), "X-Slack-Retry-Reason": "http_timeout"}
        if kind != "events_api":
            self._last_signed = url, body, headers
        return await self._post_signed(url, body, headers)

    async def _post_signed(self, url: str, body: str, headers: dict[str, str]) -> Json:
        self._session = self._session or aiohttp.ClientSession(raise_for_status=True)
        async with self._session.post(url, data=body, headers=headers, allow_redirects=False) as response:
            text = await response.text()
        if not text:
            return {}
        answer: Json = json.loads(text) if response.content_type == "application/json" else {"text": text}
        return answer
