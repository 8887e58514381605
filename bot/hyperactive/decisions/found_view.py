"""The decisions that a person asked for. Only they see this, since it may quote several logs."""

from bot.hyperactive.decisions import ids
from bot.hyperactive.decisions.post_view import decided_on, link_to_post
from bot.hyperactive.items.controls import more_button
from bot.hyperactive.items.wording import joined, moment, titled, words
from bot.hyperactive.lists.selection_view import ROW_SURFACE
from bot.slack.blocks import Block, Element, actions, button, context, section
from bot.slack.message import Message
from bot.slack.text import escape_keeping_mentions
from cells.actions.decisions.logs import DecisionQuery
from cells.hyperactive.decision_log.reasons import Reasons, why_and_dissent
from cells.hyperactive.decisions.found import PAGE, Decision, FoundDecisions
from cells.hyperactive.items.entries import Entry
from cells.hyperactive.vocabulary import Status

HOW_TO_SHARE = "`/hyperactive decide TEXT --share` enters one in a channel's log."
BY_WORDS_ONLY = (
    "I can't compare all of them by meaning at the moment, so I may have missed one in other words."
)


def found_message(found: FoundDecisions) -> Message:
    where = found.channel and f"in <#{found.channel}>"
    topic = found.words and f"“{words(found.words, 80)}”"
    days = " to ".join(f"{day:%a} {day.day} {day:%b}" for day in dict.fromkeys(found.days or ()))
    what = " ".join(filter(None, ["decisions", where, topic and f"about {topic}", days and f"for {days}"]))
    heading = f"*D{what[1:]}*" if found.decisions else f"I found no {what}. {HOW_TO_SHARE}"
    if found.decisions and found.is_only_near:
        heading = f"*No decision mentions {topic}.* These are the nearest in meaning, and may be unrelated."
    blocks = [section(heading), *map(_row, found.decisions)]
    if found.check_failed:
        cause = escape_keeping_mentions(found.check_failed)
        blocks.append(context(f":warning: I couldn't check your channels, so I left their logs out. {cause}"))
    if not found.is_by_meaning:
        blocks.append(context(BY_WORDS_ONLY))
    if buttons := _buttons(found):
        blocks.append(actions(*buttons))
    return Message(heading, blocks)


def _row(decision: Decision) -> Block:
    if isinstance(decision, Entry):
        item = decision.item
        filed = moment(item.created_at, decision.hours, has_time=False, short=True)
        facts = joined("Yours" if item.shared_in else "Only you see this", f"Filed {filed}")
        text = _lines(titled(item, 200), item.status == Status.DROPPED, *why_and_dissent(item.why), facts)
        return section(text, more_button(item), f"{ROW_SURFACE}/{item.id}")
    facts = joined(
        f"<#{decision.channel}>",
        f"<@{decision.owner_id}>",
        decided_on(decision),
        f"Was: {words(decision.earlier[-1]['choice'], 80)}" if decision.earlier else None,
        link_to_post(decision),
    )
    title = f"*{words(decision.choice, 200)}*"
    return section(_lines(title, decision.is_dropped, decision.why, decision.dissent, facts))


def _lines(title: str, is_dropped: bool, why: str, dissent: str, facts: str) -> str:
    why = Reasons.read(why).why
    head = f"🗑️ Dropped: {title}" if is_dropped else f"🧭 {title}"
    reasons = [why and f"Why: {words(why, 200)}", dissent and f"Dissent: {words(dissent, 150)}"]
    return "\n".join(filter(None, [head, *reasons, facts]))


def _buttons(found: FoundDecisions) -> list[Element]:
    def page(label: str, offset: int) -> Element:
        query = DecisionQuery(words=found.words, channel=found.channel, days=found.days, offset=offset)
        return button(label, f"{ids.PAGE}#{offset}", query.model_dump_json())

    return [
        *([page("Back", max(0, found.offset - PAGE))] if found.offset else []),
        *([page("Show more", found.offset + PAGE)] if found.has_more else []),
        *([button("Export as Markdown", ids.EXPORT, found.channel)] if found.has_shared else []),
    ]
