"""`cellbot manifest`"""

from typing import Annotated

import typer


def manifest(
    url: Annotated[
        str | None, typer.Option(help="The bot's public https:// address, for `cellbot run --http`.")
    ] = None,
    minimal: Annotated[
        bool, typer.Option("--minimal", help="Leave out all that reads channels or files.")
    ] = False,
) -> None:
    """Print the Slack app's manifest, and a link that creates the app from it."""
    import yaml

    from bot.manifest import VERIFY_URL, create_app_link, load_manifest

    app_manifest = load_manifest(url, minimal=minimal)
    typer.echo(yaml.safe_dump(app_manifest, sort_keys=False))
    # A comment, so that all of the output is still a manifest.
    typer.echo(f"# Create the app in Slack:\n# {create_app_link(app_manifest)}")
    if url is not None:
        typer.echo(f"# {VERIFY_URL}")
