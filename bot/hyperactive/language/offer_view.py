"""A guess at what somebody meant, as a question with buttons."""

from bot.hyperactive import action_ids as ids
from bot.hyperactive.items.wording import ICONS, joined, moment, words
from bot.hyperactive.lists.selection_view import row_of
from bot.slack.blocks import Block, actions, button, context, section, sections
from bot.slack.message import Message
from bot.slack.text import counted, escape
from cells.actions.language import steps
from cells.actions.language.replies import Offer
from cells.actions.language.steps import Step
from cells.hyperactive.language.plain_words import StatedItem, StatedKind
from cells.hyperactive.timing.hours import Hours
from cells.hyperactive.vocabulary import MAX_TEXT, Kind
from cells.hyperactive.when import When

MOST_LISTED = 12
TIME_LABELS = {StatedKind.PROMISE: "Due", StatedKind.GOAL: "Follow up", StatedKind.DECISION: "Revisit"}


def offer_message(offer: Offer) -> Message:
    decline = button("No thanks", ids.CHOOSE + "#no", str(offer.id))
    if len(offer.choices) > 1:
        lead = escape(offer.lead or "Which do you mean?")
        rows = [
            section(
                _subject(choice.steps[0], offer), button(_label(choice.steps), ids.CHOOSE, f"{offer.id} {at}")
            )
            for at, choice in enumerate(offer.choices)
        ]
        same = {_question(choice.steps, offer.hours).replace("*", "") for choice in offer.choices}
        asked = [context(same.pop())] if len(same) == 1 else []
        return Message(lead, [section(lead), *asked, *rows, actions(decline)])
    wanted = offer.choices[0].steps
    question = "\n".join(filter(None, (escape(offer.lead), _question(wanted, offer.hours))))
    accept = button(_label(wanted), ids.CHOOSE, f"{offer.id} 0", "primary")
    text, blocks = _asking(question, wanted, offer)
    return Message(text, [*blocks, actions(accept, decline)])


def facts_of_stated(stated: StatedItem, hours: Hours) -> list[str]:
    facts = [f"To {words(stated.to, 100)}"] if stated.to else []
    if stated.when:
        repeats = ", and it repeats" if stated.when.repeat else ""
        facts.append(f"{TIME_LABELS[stated.kind]} {_at(stated.when, hours)}{repeats}")
    if stated.when_problem:
        facts.append(f"{escape(stated.when_problem)} You can set the time once it is filed.")
    return facts


def _asking(question: str, wanted: tuple[Step, ...], offer: Offer) -> tuple[str, list[Block]]:
    if len(wanted) == 1 and isinstance(wanted[0], steps.File):
        text, facts = (
            f"{question}\n{words(wanted[0].stated.text, MAX_TEXT)}",
            facts_of_stated(wanted[0].stated, offer.hours),
        )
        return text, [*sections(text), *([context(joined(*facts))] if facts else [])]
    lines = [_subject(step, offer) for step in wanted[:MOST_LISTED]]
    lines += [f"…and {len(wanted) - MOST_LISTED} more."] if wanted[MOST_LISTED:] else []
    return question, sections("\n".join(filter(None, [question, *lines])))


def _subject(step: Step, offer: Offer) -> str:
    if isinstance(step, steps.File):
        return joined(f"• {words(step.stated.text, 150)}", *facts_of_stated(step.stated, offer.hours))
    if isinstance(step, steps.SendRequest | steps.Wait):
        return joined(words(step.text, MAX_TEXT), f"Due {_at(step.when, offer.hours)}" if step.when else None)
    return row_of(offer.entries[step.item.id]) if isinstance(step, steps.OnItem) else ""


def _question(wanted: tuple[Step, ...], hours: Hours) -> str:
    step = wanted[0]
    this = "this" if len(wanted) == 1 else f"these {counted(len(wanted), 'item')}"
    match step:
        case steps.File():
            kind = step.stated.kind
            return f"{ICONS[Kind(kind)]} *File {this}{'' if wanted[1:] else f' {kind}'}?*"
        case steps.SendRequest() | steps.Wait():
            return _whether_to_await(step)
        case steps.Close():
            return f"*Mark {this} done?*" if step.do == "done" else f"*Drop {this}?*"
        case steps.Postpone(do="snooze"):
            return f"*Snooze {this}{f' until {_at(step.when, hours)}' if step.when else ''}?*"
        case steps.Postpone(by=by) if by:
            length = counted(abs(by).days, "day") if abs(by).days else f"{abs(by).seconds // 60} minutes"
            return f"*Move {this} {length} {'later' if by.days >= 0 else 'earlier'}?*"
        case steps.Postpone():
            return f"*Move {this}{f' to {_new_time(step.when, hours)}' if step.when else ''}?*"
        case steps.AddNote():
            return f"*Add “{words(step.text, 200)}” as a note?*"
        case steps.Retitle():
            return f"*Rename {this} to “{words(step.text, 200)}”?*"
        case steps.Answer():
            return f"*Answer “{words(step.option, 75)}”?*"
        case steps.Reopen():
            return f"*Reopen {this}?*"
        case steps.TakeBack():
            return "*Take back your last change?*"
        case _:
            return _question_about_hours(step, hours)


def _question_about_hours(step: steps.OnHours, hours: Hours) -> str:
    match step:
        case steps.PauseReminders():
            return f"*Hold your reminders until {_at(step.until, hours) if step.until else 'you resume'}?*"
        case steps.ResumeReminders():
            return "*Start your reminders again?*"
        case steps.TakeDaysOff():
            days = " to ".join(f"{day:%a} {day.day} {day:%b}" for day in sorted({step.first, step.last}))
            return f"*Take {days} off{', apart from the days that you work' if step.skipped else ''}?*"
        case steps.TakeHoursOff():
            return f"*Take time off from {moment(step.starts, hours)} to {moment(step.ends, hours)}?*"
        case steps.CancelTimeOff():
            ends = sorted({min(step.days), max(step.days)})
            return (
                f"*Cancel your time off for {' to '.join(f'{day:%a} {day.day} {day:%b}' for day in ends)}?*"
            )
        case steps.SetHours():
            rules = {
                "work hours": step.work_hours,
                "work days": step.work_days,
                "quiet hours": step.quiet_hours,
            }
            return f"*Set your {' and '.join(f'{name} to {rule}' for name, rule in rules.items() if rule)}?*"


def _whether_to_await(step: steps.SendRequest | steps.Wait) -> str:
    if isinstance(step, steps.SendRequest):
        return f"{ICONS[Kind.REQUEST]} *Ask <@{step.teammate}> to do this?*"
    return f"{ICONS[Kind.WAIT]} *Add this to what you wait for?* Nobody is told."


def _label(wanted: tuple[Step, ...]) -> str:
    labels = {
        "file": "File them" if wanted[1:] else "File it",
        "request": "Send the request",
        "wait": "Add it",
        "done": "Mark done",
        "drop": "Drop",
        "reschedule": "Move",
        "snooze": "Snooze",
        "rename": "Rename",
        "note": "Add the note",
        "reopen": "Reopen",
        "undo": "Undo",
    }
    return labels.get(wanted[0].do, "Yes")


def _at(when: When, hours: Hours) -> str:
    return moment(when.at, hours, has_time=when.has_time)


def _new_time(when: When, hours: Hours) -> str:
    """An hour alone keeps the item's day."""
    is_only_an_hour = when.has_time and not (when.has_day or when.fixed)
    return f"{when.at.astimezone(hours.zone):%H:%M}" if is_only_an_hour else _at(when, hours)
