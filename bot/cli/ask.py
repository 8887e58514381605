"""`cellbot ask`. It is a client of a running bot, and loads nothing of the bot itself."""

import json
import os
import re
import shlex
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

URL_VARIABLE = "CELLBOT_AGENT_URL"
TOKEN_VARIABLE = "CELLBOT_AGENT_TOKEN"
APPROVED, OTHER_ANSWER, BAD_USAGE, NO_ANSWER, FAILED = 0, 1, 2, 3, 4
UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}
LONGEST_WAIT_DAYS = 30

_LENGTH = r"(\d{1,9}(?:\.\d+)?)\s*(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?)\s*"


class AskCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """A stray `-h` after a question prints the help, which must not pass for a Yes."""
        is_only_help = args == ["--help"]
        try:
            return super().parse_args(ctx, args)
        except typer.Exit:
            raise typer.Exit(0 if is_only_help else BAD_USAGE) from None


def ask(
    question: Annotated[list[str], typer.Argument(metavar="QUESTION", show_default=False)],
    options: Annotated[
        str, typer.Option(metavar="A,B", help="The buttons. Unset, a yes/no question gets Yes and No.")
    ] = "",
    ok: Annotated[
        list[str] | None,
        typer.Option(metavar="A", help="An option that exits with 0, in place of Yes. Repeatable."),
    ] = None,
    recommend: Annotated[str, typer.Option(metavar="A", help="The option to highlight.")] = "",
    stakes: Annotated[str, typer.Option(metavar="S", help="low, money, public or irreversible.")] = "",
    detail: Annotated[str, typer.Option(metavar="TEXT", help="A command or a diff to show with it.")] = "",
    wait: Annotated[str, typer.Option(metavar="30m", help="How long to wait: 90s, 30m, 1h30m, 2d.")] = "30m",
    as_json: Annotated[bool, typer.Option("--json", help="Print the whole result as JSON.")] = False,
) -> None:
    """Ask yourself in Slack, and wait for the tap. Needs CELLBOT_AGENT_URL and CELLBOT_AGENT_TOKEN.

    Exits with 0 for a tap on an --ok option or else Yes, 1 for any other answer, 3 for none, and else 2 or 4.
    """
    labels = _listed(options) or ["Yes", "No"]
    approving, seconds = _approving(labels, ok or []), _seconds(wait)
    card = {"question": " ".join(question), "options": labels if options or ok else [], "detail": detail}
    card |= {"recommend": recommend, "stakes": stakes.strip().lower()}
    try:
        from bot.cli.ask_client import ask_and_wait

        result = ask_and_wait(_variable(URL_VARIABLE), _variable(TOKEN_VARIABLE), card, seconds)
        code = _exit_code(result, approving)
        _report(result, as_json)
    except Exception as error:
        cause = str(error) or type(error).__name__
        typer.secho(cause, err=True, fg=typer.colors.RED)
        if as_json:
            typer.echo(json.dumps({"status": "failed", "error": cause}))
        code = FAILED
    raise typer.Exit(code)


def _exit_code(result: dict[str, Any], approving: set[str]) -> int:
    if result["status"] in ("withdrawn", "expired"):
        return NO_ANSWER
    is_tap = result["status"] == "answered" and result.get("how") == "tapped"
    return APPROVED if is_tap and result["answer"].casefold() in approving else OTHER_ANSWER


def _report(result: dict[str, Any], as_json: bool) -> None:
    if as_json:
        typer.echo(json.dumps(result))
    elif result["status"] in ("withdrawn", "expired"):
        typer.echo("No answer came in time.", err=True)
    elif "words" in result:
        typer.echo(f"Typed: {result['words']}")  # So that a script which compares the output is safe too.
    else:
        typer.echo(result.get("answer", "Declined"))


def _listed(text: str) -> list[str]:
    """A comma in quotes, or before three digits as in $1,500, parts nothing."""
    entries = re.findall(r'\s*["“]([^"“”]*)["”]\s*(?=,|$)|((?:\d,(?=\d{3}(?!\d))|[^,])+)', text)
    return [entry for quoted, bare in entries if (entry := (quoted or bare).strip())]


def _approving(labels: list[str], ok: list[str]) -> set[str]:
    known = {label.casefold() for label in labels}
    lists = ([text] if text.casefold() in known else _listed(text) for text in ok)
    named = {entry.casefold() for entries in lists for entry in entries}
    if not all(map(_listed, ok)):  # An unset variable in a script must not leave Yes to pass.
        raise typer.BadParameter("It needs an option after it.", param_hint="--ok")
    if not named and "yes" not in known:
        cause = (
            f"None of these is Yes, so say which of them exit with 0, as in --ok {shlex.quote(labels[0])}."
        )
        raise typer.BadParameter(cause, param_hint="--options")
    if unknown := named - known:
        raise typer.BadParameter(f"“{min(unknown)}” is not among {', '.join(labels)}.", param_hint="--ok")
    return named or {"yes"}


def _seconds(wait: str) -> float:
    text = wait.strip().lower()
    parts = re.findall(_LENGTH + "(?![a-z])", text) if re.fullmatch(f"(?:{_LENGTH})+", text) else []
    seconds: float = sum(float(count) * UNITS[unit[0]] for count, unit in parts)
    if not 0 < seconds <= LONGEST_WAIT_DAYS * UNITS["d"]:
        cause = f"Give a length with its unit, such as 90s, 30m or 1h, of up to {LONGEST_WAIT_DAYS} days."
        raise typer.BadParameter(cause, param_hint="--wait")
    return seconds


def _variable(name: str) -> str:
    if value := os.environ.get(name, "").strip():
        return value
    raise LookupError(f"{name} is not set. `/hyperactive token new NAME` in Slack gives the lines to paste.")
