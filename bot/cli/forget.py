"""`cellbot forget`"""

import asyncio
from contextlib import aclosing
from operator import not_
from typing import TYPE_CHECKING, Annotated

import typer
from tenacity import AsyncRetrying, retry_if_result, stop_after_attempt, wait_fixed

from bot.cli.terminal import existing_database, settings_and_logging
from cells.kit.errors import Refusal

if TYPE_CHECKING:
    from sqlmodel import Session

    from cells.actions.core import Core
    from storage.tables.people import Person

ERASING_TRIES = 20
ERASING_PAUSE_SECONDS = 0.25
TRACES_STAY = (
    "Another program is reading the database, so traces stay in its files. "
    "Run this command again once that has ended."
)


def forget(
    user: Annotated[str, typer.Argument(help="Their Slack member ID, such as U0123ABCD.")],
    yes: Annotated[bool, typer.Option("--yes", help="Don't ask, even if they are not deactivated.")] = False,
    with_decisions: Annotated[
        bool, typer.Option("--with-decisions", help="Take their decisions out of channels' logs too.")
    ] = False,
) -> None:
    """Erase a person's data. Others keep their side of what was shared. The bot may keep running."""
    from sqlmodel import Session

    from cells.actions.core import Core
    from cells.hyperactive.decision_log.log import count_shared_by

    settings = settings_and_logging()
    with existing_database(settings) as database:
        try:
            with Session(database.reading_engine) as session:
                people = _find(session, user.strip().strip("<@>"))
        except Refusal:
            asyncio.run(database.erase_deleted())  # An earlier run may have had to leave traces.
            raise
        who = f"{people[0].name} ({people[0].user_id})" if people[0].name else people[0].user_id
        if not (yes or all(person.deactivated for person in people)):
            typer.confirm(
                f"{who} is not known to be deactivated. Erase their data for good?", abort=True, err=True
            )
        is_erased = asyncio.run(_erase(Core(settings, database), people, with_decisions))
        with Session(database.reading_engine) as session:
            kept = sum(sum(count_shared_by(session, each.team_id, each.user_id).values()) for each in people)
    typer.echo(f"Erased {who}. Others keep their side of what was shared, and messages in Slack stay there.")
    if kept:
        typer.echo(
            f"Decisions of theirs that stay in channels' logs: {kept:,}. --with-decisions takes them out."
        )
    if not is_erased:
        raise Refusal(TRACES_STAY)


def _find(session: "Session", user: str) -> list["Person"]:
    """One for each workspace that the database has served. A name is never enough, as two may share it."""
    from sqlalchemy import func
    from sqlmodel import select

    from bot.settings import WHERE_IDS_ARE
    from storage.forget import teams_holding
    from storage.people import find_person
    from storage.tables.people import Person

    user_id = user.upper()
    if teams := teams_holding(session, user_id):
        return [
            find_person(session, team, user_id) or Person(team_id=team, user_id=user_id) for team in teams
        ]
    named = session.exec(
        select(Person).where(func.lower(Person.name) == user.lower(), Person.name != "")
    ).all()
    if named:
        ids = ", ".join(f"{person.name} is {person.user_id}" for person in named)
        raise Refusal(f"Name the person by their member ID: {ids}. Nothing was erased.")
    raise Refusal(f"Cellbot holds nothing about a member with the ID “{user}”. {WHERE_IDS_ARE}.")


async def _erase(core: "Core", people: list["Person"], with_decisions: bool) -> bool:
    from cells.actions.people.account import forget_leaver
    from cells.kit.actor import Actor

    async with aclosing(core):
        for person in people:
            await forget_leaver(core, Actor(person.team_id, person.user_id), with_logs=with_decisions)
        retrying = AsyncRetrying(
            retry=retry_if_result(not_),
            stop=stop_after_attempt(ERASING_TRIES),
            wait=wait_fixed(ERASING_PAUSE_SECONDS),
            retry_error_callback=lambda _: False,
        )
        return await retrying(core.database.erase_deleted)
