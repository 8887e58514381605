"""Runs panels under their leases, and takes over those whose process has died."""

import asyncio
import logging
from contextlib import suppress

from sqlalchemy.exc import OperationalError

from cells.kit.errors import Refusal
from cells.kit.slots import working_for
from cells.storm.asking import Asker
from cells.storm.gathering import Gatherer
from cells.storm.ledger import LeaseLost, Ledger, unheld_panels
from cells.storm.method import Method
from cells.storm.panels import Panels
from cells.storm.sitting import CallsFailed, Sitting, Watch
from storage.database import Database
from storage.tables.storm import PanelState

log = logging.getLogger(__name__)

BEAT_SECONDS = 1.5
REFUSAL_HINT = "What was finished is kept. Retry once that is mended, or ask again with a smaller panel."


class Runner:
    def __init__(self, database: Database, panels: Panels, gatherer: Gatherer) -> None:
        self._database = database
        self._panels = panels
        self._gatherer = gatherer
        self._asker = Asker(panels.models, panels.settings.max_tokens)
        self._running: set[int] = set()

    async def adoptable(self) -> list[int]:
        return list(await self._database.read(unheld_panels, set(self._running)))

    async def run(self, panel_id: int, watch: Watch | None = None) -> None:
        """Until the panel ends or waits for a person. Returns at once if it is not free to be run.

        Cancelling it is safe: answers in hand are stored, and the lease is given up for the next process.
        """
        if panel_id in self._running:
            return
        self._running.add(panel_id)
        ledger = Ledger(self._panels, panel_id)
        try:
            with suppress(LeaseLost):
                record = await self._database.write(ledger.claim)
                panel = record.panel
                with working_for(None if panel.in_terminal else (panel.team_id, panel.owner_id)):
                    await self._sit(Sitting(self._database, ledger, self._asker, record, watch))
        finally:
            self._running.discard(panel_id)

    async def _sit(self, sitting: Sitting) -> None:
        tasks = [asyncio.create_task(self._work(sitting)), asyncio.create_task(self._keep_lease(sitting))]
        try:
            ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            ended.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await sitting.store_answers()
            with suppress(LeaseLost):
                await self._database.write(sitting.ledger.release)

    async def _work(self, sitting: Sitting) -> None:
        end = sitting.ledger.end
        try:
            state = await Method(sitting, self._gatherer, self._panels.settings.source_tokens).run()
        except CallsFailed as failure:
            await sitting.write(end, PanelState.FAILED, str(failure), failure.hint)
        except Refusal as refusal:
            await sitting.write(end, PanelState.FAILED, str(refusal), REFUSAL_HINT)
        except (LeaseLost, OperationalError):
            raise
        except Exception as error:
            # Left running, it would be adopted, and fail, for ever.
            cause = f"The panel ran into a fault of Cellbot’s own ({type(error).__name__})."
            await sitting.write(end, PanelState.FAILED, cause, "Retry it. Cellbot’s log has the details.")
            log.exception("A panel failed unexpectedly", extra={"panel": sitting.ledger.panel_id})
        else:
            await sitting.write(end, state)

    async def _keep_lease(self, sitting: Sitting) -> None:
        """Raises `LeaseLost` within a beat of a Stop."""
        shown = 0
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            changes = sitting.changes
            await sitting.write(sitting.ledger.renew, changes != shown)
            shown = changes
