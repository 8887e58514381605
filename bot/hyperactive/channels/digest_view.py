"""A round's digest, cut into the message in the channel and those in its thread."""

from collections.abc import Iterator

from bot.hyperactive.channels import ids
from bot.hyperactive.channels.views import defuse_groups, public
from bot.slack.blocks import MESSAGE_BLOCKS, Block, actions, button, context, section, sections
from bot.slack.message import Message, fits_one_message
from bot.slack.text import counted, escape
from cells.hyperactive.channels.blockers import blocker_question
from cells.hyperactive.channels.digest import ChannelDigest, Member, Shared

BLOCKS_IN_CHANNEL = 16


def digest_pages(digest: ChannelDigest) -> list[Message]:
    title = f"Channel check-in for {digest.day:%a} {digest.day.day} {digest.day:%b}"
    top = section(f"🗓️ *{title}*  ·  {counted(len(digest.answers), 'answer')}")
    more = context("The rest is in the thread.")
    answer = [actions(button("Add or edit my answer", ids.ANSWER, str(digest.round_id)))] * digest.is_open
    pages: list[list[Block]] = [[top]]
    for block in _blocks(digest):
        footer, most = ([more, *answer], BLOCKS_IN_CHANNEL) if len(pages) == 1 else ([], MESSAGE_BLOCKS)
        if len(pages[-1]) >= most or not fits_one_message([*pages[-1], block, *footer]):
            pages.append([])
        pages[-1].append(block)
    first, *others = pages
    return [
        Message(title, [*first, *([more] if others else []), *answer]),
        *(Message(f"{title}, continued", blocks) for blocks in others),
    ]


def _blocks(digest: ChannelDigest) -> Iterator[Block]:
    if blockers := [_blocker(member, shared) for member, shared in digest.answers if shared.is_blocked]:
        yield from sections("\n".join(["🚧 *Blockers*", *blockers]))
    if digest.away:
        yield from sections(f"*Away:* {', '.join(map(_name, digest.away))}")
    for member, shared in digest.answers:
        lines = [f"✅ {public(text)}" for text in shared.finished]
        lines += [f"▶️ {public(text)}" for text in shared.working_on]
        answered = [pair for pair in zip(digest.questions, shared.answers, strict=False) if pair[1]]
        answered += [(blocker_question(digest.questions), shared.remark)] if shared.remark else []
        lines += [f"_{public(question)}_  {_on_one_line(text)}" for question, text in answered]
        if lines:
            yield from sections("\n".join([f"*{_name(member)}*", *lines]))


def _blocker(member: Member, shared: Shared) -> str:
    needs = f" (needs <@{shared.blocked_by}>)" if shared.blocked_by else ""
    return f"• *{_name(member)}:* {_on_one_line(shared.blocker)}{needs}"


def _on_one_line(text: str) -> str:
    """A line of its own could pass for somebody else's answer."""
    return public("  ·  ".join(filter(None, map(str.strip, text.splitlines()))))


def _name(member: Member) -> str:
    """Not a mention, which would notify those who are away."""
    return defuse_groups(escape(member.name)) or "A member"
