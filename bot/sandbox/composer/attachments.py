"""What Slack puts in a person's `attachments`: a forwarded or linked message, and a pasted table."""

import re

from bot.sandbox.wire import TEAM_DOMAIN, Json

MESSAGE_LINK = re.compile(
    r"<(?P<url>[^<>|]+/archives/(?P<channel>\w+)/p(?P<second>\d+)(?P<micro>\d{6})[^<>|]*)>"
)


def forwarded(message: Json, channel_id: str, author: str) -> Json:
    """`message` is the original as the Web API gives it."""
    link = f"https://{TEAM_DOMAIN}.slack.com/archives/{channel_id}/p{message['ts'].replace('.', '')}"
    copy = {"channel": channel_id, "ts": message["ts"], "message": {"blocks": message.get("blocks", [])}}
    return {
        "is_share": True,
        "is_msg_unfurl": True,
        "from_url": link,
        "ts": message["ts"],
        "channel_id": channel_id,
        "author_id": message["user"],
        "author_name": author,
        "text": message["text"],
        "fallback": f"{author}: {message['text']}",
        "message_blocks": [copy],
        **{key: message[key] for key in ("files", "attachments") if key in message},
    }


def preview(message: Json, channel_id: str, author: str, url: str) -> Json:
    """Of a pasted link to that message."""
    shown = forwarded(message, channel_id, author) | {"from_url": url, "original_url": url}
    del shown["is_share"]
    return shown


def split_tables(typed: str) -> tuple[str, list[Json]]:
    """The other lines, and a table of those with tabs, as cells copied from a spreadsheet have."""
    lines = typed.split("\n")
    rows = [
        [{"type": "raw_text", "text": cell} for cell in line.split("\t")] for line in lines if "\t" in line
    ]
    if len(rows) < 2:
        return typed, []
    table = {"fallback": "[no preview available]", "blocks": [{"type": "table", "rows": rows}]}
    return "\n".join(line for line in lines if "\t" not in line), [table]


def as_blocks(attachments: list[Json]) -> list[Json]:
    """How the page shows them."""
    blocks: list[Json] = []
    for each in attachments:
        if each.get("is_msg_unfurl"):
            lines = [f"*{each['author_name']}*", *each["text"].splitlines()]
            quoted = "\n".join(f"&gt; {line}" for line in lines)
            blocks.append({"type": "section", "text": {"type": "mrkdwn", "text": quoted}})
        blocks += [*each.get("blocks", []), *as_blocks(each.get("attachments", []))]
    return blocks
