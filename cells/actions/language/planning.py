"""Turns a message's wishes into one plan. What is beyond doubt is done, and the rest is offered."""

from collections.abc import Sequence
from typing import get_args

from cells.actions.catalogue import catalogue
from cells.actions.declaration import ActionCall
from cells.actions.language.filling import filled
from cells.actions.language.people import with_their_zone
from cells.actions.language.phrases import Phrase
from cells.actions.language.plans import Do, Look, Plan, Propose, offer
from cells.actions.language.targets import MOST_AT_ONCE
from cells.actions.language.wishes import Wish, intents
from cells.actions.proposals.store import pin_of
from cells.actions.replies import Ask, Choice, Problem, Remark, Undoable
from cells.hyperactive.language.clauses import LIKELY, SURE_OF_ACTION, alike
from cells.kit.errors import Refusal

WORTH_A_BUTTON = 0.15
LIKELY_AMONG_OTHERS = 0.6
MANNERS = ("greeting", "thanks")
NOT_SURE = "I'm not sure what you mean."


async def plan_for(wishes: Sequence[Wish]) -> Plan:
    if len(wishes) > MOST_AT_ONCE:
        return [Problem(f"That is over {MOST_AT_ONCE} items, and I file at most {MOST_AT_ONCE} at once.")]
    manners = [wish for wish in wishes if wish.action in MANNERS]
    wishes = [wish for wish in wishes if wish.action not in MANNERS]
    if manners and all(wish.action == "chat" for wish in wishes):
        wishes = manners[:1]
    if len(wishes) == 1 and wishes[0].chance < SURE_OF_ACTION:
        return await _likeliest_readings(wishes[0])
    plans = [await _plan_of(wish) if wish.chance >= LIKELY_AMONG_OTHERS else [] for wish in wishes]
    if any(map(_acts, plans)):
        # A remark after a wish is often taken, but not surely, for a wish that fits nothing.
        plans = [
            plan if _acts(plan) or wish.chance >= SURE_OF_ACTION else []
            for wish, plan in zip(wishes, plans, strict=True)
        ]
    if all(_is_no_plan(plan) for plan in plans):
        return plans[0] or [Phrase.CHAT]
    left_out = [
        words
        for wish, plan in zip(wishes, plans, strict=True)
        for words in ([wish.text] if _is_no_plan(plan) else _left_out(wish, plan))
    ]
    is_sure = not left_out and all(wish.is_sure and not wish.is_doubted for wish in wishes)
    is_sure &= not _is_half_met(plans)
    parts = [part for plan in plans if not _is_no_plan(plan) for part in plan]
    wishes[0].is_doubted |= bool(left_out)
    return settled(parts, is_sure, _naming(left_out))


def _is_half_met(plans: Sequence[Plan]) -> bool:
    """Whether a clause fails or asks back, beside one about an item. The two may be halves of one wish."""
    fails = any(plan and all(isinstance(part, Problem | Propose | Ask) for part in plan) for plan in plans)
    return fails and any(_names_an_item(part) for plan in plans for part in plan)


def settled(parts: Plan, is_sure: bool, lead: str = "") -> Plan:
    """Each bare call that would change something is made at once or, with all the others, offered."""
    parts = [part for at, part in enumerate(parts) if part not in parts[:at] or not _names_an_item(part)]
    calls = [part for part in parts if isinstance(part, ActionCall) and not changes_nothing(part)]
    offered = [call for call in calls if not (is_sure and _has_undo(call))]
    together = [call for call in offered if call.action.work]
    plan: Plan = []
    for part in parts:
        if not (isinstance(part, ActionCall) and part in calls):
            plan.append(part)
        elif part not in offered:
            earlier = plan.pop() if plan and isinstance(plan[-1], Do) else None
            plan.append(Do((*earlier.calls, part) if isinstance(earlier, Do) else (part,)))
        elif part not in together:
            plan += offer([part], lead)
        elif part is together[0]:
            plan += offer(together, lead)
    if lead and not offered:
        at = next((at for at, part in enumerate(plan) if isinstance(part, Propose)), None)
        if at is not None and isinstance(first := plan[at], Propose):
            plan[at] = Propose(first.choices, f"{lead} {first.lead}".strip())
        else:
            plan.append(Remark(lead))
    return plan


def _names_an_item(part: object) -> bool:
    """Two clauses may ask for one change, as in "the trip is off, drop the flights"."""
    return isinstance(part, ActionCall) and pin_of(part) is not None


def changes_nothing(call: ActionCall) -> bool:
    return call.action.only_reads or call.action.only_asks


async def _plan_of(wish: Wish) -> Plan:
    try:
        if (reader := await with_their_zone(wish)) is not wish.reader:
            wish.reader = reader
            await wish.situation.parse(wish.read_time)
        if known := intents().get(wish.action):
            return await known.plan(wish)
        action = catalogue().get(wish.action)
        return await filled(wish, action) if action and not action.agent_only else []
    except Refusal as refusal:
        return [Problem(str(refusal))]


async def _likeliest_readings(wish: Wish) -> Plan:
    """Up to two, as buttons. If neither has one, the likeliest is answered as far as that changes nothing."""
    wish.is_doubted = True
    chances: dict[frozenset[str], Wish] = {}
    for action in wish.tagged.actions:
        chances.setdefault(alike(action), wish.read_as(action))
        if len(chances) > 3:
            break
    readings = [each for each in chances.values() if each.chance >= WORTH_A_BUTTON]
    plans = [await _plan_of(reading) for reading in readings]
    choices = [choice for choice in map(_as_choice, plans) if choice]
    choices = [choice for at, choice in enumerate(choices) if choice not in choices[:at]][:2]
    if choices[1:] and _as_choice(plans[0] or plans[1]):
        return [Propose(tuple(choices), f"{NOT_SURE} Is it one of these?")]
    if wish.chance >= LIKELY and not _is_no_plan(plans[0]):
        is_a_look = all(isinstance(part, Look) for part in plans[0])
        if not (is_a_look and choices):
            return settled(plans[0], False, _naming(_left_out(readings[0], plans[0])))
    return [Propose((choices[0],), NOT_SURE)] if choices else [Phrase.CHAT]


def _as_choice(plan: Plan) -> Choice:
    match plan:
        case [Look(as_call=ActionCall() as call)]:
            return (call,)
        case [Do(calls)] | [Propose((calls,))]:
            return calls
    calls = tuple(part for part in plan if isinstance(part, ActionCall))
    return calls if len(calls) == len(plan) and (len(calls) == 1 or all(c.action.work for c in calls)) else ()


def _is_no_plan(plan: Plan) -> bool:
    return all(part in (Phrase.CHAT, Phrase.FOREIGN) for part in plan)


def _acts(plan: Plan) -> bool:
    """Not if it only says why the wish can't be met."""
    return any(isinstance(part, ActionCall | Do | Propose | Look) for part in plan)


def _left_out(wish: Wish, plan: Plan) -> list[str]:
    return wish.left_out if _acts(plan) else []


def _naming(left_out: Sequence[str]) -> str:
    return f"I left out {' and '.join(f'“{words[:200]}”' for words in left_out)}." if left_out else ""


def _has_undo(call: ActionCall) -> bool:
    """What somebody else would hear of is tried, so that a mistake is named, and then becomes a proposal."""
    results = get_args(call.action.result) or (call.action.result,)
    is_undoable = all(isinstance(result, type) and issubclass(result, Undoable) for result in results)
    return is_undoable or call.action.is_only_proposed
