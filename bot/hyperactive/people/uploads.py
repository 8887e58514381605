"""Files for one person, which go only to their DM."""

from collections.abc import Sequence

import aiohttp
from slack_sdk.errors import SlackRequestError

from bot.services import Services
from bot.slack.api import SlackError
from bot.slack.message import Message, notice
from cells.actions.people.export_files import NamedFile
from cells.kit.actor import Actor
from cells.kit.errors import Refusal


async def deliver_export(services: Services, actor: Actor, files: Sequence[NamedFile]) -> Message:
    """Gives the message that says where the files are."""
    await upload_to_dm(services, actor, "📦 Here is everything I hold about you.", files)
    return notice("📦 Your export is in our DM: everything as JSON, and your items as CSV.")


async def upload_to_dm(services: Services, actor: Actor, comment: str, uploads: Sequence[NamedFile]) -> None:
    """`comment` is `mrkdwn`, and holds none of the person's text."""
    files = [{"filename": each.name, "title": each.title, "file": each.content} for each in uploads]
    try:
        channel = await services.directory.open_dm(actor.user_id)
        await services.slack.client.files_upload_v2(
            file_uploads=files, channel=channel, initial_comment=comment
        )
    except (SlackError, SlackRequestError, aiohttp.ClientError, TimeoutError) as error:
        failure = error if isinstance(error, SlackError) else SlackError("the upload broke off")
        raise Refusal(f"Slack didn't take the upload ({failure.cause}). {failure.advice}") from error
