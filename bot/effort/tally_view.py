"""How the team's tally of efforts looks in `/effortless`."""

from bot.effort.spending import cost_at, level_name, saving_and_method
from bot.slack.blocks import Block, context, section
from bot.slack.text import counted, escape
from cells.effortless.savings import Spending
from cells.effortless.tally import TALLY_DAYS, LevelTally


def tally_blocks(spending: Spending, bias: int) -> list[Block]:
    levels = spending.levels
    saving, method = map(escape, saving_and_method(spending))
    has_reasoning = any(level.reasoning_tokens for level in levels)
    lines = [
        f"*The whole team, in the last {TALLY_DAYS} days*",
        *(_line(each, has_reasoning) for each in levels),
        *([saving] if saving else []),
    ]
    notes = [method] if method else []
    if judged := sum(level.judged for level in levels):
        too_low = sum(level.judged_too_low for level in levels)
        notes.append(
            f"Think harder followed {too_low:,} of effortless's {counted(judged, 'pick')} "
            f"({too_low / judged:.0%}). If that is too often, an admin can raise its bias, which is {bias}."
        )
    if not has_reasoning:
        notes.append("The model reported no reasoning tokens. Some count them only among the output tokens.")
    return [section("\n".join(lines)), *([context(" ".join(notes))] if notes else [])]


def _line(level: LevelTally, has_reasoning: bool) -> str:
    kind, tokens = ("reasoning", level.reasoning_tokens) if has_reasoning else ("output", level.output_tokens)
    cost = cost_at(level)
    return (
        f"• *{level_name(level)}*: {counted(level.answers, 'answer')}"
        f" · Think harder on {level.too_low:,} ({level.too_low / level.answers:.0%})"
        f" · {tokens:,} {kind} tokens, {tokens / level.answers:,.0f} an answer"
        f"{cost and f' · {cost}'}"
    )
