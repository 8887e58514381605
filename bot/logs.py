"""Structured logs that hold no key and no message text."""

import json
import logging
import os
import re
import traceback
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, TypeAlias

LogFormat: TypeAlias = Literal["json", "text"]

OUR_PACKAGES = ("bot", "cells", "storage")
SHORTEST_SECRET = 8

_RECORD_ATTRIBUTES = {*vars(logging.makeLogRecord({})), "message", "asctime"}
_SECRET_VARIABLE = re.compile("KEY|TOKEN|SECRET|PASSWORD")
_SECRET_SHAPES = r"\bx(?:ox[a-z]|app)-[\w-]+|\bcbt_\w+|(?<=://)[^/\s@\"]+(?=@)|(?<=ticket=)[\w-]+"
# Libraries put a request's body, or an exception's words, into their messages after these.
_QUOTED_BODY = re.compile(
    r"(body:|responded with:|\(error:|listener:|future:|task:|in callback|Warning:).*", re.DOTALL
)


class SafeFormatter(logging.Formatter):
    def __init__(self, log_format: LogFormat, secrets: list[str]) -> None:
        super().__init__()
        self._log_format = log_format
        known = sorted(
            (secret for secret in secrets if len(secret) >= SHORTEST_SECRET), key=len, reverse=True
        )
        self._secret = re.compile("|".join([*map(re.escape, known), _SECRET_SHAPES]))

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        message = _QUOTED_BODY.sub(r"\1 [left out]", record.getMessage())
        details = {name: value for name, value in vars(record).items() if name not in _RECORD_ATTRIBUTES}
        if record.exc_info and record.exc_info[1]:
            details |= _described(record.exc_info[1])
        if self._log_format == "json":
            entry = {
                "time": time,
                "level": record.levelname.lower(),
                "logger": record.name,
                "message": message,
            }
            line = json.dumps(entry | details, default=str)
        else:
            pairs = (f"{name}={value}" for name, value in details.items())
            line = " ".join((time, record.levelname, message, *pairs))
        return self._secret.sub("[secret]", line)


def _described(error: BaseException) -> dict[str, object]:
    """Its type and place. An exception's own words often quote the input, so they are left out."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno} {frame.name}" for frame in frames]
    code = getattr(error, "code", None)
    return {"exception": type(error).__name__, **({"code": code} if code else {}), "traceback": places}


def start_logging(level: str, log_format: LogFormat, key_variables: list[str]) -> None:
    """`key_variables` names environment variables that hold a key though their names don't say so."""
    secrets = [
        value for name, value in os.environ.items() if _SECRET_VARIABLE.search(name) or name in key_variables
    ]
    handler = logging.StreamHandler()
    handler.setFormatter(SafeFormatter(log_format, secrets))
    # Libraries log whole requests below WARNING, whatever level was asked for.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)  # A warning may quote the value that it is about.
    for package in OUR_PACKAGES:
        logging.getLogger(package).setLevel(level.upper())
