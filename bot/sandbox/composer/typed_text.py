"""What a Slack client makes of typed text before the app sees it."""

import html
import re

from bot.sandbox.directory import SandboxDirectory

_ENTITY = re.compile(
    r"(?P<link>https?://[^\s<>|]*[^\s<>|.,;:!?)\"'”’])"
    r"|(?<![\w@])@(?P<person>\w+(?:\.\w+)*)"
    r"|(?<![\w&])#(?P<channel>[\w-]+)"
    r"|[&<>]"
)


def encode(typed: str, directory: SandboxDirectory, *, named: bool = False, linked: bool = True) -> str:
    """Escapes `&<>` and, if `linked`, brackets links and mentions: `named` ones as `<@U1|ada>`."""

    def convert(match: re.Match[str]) -> str:
        escaped = html.escape(match[0], quote=False)
        if not linked:
            return escaped
        if match["link"]:
            return f"<{escaped}>"
        if match["person"]:
            return _mention(match["person"].lower(), directory, named) or escaped
        channels = (each for each in directory.channels.values() if not each.is_direct)
        return next(
            (f"<#{each.id}|{each.name}>" for each in channels if each.name == match["channel"]), escaped
        )

    return _ENTITY.sub(convert, typed)


def _mention(handle: str, directory: SandboxDirectory, named: bool) -> str | None:
    if handle in ("channel", "here", "everyone"):
        return f"<!{handle}>"
    person = next((each for each in directory.people.values() if each.handle == handle), None)
    if person is None:
        return None
    return f"<@{person.id}|{handle}>" if named else f"<@{person.id}>"
