"""Checks of the Slack app: its tokens, its scopes, and what only the real Slack can tell."""

import json
from collections.abc import AsyncIterator, Mapping

from bot.doctor.dm_checks import MEND_BLOCKS, NO_FILES, check_in_dm
from bot.doctor.findings import Finding, Health
from bot.doctor.samples import FILE_FORM
from bot.manifest import OPTIONAL_SCOPES, VERIFY_URL, load_manifest
from bot.services import Services
from bot.slack.api import Slack, SlackError
from bot.slack.blocks import View
from bot.slack.message import BLOCKS_REFUSED, Message
from bot.startup import WHERE_TO_FIND, slack_refused

NOT_SIGNED_IN = Finding(Health.NOTE, "Slack", "Nothing else was tried there, as it all needs the bot token.")


async def check_slack(
    services: Services, samples: Mapping[str, Message | View], dm_user: str | None
) -> AsyncIterator[Finding]:
    slack = services.slack
    if not slack.credentials.bot_token:
        yield Finding(
            Health.FAULT, "Bot token", f"SLACK_BOT_TOKEN is not set. {WHERE_TO_FIND['SLACK_BOT_TOKEN']}"
        )
        yield NOT_SIGNED_IN
        return
    try:
        identity = await slack.sign_in()
    except SlackError as error:
        yield Finding(
            Health.FAULT, "Bot token", str(slack_refused("SLACK_BOT_TOKEN", error, slack.credentials))
        )
        yield NOT_SIGNED_IN
        return
    yield Finding(Health.GOOD, "Bot token", f"Signed in to workspace {identity.team_id}.")
    yield _check_scopes(identity.scopes)
    yield await _check_connection(slack)
    yield await _check_views(slack, samples)
    yield await _check_file_form(slack)
    async for finding in check_in_dm(services, dm_user):
        yield finding


def _check_scopes(granted: frozenset[str]) -> Finding:
    if not granted:
        return Finding(Health.NOTE, "Scopes", "Slack didn't say which are granted.")
    if missing := sorted(set(load_manifest()["oauth_config"]["scopes"]["bot"]) - granted):
        if OPTIONAL_SCOPES.issuperset(missing):
            rest = "What reads channels or files will say which it lacks, and all else will work."
            if "reactions:read" in missing:
                rest += " No reaction will track a message or finish an item."
            return Finding(Health.NOTE, "Scopes", f"Not granted: {', '.join(missing)}. {rest}")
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
        # A connection of ours would be given some of a running bot's requests.
        return Finding(Health.GOOD, "App token", "Slack gave an address for Socket Mode. It was not opened.")
    if credentials.signing_secret:
        return Finding(
            Health.NOTE, "Signing secret", f"Not tried: only a request from Slack tests it. {VERIFY_URL}"
        )
    mend = f"{WHERE_TO_FIND['SLACK_APP_TOKEN']} For `run --http`, set SLACK_SIGNING_SECRET instead."
    return Finding(Health.FAULT, "App token", f"SLACK_APP_TOKEN is not set. {mend}")


async def _check_views(slack: Slack, samples: Mapping[str, Message | View]) -> Finding:
    refused, untried = [], ""
    for done, (name, sample) in enumerate(samples.items()):
        try:
            if not await _is_valid(slack, sample):
                refused.append(name)
        except SlackError as error:
            untried = f"Not tried: {len(samples) - done} of {len(samples)} samples. {_no_verdict(error)}"
            break
    if refused:
        return Finding(
            Health.FAULT, "Views", f"Slack refuses: {', '.join(refused)}. {MEND_BLOCKS} {untried}".strip()
        )
    if untried:
        return Finding(Health.NOTE, "Views", untried)
    return Finding(Health.GOOD, "Views", f"Slack accepts all {len(samples)} samples.")


async def _check_file_form(slack: Slack) -> Finding:
    subject = "File input"
    if slack.identity.lacks("files:read"):
        return Finding(Health.NOTE, subject, NO_FILES)
    try:
        if not await _is_valid(slack, FILE_FORM):
            return Finding(Health.FAULT, subject, f"Slack refuses the panel's form. {MEND_BLOCKS}")
    except SlackError as error:
        return Finding(Health.NOTE, subject, f"Not tried. {_no_verdict(error)}")
    return Finding(
        Health.GOOD, subject, "Slack accepts the panel's form. It was not opened, which takes a person's tap."
    )


async def _is_valid(slack: Slack, sample: Message | View) -> bool:
    """Raises a SlackError if Slack gives no verdict."""
    kind, content = ("message", sample.arguments()) if isinstance(sample, Message) else ("view", sample)
    try:
        # slack-sdk's own method puts all of it in the address, which a large view overflows.
        await slack.client.api_call("blocks.validate", data={kind: json.dumps(content)})
    except SlackError as error:
        if error.code.startswith("invalid_") or error.code in BLOCKS_REFUSED:
            return False
        raise
    return True


def _no_verdict(error: SlackError) -> str:
    return f"blocks.validate answered {error.code}."
