"""The job that sends held letters once their owners may be messaged."""

from bot.services import Services
from cells.hyperactive.people import held_letters


async def release_held_letters(services: Services) -> None:
    database, now = services.database, services.clock()
    if owners := await database.read(held_letters.owners_due, services.slack.identity.team_id, now):
        await services.directory.refresh_dnd(owners)
        await database.write(held_letters.release, owners, services.core.hyperactive.settings, now)
