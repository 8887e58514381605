"""A request to several people, a nudge, and the comments under a request."""

from collections.abc import Sequence

from bot.hyperactive import action_ids
from bot.hyperactive.items.controls import answer_buttons, more_button
from bot.hyperactive.items.item_view import SizeBudget, fitted
from bot.hyperactive.items.wording import due_of, joined, outcome_of, titled, words
from bot.hyperactive.lists.selection_view import ROW_SURFACE
from bot.hyperactive.shared import ids
from bot.hyperactive.shared.shared_wording import who_is_done
from bot.slack.blocks import Block, actions, button, context, section, sections
from bot.slack.message import Message
from bot.slack.text import escape_keeping_mentions
from cells.hyperactive.items.entries import Entry
from cells.hyperactive.shared.comments import Written
from cells.hyperactive.shared.nudges import Nudged
from cells.hyperactive.shared.several import Batch
from cells.hyperactive.vocabulary import Kind


def filed_batch_message(batch: Batch) -> Message:
    first = batch.entries[0]
    people = ", ".join(f"<@{each.item.teammate_id}> (#{each.item.number})" for each in batch.entries)
    whom = "each in their own" if batch.entries[1:] else "them in their"
    buttons = [_undo_all(batch), button("Who is done?", ids.EVERYBODY, str(first.item.id))]

    def draw(room: SizeBudget) -> list[Block]:
        return [
            *sections(f"📨 *Request filed*\n{words(first.item.text, room.text)}"),
            context(joined(due_of(first), f"Asked of {people}")),
            context(f"I'll ask {whom} work hours, and bring you the answers."),
            *_left_out("Left out", batch.left_out),
            actions(*buttons),
        ]

    return Message(f"Request filed: {words(first.item.text, 200)}", fitted(draw))


def batch_message(batch: Batch) -> Message:
    """A row for each person, under the line that says who is done."""
    first = batch.entries[0]
    buttons = [_undo_all(batch)] if batch.run else []
    if any(each.is_open for each in batch.entries):
        buttons += [
            button("Nudge the rest", ids.NUDGE_ALL, str(first.item.id)),
            button("Call it off for all", ids.CALL_OFF, str(first.item.id), "danger"),
        ]
    heading = f"📨 *{'Called off' if batch.run else 'Request'}*\n{words(first.item.text, 300)}"

    def draw(room: SizeBudget) -> list[Block]:
        line = who_is_done(first)
        return [
            section(heading),
            *([context(line)] if line else []),
            *(_person_row(each, first.item.text, room) for each in batch.entries),
            *([actions(*buttons)] if buttons else []),
        ]

    return Message(heading, fitted(draw))


def nudged_message(nudged: Nudged) -> Message:
    people = ", ".join(f"<@{each.item.teammate_id}>" for each in nudged.entries)
    text = f"👋 I'll nudge {people} in their work hours, about {titled(nudged.entries[0].item, 150)}"
    return Message(text, [section(text), *_left_out("Not nudged", nudged.left_out)])


def written_message(written: Written) -> Message:
    """For the writer."""
    entry, item = written.entry, written.entry.item
    when = "once I may message them" if written.is_held else "now"
    text = f"💬 I'll pass that on to <@{item.teammate_id}> {when}, under {titled(item, 100)}"
    blocks = [section(text), context(words(written.comment.text, 300))]
    if entry.is_open and item.kind == Kind.CARD:
        blocks += [
            context("The request still waits for your answer."),
            actions(
                *answer_buttons(item), more_button(item), block_id=f"{action_ids.ITEM_SURFACE}/{item.id}"
            ),
        ]
    return Message(text, blocks)


def comment_message(written: Written) -> Message:
    """For the other side."""
    item, who = written.entry.item, f"<@{written.comment.owner_id}>"
    quoted = "\n".join(f">{line}" for line in escape_keeping_mentions(written.comment.text).splitlines())
    buttons = [button("Write back", ids.WRITE, str(item.id)), more_button(item)]
    blocks = [
        section(f"💬 {who} wrote under {titled(item, 150)}"),
        *sections(quoted),
        context(f"What you write in this thread goes to {who}."),
        actions(*buttons, block_id=f"{ROW_SURFACE}/{item.id}"),
    ]
    return Message(f"{who} wrote under #{item.number}: {words(written.comment.text, 200)}", blocks)


def _person_row(entry: Entry, usual_text: str, room: SizeBudget) -> Block:
    item = entry.item
    state = "Accepted" if entry.shared and entry.shared.is_accepted else "Yet to answer"
    facts = joined(state, due_of(entry, short=True)) if entry.is_open else outcome_of(entry)
    own_text = words(item.text, room.text // 5) if item.text != usual_text else ""
    row = f"*#{item.number}* <@{item.teammate_id}> {own_text}".strip()
    return section(f"{row}\n{facts}", more_button(item), f"{ROW_SURFACE}/{item.id}")


def _undo_all(batch: Batch) -> Block:
    return button("Undo", action_ids.UNDO_RUN, f"{batch.run.start} {batch.run.stop}")


def _left_out(heading: str, causes: Sequence[str]) -> list[Block]:
    lines = [f"• {escape_keeping_mentions(cause)}" for cause in causes]
    return sections("\n".join([f"*{heading}*", *lines])) if lines else []
