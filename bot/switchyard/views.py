"""How switchyard's advice, status and skills look."""

from bot.effort.wording import effort_name, what_goes_to
from bot.slack.blocks import (
    MENU_OPTIONS,
    Element,
    actions,
    button,
    context,
    option,
    section,
    sections,
    select,
)
from bot.slack.message import Message, notice
from bot.slack.requests import Tap
from bot.slack.text import clip, counted, escape
from cells.actions.routing import SkillForTask
from cells.kit.effort import Effort
from cells.kit.errors import Refusal
from cells.kit.judges import Check, Judge
from cells.switchyard.advice import Advice
from cells.switchyard.library import Catalog, Skill, SkillLibrary
from cells.switchyard.service import TASK_CHARACTERS_SENT, Switchyard

RUN_ACTION = "switchyard.run"
CORRECT_ACTION = "switchyard.correct"
PAGE_ACTION = "switchyard.skills"
SKILLS_A_PAGE = 30
BROKEN_NAMED = 5
LONGEST_LINE = 300
WHAT_IS_SENT = (
    f"the task (up to {TASK_CHARACTERS_SENT:,} characters), the skills' names and descriptions, "
    "the cap, and no history"
)


def advice_view(task: str, task_id: int, advice: Advice, catalog: Catalog, *, can_run: bool) -> Message:
    def run_button(name: str, place: int) -> Element:
        action_id, value = f"{RUN_ACTION}#{place}", _value(task_id, advice.effort, name)
        return button(f"Run with {name}", action_id, value, "primary" if advice.skill else None)

    effort = effort_name(advice.effort)
    if advice.skill:
        skill = catalog.find(advice.skill)
        about = f"\n{_summary(skill)}" if skill else ""
        headline = f"The skill *{escape(advice.skill)}* fits this task, at *{effort}* effort.{about}"
    else:
        headline = f"*No skill clearly fits.* The task calls for *{effort}* effort."
    near_misses = advice.nearest if advice.needs_skill >= advice.thresholds.needs_skill else []
    offered = [advice.skill] if advice.skill else near_misses
    buttons = [run_button(name, place) for place, name in enumerate(offered) if can_run]
    blocks = [
        section(headline),
        context(f"“{clip(escape(' '.join(task.split())), LONGEST_LINE)}”"),
        actions(*buttons, _corrections(task_id, advice)),
        context(escape(f"{advice.line}\n{advice.provenance}")),
    ]
    return Message(headline.partition("\n")[0].replace("*", ""), blocks)


def _corrections(task_id: int, advice: Advice) -> Element:
    names = list(advice.candidates)[: MENU_OPTIONS - 1]
    is_cut = len(names) < len(advice.candidates)
    options = [option(name or "No skill", _value(task_id, advice.effort, name)) for name in (*names, "")]
    return select(f"Correct it ({len(names)} likeliest)" if is_cut else "Correct it", options, CORRECT_ACTION)


def correction_view(given: SkillForTask, effort: Effort | None, judge: Judge, *, can_run: bool) -> Message:
    skill = given.skill
    effect = (
        f"{escape(judge.name)} is sent no examples, so its advice won't change."
        if judge.destination
        else "It counts when I route your tasks, and nobody else sees it."
    )
    if skill is None:
        return notice(f"I've kept that task as your example of one that needs no skill. {effect}")
    text = f"I've kept that task as your example of *{escape(skill)}*. {effect}"
    run = button(f"Run with {skill}", RUN_ACTION, _value(given.task_id, effort, skill))
    return Message(text, [section(text, run if can_run else None)])


def status_view(switchyard: Switchyard, skills: Check) -> Message:
    thresholds = switchyard.thresholds
    rules = (
        f"Thresholds: needs_skill {thresholds.needs_skill:.2f}, P {thresholds.probability:.2f} and "
        f"confidence {thresholds.confidence:.2f} ({'measured' if switchyard.calibrated else 'uncalibrated'})"
        f" · effort cap {switchyard.cap}"
    )
    blocks = [
        section(
            "*switchyard* says which skill fits a task. Try `/switchyard draft this week's status report`."
        ),
        section(f"*Judge*\n{escape(what_goes_to(switchyard.judge, WHAT_IS_SENT))}"),
        section(f"*Skills*\n{escape(skills.detail)}", button("List them", PAGE_ACTION, "0")),
        context(rules),
    ]
    return Message("switchyard status", blocks)


def checks_view(checks: list[Check]) -> Message:
    lines = "\n".join(
        f"{':white_check_mark:' if check.ok else ':warning:'} *{escape(check.name)}*  {escape(check.detail)}"
        for check in checks
    )
    return Message("switchyard check", sections(lines))


def skills_view(catalog: Catalog, start: int) -> Message:
    faults = [*(f"Skipped *{each.folder}*: {each.reason}" for each in catalog.broken), *catalog.warnings]
    rows: list[str | Skill] = [*faults, *catalog.skills.values()]
    start = start if start < len(rows) else 0
    end = min(start + SKILLS_A_PAGE, len(rows))
    lines = [
        f"*{escape(row.name)}*{' _built in_' if row.is_shipped else ''}{_examples(row)}\n{_summary(row)}"
        if isinstance(row, Skill)
        else f":warning: {escape(row)}"
        for row in rows[start:end]
    ]
    title = counted(len(catalog.skills), "skill")
    shown = f", showing {start + 1:,} to {end:,}" if len(rows) > SKILLS_A_PAGE else ""
    turns = [("Previous", max(0, start - SKILLS_A_PAGE), start > 0), ("Next", end, end < len(rows))]
    buttons = [button(label, f"{PAGE_ACTION}#{label}", str(to)) for label, to, exists in turns if exists]
    blocks = [
        section(f"*{title}*{shown}"),
        *sections("\n".join(clip(line, LONGEST_LINE) for line in lines)),
        *([actions(*buttons)] if buttons else []),
        context("Whoever runs Cellbot can add the team's own skills."),
    ]
    return Message(title, blocks)


def _examples(skill: Skill) -> str:
    return f" · {counted(len(skill.examples), 'example')}" if skill.examples else ""


def _summary(skill: Skill) -> str:
    """A description goes on to say when to use the skill, which is for the judge."""
    return clip(escape(skill.description.partition(". Use ")[0].rstrip(".")) + ".", LONGEST_LINE)


async def check_skills(library: SkillLibrary) -> Check:
    try:
        catalog = await library.catalog()
    except Refusal as refusal:
        return Check("skills", False, str(refusal))
    sentences = [f"{counted(len(catalog.skills), 'skill')} to choose from."]
    sentences += [f"Skipped {each.folder}: {each.reason}" for each in catalog.broken[:BROKEN_NAMED]]
    if others := len(catalog.broken[BROKEN_NAMED:]):
        sentences.append(f"/switchyard skills names {others:,} more that are skipped.")
    sentences += catalog.warnings[:BROKEN_NAMED]
    if others := len(catalog.warnings[BROKEN_NAMED:]):
        sentences.append(f"/switchyard skills has {counted(others, 'more warning')}.")
    return Check("skills", not catalog.broken, " ".join(sentences))


def tapped_skill(tap: Tap) -> SkillForTask:
    """What a button under a piece of advice stands for."""
    advice, _, skill = tap.value.partition(":")
    return SkillForTask(task_id=int(advice.partition("/")[0]), skill=skill or None)


def tapped_effort(tap: Tap) -> Effort | None:
    """The effort that was advised, if the button names one."""
    effort = tap.value.partition(":")[0].partition("/")[2]
    return Effort(effort) if effort else None


def _value(task_id: int, effort: Effort | None, skill: str) -> str:
    return f"{task_id}/{effort or ''}:{skill}"
