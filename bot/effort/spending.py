"""What answers cost at each effort, and what was saved, in plain text for Slack and the terminal."""

from bot.slack.text import counted
from cells.effortless.savings import Saving, Spending
from cells.effortless.tally import LevelTally

ON_THE_HIGH_SIDE = "Easy messages would take less thought than that, so the estimate is on the high side."


def level_name(level: LevelTally) -> str:
    return level.effort or "the model's default"


def cost_at(level: LevelTally) -> str:
    """Empty if no answer's price is known."""
    return (
        "" if level.cost is None else f"{'at least ' * (level.priced < level.answers)}{dollars(level.cost)}"
    )


def dollars(amount: float) -> str:
    return f"${amount:,.{2 if amount >= 1 else 4}f}"


def saving_and_method(spending: Spending) -> tuple[str, str]:
    """Two texts, either of which may be empty."""
    saving = spending.saving
    if saving is None:
        return "", ""
    if saving.dollars is None and saving.reasoning_tokens is None:
        return "", (
            "No saving can be estimated yet. That takes the models' prices (`prices` in a provider's table), "
            "or reasoning tokens from answers at high effort."
        )
    answers = counted(saving.answers, "answer")
    return f"Against high effort, the {answers} below it {_outcome(saving)}.", _method(
        saving, spending.high_model
    )


def _outcome(saving: Saving) -> str:
    parts = []
    if (amount := saving.dollars) is not None:
        part = f"saved about {dollars(amount)}" if amount >= 0 else f"cost about {dollars(-amount)} more"
        some = f" on the {saving.priced_answers:,} with a known price" * (
            saving.priced_answers < saving.answers
        )
        parts.append(part + some)
    if (tokens := saving.reasoning_tokens) is not None:
        parts.append(f"took about {abs(tokens):,} {'fewer' if tokens >= 0 else 'more'} reasoning tokens")
    return " and ".join(parts)


def _method(saving: Saving, high_model: str) -> str:
    steps = []
    if saving.reasoning_at_high:
        steps.append(f"given the {saving.reasoning_at_high:,} reasoning tokens of an average answer at high")
    if saving.dollars is not None:
        steps.append(f"priced as if {high_model} had read and written it")
    method = f"Method: each answer is {' and '.join(steps)}. One that Think harder replaced counts as a loss."
    return f"{method} {ON_THE_HIGH_SIDE}" if saving.reasoning_at_high else method
