"""The results of a bench, as a table, a chart and sentences, or as one JSON object."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from bot.bench.run import Results
from bot.slack.text import counted
from cells.bench.intervals import CONFIDENCE, Estimate
from cells.bench.scores import Attempts, Comparison, Score, comparisons, scores

CHART_STEPS = 40
NARROWEST = 80
"""Any narrower, the table would cut its figures short."""
FINDINGS = {"better": "Better than", "worse": "Worse than", "within the noise": "No clear difference from"}
COLOURS = {"better": "green", "worse": "red", "within the noise": "yellow"}


def result_object(results: Results) -> dict[str, object]:
    questions = list(results.finished.values())
    return {
        "setup": results.setup,
        "questions": len(results.cases),
        "scored": len(questions),
        "confidence": CONFIDENCE,
        "ways": [asdict(score) for score in scores(questions)] if questions else [],
        "comparisons": [asdict(each) for each in comparisons(questions)] if questions else [],
        "answers": [
            {
                "line": line,
                "way": way,
                **asdict(each.mark),
                "effort": each.effort,
                "judge": each.judge,
                **asdict(each.spent),
            }
            for line, attempts in sorted(results.finished.items())
            for way, each in attempts.items()
        ],
        "failures": [{"line": line, "error": error} for line, error in sorted(results.failures.items())],
    }


def print_report(results: Results) -> None:
    questions = list(results.finished.values())
    ways, compared = scores(questions), comparisons(questions)
    cut = f" of {len(results.cases):,}" if len(questions) < len(results.cases) else ""
    console = Console(markup=False, highlight=False, emoji=False)
    console.width = max(console.width, NARROWEST)
    console.print(f"\n{counted(len(questions), 'question')}{cut}. {results.setup}\n")
    console.print(_table(ways, len(questions)), "")
    console.print(_chart(ways), "")
    console.print(f"{ways[-1].name}, on the same questions", style="bold")
    for comparison, other in zip(compared, ways, strict=False):
        console.print(_finding(comparison, ways[-1], other))
    for note in _notes(questions, ways, compared):
        console.print(f"\n{note}", style="dim")


def _table(ways: Sequence[Score], questions: int) -> Table:
    headings = ("Right", f"{CONFIDENCE:.0%} interval", "Calls", "Tokens", "Cost", "Time")
    columns = [Column(heading, justify="right", no_wrap=True) for heading in headings]
    table = Table(
        Column(overflow="fold"),
        *columns,
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        padding=(0, 0, 0, 1),
    )
    for way in ways:
        table.add_row(
            way.name,
            f"{way.right:,}/{questions:,} {way.share.value:>4.0%}",
            f"{way.share.low:.0%} to {way.share.high:.0%}",
            f"{way.calls:,}",
            f"{way.input_tokens + way.output_tokens:,}",
            "unknown" if way.cost is None else f"${way.cost:,.4f}",
            f"{way.seconds:,.1f} s",
        )
    return table


def _chart(ways: Sequence[Score]) -> Table:
    chart = Table.grid(Column(overflow="fold"), Column(no_wrap=True), padding=(0, 2))
    for way in ways:
        chart.add_row(way.name, _interval(way.share, "bold cyan" if way is ways[-1] else ""))
    half = CHART_STEPS // 2
    chart.add_row("", Text("0%".ljust(half - 1) + "50%".ljust(half - 2) + "100%", "dim"))
    return chart


def _interval(share: Estimate, style: str) -> Text:
    low, value, high = (round(each * CHART_STEPS) for each in (share.low, share.value, share.high))
    line = f"{'━' * (value - low)}●{'━' * (high - value)}"
    return Text.assemble(("·" * low, "dim"), (line, style), ("·" * (CHART_STEPS - high), "dim"))


def _finding(comparison: Comparison, tested: Score, other: Score) -> Table:
    value, low, high = (_points(each) for each in asdict(comparison.difference).values())
    noise = " That is within the noise." if comparison.finding == "within the noise" else ""
    used = [
        (tested.input_tokens + tested.output_tokens, other.input_tokens + other.output_tokens, "tokens"),
        (tested.cost, other.cost, "cost"),
        (tested.seconds, other.seconds, "time"),
    ]
    ratios = [f"{own / theirs:.2f}× the {what}" for own, theirs, what in used if own is not None and theirs]
    item = Table.grid(padding=(0, 1))
    item.add_row(
        "•",
        Text.assemble(
            (f"{FINDINGS[comparison.finding]} {other.name}", COLOURS[comparison.finding]),
            f": {value} points ({low} to {high}).{noise}",
            f" It took {', '.join(ratios)}." if ratios else "",
        ),
    )
    return item


def _points(share: float) -> str:
    """A small bound keeps a decimal, so that it is not mistaken for zero."""
    return f"{share * 100:+.{int(abs(share) < 0.01)}f}" if share else "0"


def _tallied(names: Iterable[str | None]) -> str:
    return ", ".join(f"{name or 'no judge'} {count:,}" for name, count in Counter(names).most_common())


def _notes(questions: Sequence[Attempts], ways: Sequence[Score], compared: Sequence[Comparison]) -> list[str]:
    notes = ["Time is the average for one question. Calls, tokens and cost are totals."]
    if picks := [each for attempts in questions for each in attempts.values() if each.effort]:
        levels, judges = _tallied(each.effort for each in picks), _tallied(each.judge for each in picks)
        notes.append(f"effortless picked: {levels}. Decided by: {judges}.")
    if unclear := [f"{way.name} {way.unclear:,}" for way in ways if way.unclear]:
        notes.append(f"Replies with no clear answer, which count as wrong: {', '.join(unclear)}.")
    if any(each.finding == "within the noise" for each in compared):
        notes.append(
            "Within the noise does not mean equal: halving an interval takes four times the questions."
        )
    return [" ".join(notes)]
