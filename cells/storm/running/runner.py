"""Runs panels under their leases, and takes over those whose process has died."""

import logging
from contextlib import suppress

from sqlalchemy.exc import OperationalError

from cells.kit.errors import Refusal
from cells.kit.slots import working_for
from cells.storm.panels.lifecycle import Panels
from cells.storm.running.asking import ModelCaller
from cells.storm.running.gathering import Gatherer
from cells.storm.running.method import Method
from cells.storm.running.panel_run import CallsFailed, PanelRun, Watch
from cells.storm.running.run_store import RunStore, unheld_panels
from storage.database import Database
from storage.lease import LeaseLost, with_heartbeat
from storage.tables.storm import PanelState

log = logging.getLogger(__name__)

BEAT_SECONDS = 1.5
REFUSAL_HINT = "What was finished is kept. Retry once that is mended, or ask again with a smaller panel."


class Runner:
    def __init__(self, database: Database, panels: Panels, gatherer: Gatherer) -> None:
        self._database = database
        self._panels = panels
        self._gatherer = gatherer
        self._asker = ModelCaller(panels.models, panels.settings.max_tokens)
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
        store = RunStore(self._panels, panel_id)
        try:
            with suppress(LeaseLost):
                record = await self._database.write(store.claim)
                panel = record.panel
                with working_for((panel.team_id, panel.owner_id) if panel.is_charged else None):
                    await self._work_under_lease(PanelRun(self._database, store, self._asker, record, watch))
        finally:
            self._running.discard(panel_id)

    async def _work_under_lease(self, run: PanelRun) -> None:
        shown = 0

        async def renew() -> None:
            """Raises `LeaseLost` within a beat of a Stop."""
            nonlocal shown
            changes = run.changes
            await run.write(run.store.renew, changes != shown)
            shown = changes

        try:
            await with_heartbeat(self._work(run), renew, BEAT_SECONDS)
        finally:
            await run.store_answers()
            with suppress(LeaseLost):
                await self._database.write(run.store.release)

    async def _work(self, run: PanelRun) -> None:
        end = run.store.end
        try:
            state = await Method(run, self._gatherer, self._panels.settings.source_tokens).run()
        except CallsFailed as failure:
            await run.write(end, PanelState.FAILED, str(failure), failure.hint)
        except Refusal as refusal:
            await run.write(end, PanelState.FAILED, str(refusal), REFUSAL_HINT)
        except (LeaseLost, OperationalError):
            raise
        except Exception as error:
            # Left running, it would be adopted, and fail, for ever.
            cause = f"The panel ran into a fault of Cellbot’s own ({type(error).__name__})."
            await run.write(end, PanelState.FAILED, cause, "Retry it. Cellbot’s log has the details.")
            log.exception("A panel failed unexpectedly", extra={"panel": run.store.panel_id})
        else:
            await run.write(end, state)
