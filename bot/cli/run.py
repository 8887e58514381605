"""`cellbot run`"""

from typing import Annotated

import typer

from bot.cli.terminal import serve_until_stopped, settings_and_logging

DEFAULT_HTTP_PORT = 3000


def run(
    http: Annotated[
        bool, typer.Option("--http", help="Serve /slack/events instead of using Socket Mode.")
    ] = False,
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, help="The port for /healthz, /metrics and --http (then 3000 if unset)."
        ),
    ] = None,
) -> None:
    """Run the bot against Slack."""
    from bot.app import running_bot
    from bot.startup import required_credentials

    settings = settings_and_logging() if port is None else settings_and_logging(port=port)
    if http and settings.port is None:
        settings = settings.model_copy(update={"port": DEFAULT_HTTP_PORT})
    serve_until_stopped(running_bot(settings, required_credentials(http=http), http=http))
