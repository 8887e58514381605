"""How efforts and judges read. All of it is plain text."""

from collections.abc import Collection

from cells.adaptive.history import PickEvent, PickOutcome
from cells.effortless.choice import EffortChoice, Picker
from cells.kit.effort import Effort
from cells.kit.judges import Judge
from cells.kit.picks import Pick

PICKED_BY = {
    Picker.NAMED: "named in your message",
    Picker.HAND: "picked by you",
    Picker.SWITCHYARD: "advised by switchyard",
    Picker.EFFORTLESS: "picked by effortless",
    Picker.FOLLOW_UP: "kept for a short follow-up",
    Picker.ADAPTIVE: "picked by adaptive",
    Picker.PREVIOUS: "kept from the turn before",
    Picker.ADAPTIVE_DEFAULT: "your adaptive default",
    Picker.CEILING: "the team's ceiling",
    Picker.MODEL_DEFAULT: "the model's default",
    Picker.THINK_HARDER: "you asked to think harder",
    Picker.CACHE: "kept, as the cached conversation is worth more than a change would save",
}


def effort_name(level: str) -> str:
    """In a sentence or on a button. Commands and settings spell it `xhigh`."""
    return "extra high" if level == Effort.XHIGH else level


def quiet_line(choice: EffortChoice, admitted: Collection[Effort] = tuple(Effort), model: str = "") -> str:
    """The effort as a model that admits those rungs gets it, who picked it, and how sure they were.

    Give `model` where the effort picks the model.
    """
    if not (admitted or model):
        return "This model takes no effort setting"
    effort = choice.effort.clamped_onto(admitted) if choice.effort and admitted else choice.effort
    who = PICKED_BY[choice.picker] + credit(choice)
    parts = [f"Effort: {effort_name(effort)}", who] if effort else [f"Effort: {who}"]
    if effort is not choice.effort:
        parts[0] += f" (this model's nearest to {effort_name(choice.effort or '')})"
    answered = model and f"Answered by {model}{'' if admitted else ', which takes no effort setting'}"
    return " · ".join(filter(None, [*parts, choice.passed_over, answered]))


def credit(pick: Pick | EffortChoice) -> str:
    """Such as " (jev, 82% sure)"; nothing if no judge had a part in it."""
    if pick.judge is None:
        return ""
    sureness = "" if pick.confidence is None else f", {pick.confidence:.0%} sure"
    return f" ({pick.judge}{sureness})"


def adaptive_news(decision: PickEvent, *, effortless_is_on: bool) -> str:
    if decision.pick is None:
        return f"adaptive left the effort as it was: {decision.failure}"
    effort = effort_name(decision.pick.effort)
    when = "It applies from your next message" + (
        ", whenever effortless is unsure." if effortless_is_on else "."
    )
    if decision.outcome is PickOutcome.RAISED:
        return f"Tools keep failing here, so adaptive raised the effort to {effort}. {when}"
    return f"adaptive picked {effort} effort{credit(decision.pick)}. {when}"


def what_goes_to(judge: Judge, text: str) -> str:
    """One judge's state, and whether `text` leaves the machine for it."""
    obstacle = judge.obstacle
    if judge.destination is None:
        return (
            obstacle.explanation if obstacle else "embedded runs inside the bot. No text leaves this machine."
        )
    if obstacle:
        return f"{obstacle.explanation} Once it works, {judge.destination or 'it'} is sent {text}."
    return f"{judge.name} at {judge.destination} is sent {text}. It has {judge.timeout:g} s to answer."
