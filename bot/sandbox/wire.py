"""What every payload shares: the app's and team's identity, fresh ids, and Slack's way to say no."""

import secrets
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]

TEAM_ID = "T0SANDBOX"
TEAM_NAME = "Sandbox"
TEAM_DOMAIN = "sandbox"
APP_ID = "A0CELLBOT"
BOT_ID = "B0CELLBOT"
BOT_USER_ID = "U0CELLBOT"


def new_id(prefix: str) -> str:
    return prefix + secrets.token_hex(6).upper()


class ApiError(Exception):
    """A call that Slack answers with `ok: false`. `code` is Slack's; `detail` names the cause."""

    def __init__(self, code: str, detail: str = "", **extra: str) -> None:
        super().__init__(f"{code}: {detail}" if detail else code)
        self.code = code
        self.detail = detail
        self.extra = extra

    def body(self) -> Json:
        messages = {"response_metadata": {"messages": [f"[ERROR] {self.detail}"]}} if self.detail else {}
        return {"ok": False, "error": self.code, **self.extra, **messages}
