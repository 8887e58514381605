"""What a panel posts in its thread: reports, answers, and how it ended."""

from collections.abc import Sequence

from bot.slack.blocks import Block, context, section
from bot.slack.markdown import NOTIFICATION_LIMIT, harmless, markdown_block, split_markdown
from bot.slack.message import Message, fits_one_message
from bot.slack.text import clip, escape
from bot.storm.panel_view import failure_blocks
from bot.storm.verdict_view import stands_table
from bot.storm.wording import first_few, line, source_name
from cells.storm.panels.record import PanelRecord, citations_of
from storage.tables.storm import PanelCallData, Step

SOURCES_SHOWN = 4
SENTENCES_SHOWN = 4


def paper_messages(calls: Sequence[PanelCallData]) -> list[Message]:
    """As few messages as it takes. Each report has its own blocks, so none can spill into the next."""
    messages: list[Message] = []
    can_share = False
    for call in calls:
        parts = split_markdown(harmless(call.text)) or ["…"]
        for number, part in enumerate(parts, 1):
            heading = _heading(call, f" · part {number} of {len(parts)}" if len(parts) > 1 else "")
            blocks = [*heading, markdown_block(part), *(_footnote(call) if number == len(parts) else [])]
            if can_share and _fit_together([*messages[-1].blocks, *blocks]):
                messages[-1] = Message(messages[-1].text, [*messages[-1].blocks, *blocks])
            else:
                summary = escape(f"{call.seat}: {part}" if call.seat else part)
                messages.append(Message(clip(summary, NOTIFICATION_LIMIT), blocks))
            can_share = len(parts) == 1
    return messages


def outcome_message(record: PanelRecord) -> Message:
    """An edit notifies nobody, so this is what tells the asker."""
    asker, verdict = f"<@{record.panel.owner_id}>", record.verdict
    if verdict is None:
        headline = f"{asker} panel #{record.panel.id} couldn’t finish."
        return Message(headline, [section(headline), *failure_blocks(record)])
    headline = f"{asker} the verdict is in: {line(verdict.recommendation, 700)}"
    invitation = context("Mention me here with a question, and I’ll answer from the reports.")
    return Message(headline, [section(headline), invitation, *stands_table(record, verdict)])


def _fit_together(blocks: Sequence[Block]) -> bool:
    """Slack expands Markdown into more blocks, so the reports together must be no more than one part."""
    markdown = "\n\n".join(block["text"] for block in blocks if block["type"] == "markdown")
    return fits_one_message(blocks) and len(split_markdown(markdown, limit=11_000)) == 1


def _heading(call: PanelCallData, part: str) -> list[Block]:
    if call.step == Step.FOLLOW_UP:
        return []
    role = " answers the contradictions" if call.step == Step.REBUTTAL else ""
    return [section(f"*{line(call.seat or '', 70)}*{role} · {line(call.model, 100)}{part}")]


def _footnote(call: PanelCallData) -> list[Block]:
    notes = [":warning: Cut off at the token limit."] if call.cut_off else []
    passages: dict[tuple[str, str], set[int]] = {}
    for each in citations_of(call):
        if each.source and each.passage:
            passages.setdefault((each.source, each.origin or ""), set()).add(each.passage)
    legend = [
        f"{clip(str(sorted(numbers)), 60)} {source_name(*source)}" for source, numbers in passages.items()
    ]
    notes += first_few(legend, SOURCES_SHOWN)
    return [*_sentences(call), *([context(" · ".join(notes))] if notes else [])]


def _sentences(call: PanelCallData) -> list[Block]:
    """The sources' whole sentences, those of failed quotations first."""
    excerpts = sorted((each for each in citations_of(call) if each.is_excerpt), key=lambda c: c.supported)
    lines = list(dict.fromkeys(f"[{each.passage}] {line(each.sentence, 650)}" for each in excerpts))
    return [context("\n".join(["*Quoted from*", *first_few(lines, SENTENCES_SHOWN)]))] if lines else []
