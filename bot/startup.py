"""Reading Slack's keys and signing in, or saying how to mend them."""

import os

from tenacity import AsyncRetrying, retry_if_exception, stop_after_attempt, wait_incrementing

from bot.slack.api import API_URL, NO_CONNECTION, UNKNOWN_METHOD, Credentials, Identity, Slack, SlackError
from cells.kit.errors import Refusal

SIGN_IN_TRIES = 4
WHERE_TO_FIND = {
    "SLACK_BOT_TOKEN": "It starts with xoxb-, and is under OAuth & Permissions in the app's settings.",
    "SLACK_APP_TOKEN": "It starts with xapp-. Make one with connections:write under Basic Information.",
    "SLACK_SIGNING_SECRET": "It is under Basic Information in the app's settings.",
}


def _variable(name: str) -> str | None:
    return os.environ.get(name, "").strip() or None


def credentials_as_set() -> Credentials:
    return Credentials(
        _variable("SLACK_BOT_TOKEN") or "",
        _variable("SLACK_APP_TOKEN"),
        _variable("SLACK_SIGNING_SECRET"),
        _variable("SLACK_API_URL") or API_URL,
    )


def required_credentials(*, http: bool) -> Credentials:
    needed = ("SLACK_BOT_TOKEN", "SLACK_SIGNING_SECRET" if http else "SLACK_APP_TOKEN")
    if missing := [f"{name} is not set. {WHERE_TO_FIND[name]}" for name in needed if not _variable(name)]:
        raise Refusal("\n".join(missing))
    return credentials_as_set()


async def sign_in(slack: Slack) -> Identity:
    retrying = AsyncRetrying(
        retry=retry_if_exception(lambda error: isinstance(error, SlackError) and error.may_have_worked),
        stop=stop_after_attempt(SIGN_IN_TRIES),
        wait=wait_incrementing(0.5, 0.5),
        reraise=True,
    )
    try:
        return await retrying(slack.sign_in)
    except SlackError as error:
        raise slack_refused("SLACK_BOT_TOKEN", error, slack.credentials) from error


def slack_refused(variable: str, error: SlackError | TimeoutError, credentials: Credentials) -> Refusal:
    if (
        isinstance(error, TimeoutError)
        or error.may_have_worked
        or error.code in (NO_CONNECTION, UNKNOWN_METHOD)
    ):
        return Refusal(f"Slack doesn't answer at {credentials.api_url}. Check the network and SLACK_API_URL.")
    return Refusal(f"Slack refused {variable} ({error.code}). {WHERE_TO_FIND[variable]}")
