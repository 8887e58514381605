"""What a person reads before a decision of theirs is shared: all of its words, never shortened."""

from collections.abc import Mapping

from bot.hyperactive.decisions import ids
from bot.slack.blocks import (
    MENU_OPTIONS,
    Block,
    View,
    actions,
    button,
    context,
    form_field,
    modal,
    option,
    section,
    sections,
    select,
)
from bot.slack.message import Message
from bot.slack.text import escape_keeping_mentions, link
from cells.actions.decisions.previewing import SharePreview
from storage.tables.item_kinds import DecisionData

WHAT_IS_SHARED = (
    "The channel sees these words, with your name and the day, and is told when you change or drop the "
    "decision. Your goal, your notes and your earlier choices stay private."
)


def preview_message(preview: SharePreview, *, has_changed: bool = False) -> Message:
    lead = "The decision has changed since you read it. " if has_changed else ""
    if preview.channel:
        question = f"{lead}Share this in <#{preview.channel}>? Nothing is posted yet."
        share = button("Share it", ids.CONFIRM_SHARE, f"{preview.pin} {preview.channel}", "primary")
    else:
        question = f"{lead}Share this? Nothing is posted yet."
        share = button("Share…", ids.SHARE, str(preview.pin), "primary")
    keep = button("Keep it private", ids.KEEP_PRIVATE, str(preview.pin))
    return Message(
        question, [section(question), *_words(preview), context(WHAT_IS_SHARED), actions(share, keep)]
    )


def preview_form(preview: SharePreview, channel_names: Mapping[str, str]) -> View:
    """`channel_names` are those to pick from, if the preview has no channel yet."""
    if preview.channel:
        blocks = [section(f"Share this in <#{preview.channel}>?"), *_words(preview)]
    else:
        blocks = [*_words(preview), _channel_field(preview, channel_names)]
    metadata = f"{preview.pin} {preview.channel or ''}"
    return modal("Share a decision", [*blocks, context(WHAT_IS_SHARED)], ids.SHARE_FORM, "Share", metadata)


def _channel_field(preview: SharePreview, channel_names: Mapping[str, str]) -> Block:
    by_name = sorted(channel_names, key=channel_names.__getitem__)
    options = [option(f"#{channel_names[each]}", each) for each in by_name]
    rest = (
        f"These are your first {MENU_OPTIONS}. "
        f"For another, type /hyperactive share {preview.number} #channel."
    )
    hint = rest if options[MENU_OPTIONS:] else None
    return form_field("channel", "Channel", select("Pick a channel", options), hint=hint)


def who_sees_changes(item: DecisionData) -> list[Block]:
    """For a form that changes a decision which may be shared already."""
    logs = ", ".join(f"<#{channel}>" for channel in item.shared_in)
    return (
        [context(f"This decision is shared: the choice and Why that you write here go to {logs}.")]
        if logs
        else []
    )


def _words(preview: SharePreview) -> list[Block]:
    parts = (("🧭 *Decision*", preview.choice), ("*Why*", preview.why), ("*Dissent*", preview.dissent))
    lines = [f"{head}\n{escape_keeping_mentions(text)}" for head, text in parts if text]
    lines += [f"*Source*\n{link(preview.link, preview.link)}"] if preview.link else []
    return [block for line in lines for block in sections(line)]
