"""The commands of `cellbot`. Each imports what it needs when it runs, so that the others start quickly."""

import typer

from bot.cli import ask, audit, bench, demo, doctor, forget, manifest, probe, run, storm, transfer, usage
from bot.cli.terminal import CellbotGroup

app = typer.Typer(
    cls=CellbotGroup,
    help="A Slack bot that keeps your promises and puts hard questions to a panel of models.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)
app.command()(demo.demo)
app.command()(run.run)
app.command()(doctor.doctor)
app.command()(manifest.manifest)
app.command()(storm.storm)
app.command(cls=ask.AskCommand)(ask.ask)
app.add_typer(probe.app, name="probe")
app.add_typer(bench.app, name="bench")
app.command()(transfer.export)
app.command("import")(transfer.import_)
app.command()(usage.usage)
app.command()(audit.audit)
app.command()(forget.forget)
