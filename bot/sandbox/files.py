"""Uploaded files."""

import base64
import mimetypes
import re
from dataclasses import dataclass
from pathlib import PurePath
from urllib.parse import quote

from bot.sandbox.archive import Archive
from bot.sandbox.wire import ApiError, Json

CANVAS = "application/vnd.slack-docs"
_ID_IN_URL = re.compile(r"/files(?:-pri)?/(F\w+)/")


@dataclass(frozen=True, slots=True)
class SandboxFile:
    id: str
    name: str
    title: str
    user: str
    content: bytes

    @property
    def mimetype(self) -> str:
        return CANVAS if self.is_canvas else mimetypes.guess_type(self.name)[0] or "text/plain"

    @property
    def is_canvas(self) -> bool:
        """An upload named `*.canvas` stands for one. It holds the HTML that Slack gives for a canvas."""
        return self.name.endswith(".canvas")

    @property
    def filetype(self) -> str:
        return PurePath(self.name).suffix.removeprefix(".").lower()

    @property
    def is_image(self) -> bool:
        return self.mimetype in ("image/png", "image/jpeg", "image/gif")

    def to_wire(self, base_url: str) -> Json:
        path = f"{self.id}/{quote(self.name, safe='')}"
        return {
            "id": self.id,
            "name": self.name,
            "title": self.title,
            "mimetype": self.mimetype,
            "filetype": self.filetype,
            "user": self.user,
            "size": len(self.content) // 2 if self.is_canvas else len(self.content),
            "url_private": f"{base_url}files-pri/{path}",
            "url_private_download": f"{base_url}files-pri/{path}?download=1",
            "permalink": f"{base_url}files/{path}",
        }


class Files:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self.reserved: dict[str, SandboxFile] = {}
        """Uploads that have an address but are not completed."""
        self.origin_url: str | None = None
        """Where downloads are redirected to, as on Enterprise Grid."""
        self._files = {
            row["id"]: SandboxFile(**row | {"content": base64.b64decode(row["content"])})
            for row in archive.load("file")
        }

    def add(self, file: SandboxFile) -> SandboxFile:
        self._files[file.id] = file
        record = {"id": file.id, "name": file.name, "title": file.title, "user": file.user}
        self._archive.save("file", file.id, record | {"content": base64.b64encode(file.content).decode()})
        return file

    def remove(self, file: SandboxFile) -> None:
        del self._files[file.id]
        self._archive.delete("file", file.id)

    def get(self, file_id: str) -> SandboxFile:
        if file_id not in self._files:
            raise ApiError("file_not_found", f"no file has the id {file_id}")
        return self._files[file_id]

    def is_image(self, slack_file: Json) -> bool:
        """Whether an image block's `slack_file`, an id or a URL, names an uploaded picture."""
        in_url = _ID_IN_URL.search(slack_file.get("url", ""))
        file = self._files.get(in_url[1] if in_url else slack_file.get("id", ""))
        return file is not None and file.is_image
