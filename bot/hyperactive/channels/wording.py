"""Words that this feature's messages share."""

from collections.abc import Sequence
from datetime import date

from bot.slack.text import defuse, escape, escape_keeping_mentions
from cells.hyperactive.channels.blockers import blocker_question
from cells.hyperactive.channels.digest import Blocker, Member, Shared


def public(text: str) -> str:
    """A person's words for a channel. They can mention a person, but never a group."""
    return defuse_groups(escape_keeping_mentions(text))


def defuse_groups(mrkdwn: str) -> str:
    return "<".join(map(defuse, mrkdwn.split("<")))


def short_day(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b}"


def name_of(member: Member) -> str:
    """Not a mention, which would notify those who are away."""
    return defuse_groups(escape(member.name)) or "A member"


def on_one_line(text: str) -> str:
    """A line of its own could pass for somebody else's answer."""
    return public("  ·  ".join(filter(None, map(str.strip, text.splitlines()))))


def answer_lines(questions: Sequence[str], shared: Shared) -> list[str]:
    """All but a blocker."""
    lines = [f"✅ {public(text)}" for text in shared.finished]
    lines += [f"▶️ {public(text)}" for text in shared.working_on]
    answered = [pair for pair in zip(questions, shared.answers, strict=False) if pair[1]]
    answered += [(blocker_question(questions), shared.remark)] if shared.remark else []
    return lines + [f"_{public(question)}_  {on_one_line(text)}" for question, text in answered]


def whole_answer(questions: Sequence[str], shared: Shared) -> str:
    needs = f" (needs <@{shared.blocked_by}>)" if shared.blocked_by else ""
    blocker = [f"🚧 *Blocker:* {on_one_line(shared.blocker)}{needs}"] * shared.is_blocked
    return "\n".join([*answer_lines(questions, shared), *blocker])


def blocker_line(blocker: Blocker, day: date | None = None) -> str:
    """It says since when, unless that is `day`."""
    needs = f" (needs <@{blocker.blocked_by}>)" if blocker.blocked_by else ""
    since = "" if blocker.since == day else f"  ·  since {short_day(blocker.since)}"
    return f"• *{name_of(blocker.member)}:* {on_one_line(blocker.text)}{needs}{since}"
