"""The options of every command that holds a panel."""

from typing import Annotated

import typer

SeatOption = Annotated[
    list[str] | None,
    typer.Option(metavar='"NAME: BRIEF"', help="A seat; repeat it for more. With none, 3 to 5 are found."),
]
LineupOption = Annotated[
    list[str] | None, typer.Option(metavar="A,B", help="The models that every seat answers on.")
]
