"""A proposal as a question with buttons. It shows all that a tap would do."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from string import Formatter

from bot.hyperactive import action_ids as ids
from bot.hyperactive.channels.wording import whole_answer
from bot.hyperactive.items.wording import joined, moment, words
from bot.hyperactive.lists.selection_view import row_of
from bot.slack.blocks import Block, actions, button, context, exact_text, section, sections
from bot.slack.message import Message
from bot.slack.text import counted, escape
from cells.actions.channels.check_in_answers import TypedAnswer
from cells.actions.declaration import ActionCall, Question
from cells.actions.inputs import user_id_in
from cells.actions.items.changing import reschedule
from cells.actions.items.filing import NewCard
from cells.actions.proposals.store import pin_of
from cells.actions.replies import Choice, Proposed
from cells.actions.storm.panels import NewPanel
from cells.actions.tools import Tool
from cells.hyperactive.items.card_options import YES_NO
from cells.hyperactive.language.question_form import is_yes_no
from cells.hyperactive.timing.hours import Hours
from cells.hyperactive.vocabulary import MAX_TEXT
from cells.hyperactive.when import Period, Repeat, When
from cells.hyperactive.when.words import length_text

MOST_LISTED = 12
LONGEST_IN_A_LIST = 300
MAIN_FIELDS = ("text", "title", "question")
"""The input's own words, which stand on a line by themselves."""
NOT_FACTS = ("item", "everybody", "action", "takes_part", "wanted")
LABELS = {"to": "To ", "recommend": "Recommended: ", "sources": "It would read: "}
_MARKUP = re.compile(r"([*_~`]).+\1", re.S)
_OPTIONAL_PART = re.compile(r"\[([^\]]*)\]")


def proposal_message(proposed: Proposed) -> Message:
    decline = button("No thanks", ids.CHOOSE + "#no", str(proposed.id))
    if len(proposed.choices) > 1:
        lead = escape(proposed.lead or "Which do you mean?")
        return Message(lead, [section(lead), *_rows(proposed), actions(decline)])
    (choice,) = proposed.choices
    question = _question_of(choice)
    accept = button(question.button, ids.CHOOSE, f"{proposed.id} 0", "primary")
    if len(choice) > 1:
        lines, facts = _listed(choice, proposed), []
    else:
        lines, facts = [_subject(choice[0], proposed, 2 * MAX_TEXT)], _facts(choice[0], proposed.hours)
    text = "\n".join(filter(None, [escape(proposed.lead), f"*{_asked(choice, proposed.hours)}*", *lines]))
    details = joined(*facts)
    small = [context(details)] if 0 < len(details) <= 2 * LONGEST_IN_A_LIST else sections(details)
    return Message(text, [*sections(text), *_as_written(choice), *small, actions(accept, decline)])


def _as_written(choice: Choice) -> list[Block]:
    """Words with a star, say, are shown once more, since `mrkdwn` would hide it."""
    texts = (value for name, value in choice[0].given if isinstance(value, str) and name in MAIN_FIELDS)
    return [
        exact_text(text)
        for text in texts
        if not choice[1:] and _MARKUP.search(text) and len(text) <= MAX_TEXT
    ]


def _rows(proposed: Proposed) -> list[Block]:
    questions = [_asked(choice, proposed.hours) for choice in proposed.choices]
    is_one_question = len(set(questions)) == 1
    blocks = [context(questions[0])] if is_one_question else []
    for index, (choice, question) in enumerate(zip(proposed.choices, questions, strict=True)):
        text = "\n".join(
            filter(None, ["" if is_one_question else f"*{question}*", *_listed(choice, proposed)])
        )
        *above, last = sections(text or question)
        pick = button(_question_of(choice).button, ids.CHOOSE, f"{proposed.id} {index}")
        blocks += [*above, last | {"accessory": pick}]
    return blocks


def _is_alike(choice: Choice) -> bool:
    """Whether one question asks for all of the calls."""
    first = choice[0]
    named = _named_in(first.question) - {"this"}
    return all(
        call.question == first.question
        and all(getattr(call.given, name) == getattr(first.given, name) for name in named)
        for call in choice
    )


def _question_of(choice: Choice) -> Question:
    question = choice[0].question
    if len(choice) == 1:
        return question
    if _is_alike(choice) and (question.for_several or "this" in _named_in(question)):
        return question.for_several or question
    return Question("Do all of this?", "Do it all")


def _asked(choice: Choice, hours: Hours) -> str:
    question, call = _question_of(choice), choice[0]
    values = {name: _shown(call, name, hours) for name in _named_in(question) - {"this"}}
    values["this"] = "this" if len(choice) == 1 else f"these {counted(len(choice), 'item')}"

    def if_filled(part: re.Match[str]) -> str:
        return part[1] if all(values[name] for name in _named_in(Question(part[1]))) else ""

    return _OPTIONAL_PART.sub(if_filled, question.text).format_map(values)


def _named_in(question: Question) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(question.text) if name}


def _listed(choice: Choice, proposed: Proposed) -> list[str]:
    """What another person would read is never cut."""
    has_one_question = len(choice) == 1 or _question_of(choice).button != "Do it all"
    lines = []
    for call in choice[:MOST_LISTED]:
        limit = 2 * MAX_TEXT if call.action.is_only_proposed else LONGEST_IN_A_LIST
        asked = "" if has_one_question else _asked((call,), proposed.hours)
        line = joined(asked, _subject(call, proposed, limit), *_facts(call, proposed.hours))
        lines.append(f"• {line}" if choice[1:] and not (has_one_question and pin_of(call)) else line)
    return [*lines, *([f"…and {len(choice) - MOST_LISTED} more."] if choice[MOST_LISTED:] else [])]


def _subject(call: ActionCall, proposed: Proposed, limit: int) -> str:
    if isinstance(call.given, TypedAnswer):
        return whole_answer(call.given.questions, call.given.shared)
    pin, named = pin_of(call), _named_in(call.question)
    item = row_of(proposed.entries[pin.id]) if pin and pin.id in proposed.entries else ""
    own = (
        words(value, limit)
        for name, value in call.given
        if name in MAIN_FIELDS and name not in named and value
    )
    return "\n".join(filter(None, [item, *own]))


def _facts(call: ActionCall, hours: Hours) -> list[str]:
    given, told = call.given, {*_named_in(call.question), *MAIN_FIELDS, *NOT_FACTS}
    filled = (
        given.model_dump(exclude_defaults=True).keys() & Tool(call.action).parameters["properties"].keys()
    )
    facts = []
    for name, value in given:
        if name in filled and name not in told:
            label = name.replace("_", " ").capitalize() + (" " if isinstance(value, When) else ": ")
            facts.append(LABELS.get(name, label) + (_shown(call, name, hours) or "none"))
    if isinstance(given, NewCard) and not given.options:
        has_buttons = given.recommend or is_yes_no(given.question)
        facts.insert(0, f"Options: {', '.join(YES_NO)}" if has_buttons else "They reply in words")
    if isinstance(given, NewPanel) and given.attachments:
        facts.append(f"Files: {escape(', '.join(file.name for file in given.attachments))}")
    if problem := getattr(given, "time_problem", ""):
        facts.append(f"{escape(problem)} You can set the time once it is filed.")
    return facts


def _shown(call: ActionCall, name: str, hours: Hours) -> str:
    match name, getattr(call.given, name):
        case _, None | "" | ():
            return ""
        case "who", str(who):
            return f"<@{user_id_in(who)}>"
        case "goal", _ if call.goal:
            return f"{words(call.goal.text, LONGEST_IN_A_LIST)} (#{call.goal.number})"
        case "people", tuple(people):
            return ", ".join(f"<@{user_id}>" for user_id in people)
        case "channel", str(channel):
            return f"<#{channel}>"
        case "days", When() as until:
            return f"the time until {_time(until, hours)}"
        case "days", (starts, ends):
            return f"the time from {moment(starts, hours)} to {moment(ends, hours)}"
        case _, When(has_time=True, has_day=False, fixed=False) as hour if call.action is reschedule:
            return f"{hour.at.astimezone(hours.zone):%H:%M}"  # It keeps the item's day.
        case _, When(has_time=False, repeat=Repeat() as repeat) if call.action is reschedule:
            return repeat.describe_days() + repeat.describe_end()  # It keeps the item's hour.
        case "warning", timedelta() as warning:
            return f"{length_text(warning)} before" if warning else ""
        case _, value:
            return _value(value, hours)


def _value(value: object, hours: Hours) -> str:
    match value:
        case When():
            return _time(value, hours)
        case Period():
            return _days(value.days, is_unbroken=not value.skipped)
        case timedelta():
            length = abs(value)
            amount = counted(length.days, "day") if length.days else f"{length.seconds // 60} minutes"
            return f"{amount} {'later' if value.days >= 0 else 'earlier'}"
        case bool():
            return "yes" if value else "no"
        case tuple():
            return ", ".join(_value(getattr(each, "name", each), hours) for each in value)
    return words(str(value), 2 * MAX_TEXT)


def _time(when: When, hours: Hours) -> str:
    first = moment(when.at, hours, has_time=when.has_time)
    return f"{when.repeat.describe()}, first {first}" if when.repeat else first


def _days(days: Sequence[date], *, is_unbroken: bool) -> str:
    named = [f"{day:%a} {day.day} {day:%b}" for day in days]
    return " to ".join(dict.fromkeys((named[0], named[-1]))) if is_unbroken else ", ".join(named)
