"""A channel's log as a Markdown document. What people wrote stays text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from urllib.parse import quote
from zoneinfo import ZoneInfo

from cells.hyperactive.decision_log.reasons import Reasons
from storage.tables.decisions import SharedDecisionData

MENTION = re.compile(r"<@(\w+)>")
_MARKUP = re.compile(r"[\\`*_\[\]<>|~#&]")


def post_link(decision: SharedDecisionData) -> str | None:
    ts = decision.ts
    return ts and f"https://app.slack.com/archives/{decision.channel}/p{ts.replace('.', '')}"


def day_of(instant: datetime, tz: str) -> str:
    local = instant.astimezone(ZoneInfo(tz))
    return f"{local.day} {local:%B %Y}"


def log_markdown(channel_name: str, decisions: Sequence[SharedDecisionData], names: Mapping[str, str]) -> str:
    """`names` holds people's names, by id."""

    def text(words: str) -> str:
        named = MENTION.sub(lambda mention: f"@{names.get(mention[1], mention[1])}", words)
        return _MARKUP.sub(r"\\\g<0>", " ".join(named.split()))

    def lines(decision: SharedDecisionData) -> Iterator[str]:
        yield f"\n## {text(decision.choice)}\n"
        if decision.is_dropped:
            yield "- **Dropped:** it no longer holds."
        yield f"- **Who:** {text(names.get(decision.owner_id, decision.owner_id))}"
        yield f"- **When:** {day_of(decision.decided_at, decision.tz)}"
        reasons = Reasons.read(decision.why)
        yield from (f"- **Why:** {text(line)}" for line in reasons.why.splitlines() if line.strip())
        yield from (f"- **Dissent:** {text(line)}" for line in decision.dissent.splitlines())
        for lead, line in (("What would change it", reasons.would_change), ("From", reasons.panel)):
            if line:
                yield f"- **{lead}:** {text(line)}"
        for old in reversed(decision.earlier):
            day = day_of(datetime.fromisoformat(old["decided_at"]), decision.tz)
            facts = [f"{lead}: {text(old[lead.lower()])}" for lead in ("Why", "Dissent") if old[lead.lower()]]
            yield f"- **Earlier, {day}:** {' · '.join([text(old['choice']), *facts])}"
        for lead, url in (("Post", post_link(decision)), ("Source", decision.link)):
            if url:
                yield f"- **{lead}:** <{quote(url, safe=':/?&=#%+@,;')}>"

    body = (line for decision in decisions for line in lines(decision))
    return "\n".join([f"# Decisions of {text('#' + channel_name)}", *body, ""])
