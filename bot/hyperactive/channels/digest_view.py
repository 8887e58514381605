"""A round's digest, cut into the message in the channel and those in its thread."""

from collections.abc import Iterator

from bot.hyperactive.channels import ids
from bot.hyperactive.channels.wording import answer_lines, blocker_line, name_of, short_day
from bot.slack.blocks import MESSAGE_BLOCKS, Block, actions, button, context, section, sections
from bot.slack.message import Message, fits_one_message
from bot.slack.text import counted
from cells.hyperactive.channels.digest import ChannelDigest

BLOCKS_IN_CHANNEL = 16


def digest_pages(digest: ChannelDigest) -> list[Message]:
    title = f"Channel check-in for {short_day(digest.day)}"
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
    if digest.blockers:
        yield from sections(
            "\n".join(["🚧 *Blockers*", *(blocker_line(each, digest.day) for each in digest.blockers)])
        )
    if digest.away:
        yield from sections(f"*Away:* {', '.join(map(name_of, digest.away))}")
    for member, shared in digest.answers:
        if lines := answer_lines(digest.questions, shared):
            yield from sections("\n".join([f"*{name_of(member)}*", *lines]))
