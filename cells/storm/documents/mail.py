"""An e-mail: who wrote it to whom, and the body that a mail program shows."""

from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import MIMEPart
from typing import cast

from cells.storm.documents.findings import Findings
from cells.storm.documents.plain_text import decode
from cells.storm.documents.web_page import whole_text

_HEADERS = ("From", "To", "Cc", "Date", "Subject")
_NAMED_ATTACHMENTS = 5


def read(data: bytes, findings: Findings) -> Iterator[str]:
    message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), policy=policy.default)
    findings.title = str(message["Subject"] or "")
    attachments: list[str] = []
    yield from _blocks(message, attachments, findings)
    for name in attachments[:_NAMED_ATTACHMENTS]:
        findings.leave_out(f"the attachment {name[:60]}")
    findings.count_left_out("more attachment", len(attachments[_NAMED_ATTACHMENTS:]))


def _blocks(part: MIMEPart, attachments: list[str], findings: Findings) -> Iterator[str]:
    yield from (f"{name}: {part[name]}" for name in _HEADERS if part[name])
    if part.get_content_type() in ("multipart/alternative", "multipart/related"):
        # Only the HTML shows what is struck or hidden.
        inner = [body] if (body := part.get_body(("html", "plain"))) else []
    elif part.is_multipart():
        inner = cast(list[MIMEPart], part.get_payload())
    elif part.get_content_type() in ("text/plain", "text/html") and not part.is_attachment():
        yield _body(part, findings)
        return
    else:
        attachments += [name] if (name := part.get_filename()) else []
        return
    for each in inner:
        yield from _blocks(each, attachments, findings)


def _body(part: MIMEPart, findings: Findings) -> str:
    charset = part.get_content_charset()
    text, _ = decode(cast(bytes, part.get_payload(decode=True)), None if charset == "us-ascii" else charset)
    if part.get_content_subtype() == "html":
        return whole_text(text, findings)
    if part.get_param("format") == "flowed":  # A space before a line's end says that the line goes on.
        return text.replace("\r\n", "\n").replace(" \n", "" if part.get_param("delsp") == "yes" else " ")
    return text
