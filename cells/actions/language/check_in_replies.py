"""Words that a person writes in their DM while a check-in waits for their answer."""

from collections.abc import Sequence
from datetime import timedelta

from sqlmodel import col, select

from cells.actions.declaration import ActionCall
from cells.actions.language.intents.check_ins import as_check_in_answer
from cells.actions.language.planning import MANNERS, NOT_SURE
from cells.actions.language.plans import Do, Plan, Propose
from cells.actions.language.wishes import Wish
from cells.actions.replies import Choice
from cells.hyperactive.channels.typed_answers import rounds_awaiting
from cells.hyperactive.context import PersonContext
from cells.hyperactive.language.question_form import is_a_question
from cells.hyperactive.language.references import numbers_in
from cells.kit.errors import Refusal
from storage.tables.conversation import Turn

WAITS_FOR = timedelta(hours=3)
RIGHT_AFTER = timedelta(minutes=20)
MAY_BE_AN_ANSWER = 0.1
"""The tagger's chance from which words are offered as an answer, though they come later."""
_STATEMENTS = frozenset({"chat", "foreign", "done", "note", "promise_stated", "wait", "checkin_answer"})
"""What a report of one's work is read as. Anything else asks for something."""


async def as_reply_to_check_in(wishes: Sequence[Wish], plan: Plan) -> Plan | None:
    """A preview in place of `plan`, or beside it. None if the message is not for the check-in."""
    wish, said = wishes[0], wishes[0].said
    actions = {each.action for each in wishes if each.action not in MANNERS}
    is_by_number = any(numbers_in(span.text) for each in wishes for span in each.spans("item"))
    is_in_parts = "checkin_answer" in actions and len(wishes) > 1
    is_a_statement = actions and actions <= _STATEMENTS and not (is_by_number or said.text.endswith("?"))
    if not (said.is_private and said.place and not said.thread_ts and is_a_statement):
        return None
    if actions == {"checkin_answer"} and not is_in_parts:
        return None
    follows = await wish.look(_directly_follows_question, wish)
    is_direct, other = bool(follows) and not is_a_question(said.text), _as_choice(plan)
    chance = max(each.tagged.actions.get("checkin_answer", 0.0) for each in wishes)
    is_likely = follows is not None and chance >= MAY_BE_AN_ANSWER
    if not (is_in_parts or (is_direct and " " in said.text if other else is_direct or is_likely)):
        return None
    try:
        answers = _choices_in(await as_check_in_answer(wish))
    except Refusal:
        return None
    wish.suits_a_model = not (is_direct or is_in_parts)
    if other and not is_in_parts:
        return [
            Propose((other, *(each for each in answers if each != other)), f"{NOT_SURE} Is it one of these?")
        ]
    return [Propose(answers)]


def _directly_follows_question(ctx: PersonContext, wish: Wish) -> bool | None:
    """None if no check-in has asked lately."""
    asked_at, said_at = max(rounds_awaiting(ctx).values(), default=None), wish.reader.now
    if asked_at is None or said_at - asked_at > WAITS_FOR:
        return None
    if said_at - asked_at > RIGHT_AFTER:
        return False
    answered = select(Turn.id).filter_by(**ctx.owner, conversation=wish.said.place, available_at=None)
    return ctx.session.exec(answered.where(col(Turn.created_at) >= asked_at)).first() is None


def _choices_in(plan: Plan) -> tuple[Choice, ...]:
    return next((part.choices for part in plan if isinstance(part, Propose)), None) or (_as_choice(plan),)


def _as_choice(plan: Plan) -> Choice:
    """All that the plan would do, as one button."""
    calls: list[ActionCall] = []
    for part in plan:
        match part:
            case Do(together) | Propose((together, *_)):
                calls += together
            case ActionCall():
                calls.append(part)
    return tuple(calls) if len(calls) == 1 or all(call.action.work for call in calls) else ()
