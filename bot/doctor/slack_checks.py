"""Checks of the Slack app: its tokens, its scopes, and what only the real Slack can tell."""

import json
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress

from bot.doctor.findings import Finding, Health
from bot.manifest import load_manifest
from bot.services import Services
from bot.slack.api import Slack, SlackError
from bot.slack.blocks import View
from bot.slack.delivery.courier import Courier, metadata_for
from bot.slack.message import Message
from bot.startup import WHERE_TO_FIND, slack_refused
from storage.tables.outbox import Letter

SLACKBOT = "USLACKBOT"


async def check_slack(
    services: Services, samples: Mapping[str, Message | View], dm_user: str | None
) -> AsyncIterator[Finding]:
    slack = services.slack
    if not slack.credentials.bot_token:
        yield Finding(
            Health.FAULT, "Bot token", f"SLACK_BOT_TOKEN is not set. {WHERE_TO_FIND['SLACK_BOT_TOKEN']}"
        )
        return
    try:
        identity = await slack.sign_in()
    except SlackError as error:
        yield Finding(
            Health.FAULT, "Bot token", str(slack_refused("SLACK_BOT_TOKEN", error, slack.credentials))
        )
        return
    yield Finding(Health.GOOD, "Bot token", f"Signed in to workspace {identity.team_id}.")
    yield _check_scopes(identity.scopes)
    yield await _check_connection(slack)
    yield await _check_views(slack, samples)
    yield await _check_read_back(services, dm_user)


def _check_scopes(granted: frozenset[str]) -> Finding:
    if not granted:
        return Finding(Health.NOTE, "Scopes", "Slack didn't say which are granted.")
    if missing := sorted(set(load_manifest()["oauth_config"]["scopes"]["bot"]) - granted):
        mend = "Paste the output of `cellbot manifest` under App Manifest, and reinstall the app."
        return Finding(Health.FAULT, "Scopes", f"Missing: {', '.join(missing)}. {mend}")
    return Finding(Health.GOOD, "Scopes", "All that the manifest asks for are granted.")


async def _check_connection(slack: Slack) -> Finding:
    credentials = slack.credentials
    if credentials.app_token:
        try:
            await slack.client.apps_connections_open(app_token=credentials.app_token)
        except SlackError as error:
            return Finding(
                Health.FAULT, "App token", str(slack_refused("SLACK_APP_TOKEN", error, credentials))
            )
        return Finding(Health.GOOD, "App token", "Socket Mode can connect.")
    if credentials.signing_secret:
        return Finding(
            Health.NOTE, "Signing secret", "Set, for `run --http`. Only a request from Slack tests it."
        )
    mend = f"{WHERE_TO_FIND['SLACK_APP_TOKEN']} For `run --http`, set SLACK_SIGNING_SECRET instead."
    return Finding(Health.FAULT, "App token", f"SLACK_APP_TOKEN is not set. {mend}")


async def _check_views(slack: Slack, samples: Mapping[str, Message | View]) -> Finding:
    refused = []
    for name, sample in samples.items():
        kind, content = ("message", sample.arguments()) if isinstance(sample, Message) else ("view", sample)
        try:
            # slack-sdk's own method puts all of it in the address, which a large view overflows.
            await slack.client.api_call("blocks.validate", data={kind: json.dumps(content)})
        except SlackError as error:
            if not error.code.startswith("invalid_"):
                return Finding(Health.NOTE, "Views", f"Not checked: blocks.validate answered {error.code}.")
            refused.append(name)
    if refused:
        return Finding(
            Health.FAULT, "Views", f"Slack refuses: {', '.join(refused)}. Upgrade Cellbot, or report it."
        )
    return Finding(Health.GOOD, "Views", f"Slack accepts all {len(samples)} samples.")


async def _check_read_back(services: Services, dm_user: str | None) -> Finding:
    """Delivering exactly once rests on finding a post again by its metadata."""
    subject, client = "Read-back", services.slack.client
    try:
        channel = (await client.conversations_open(users=dm_user or SLACKBOT))["channel"]["id"]
    except SlackError as error:
        advice = "To post and delete a test message in your own DM, add --dm and your member ID."
        return Finding(Health.FAULT if dm_user else Health.NOTE, subject, f"No DM ({error.code}). {advice}")
    letter = Letter(team_id=services.slack.identity.team_id, owner_id=dm_user or SLACKBOT, kind="doctor")
    mend = "Check the scopes chat:write and im:history, and that the app's Messages tab is on."
    try:
        text = "A test by `cellbot doctor`. It deletes itself."
        posted = await client.chat_postMessage(
            channel=channel, text=text, metadata=metadata_for(letter.marker)
        )
        try:
            copies = await Courier(services.slack, services.directory).find_copies(letter, channel)
        finally:
            with suppress(SlackError):
                await client.chat_delete(channel=channel, ts=posted["ts"])
    except SlackError as error:
        return Finding(Health.FAULT, subject, f"Slack answered {error.code}. {mend}")
    if not copies:
        return Finding(
            Health.FAULT,
            subject,
            f"A post came back without its metadata, so a crash can double a nudge. {mend}",
        )
    return Finding(Health.GOOD, subject, "A posted message was found again by its metadata.")
