"""The cells and what they share, each built once from the settings. Nothing here knows Slack."""

import os
from collections.abc import Callable
from pathlib import Path

from pydantic import Field

from cells.adaptive.scorer import Scorer
from cells.adaptive.settings import AdaptiveSettings
from cells.effortless.chain import Chain
from cells.effortless.settings import EffortlessSettings
from cells.hyperactive.decisions.search import DecisionSearch
from cells.hyperactive.items.goal_matching import GoalMatcher
from cells.hyperactive.service import Hyperactive
from cells.hyperactive.settings import HyperactiveSettings
from cells.kit.chat_models import ChatModels, ModelSettings
from cells.kit.clock import Clock, system_clock
from cells.kit.embedded import Embedded, EmbeddedSettings
from cells.kit.errors import Refusal
from cells.kit.judges import Judges
from cells.kit.metering import Meter
from cells.storm.panels.lifecycle import Panels
from cells.storm.panels.request import Attachment
from cells.storm.running.gathering import Gatherer, OpenAttachment
from cells.storm.running.runner import Runner
from cells.storm.settings import StormSettings
from cells.storm.sources.given import Given
from cells.storm.sources.reader import SourceReader
from cells.switchyard.library import SkillLibrary
from cells.switchyard.service import Switchyard
from cells.switchyard.settings import SwitchyardSettings
from storage.database import Database
from storage.tables.storm import PanelData


class CoreSettings(ModelSettings):
    skills_dir: Path | None = Field(
        default=None,
        description="The team's skills, each a folder with a `SKILL.md`. Changes need no restart.",
    )
    embedded: EmbeddedSettings = EmbeddedSettings()
    hyperactive: HyperactiveSettings = HyperactiveSettings()
    storm: StormSettings = StormSettings()
    effortless: EffortlessSettings = EffortlessSettings()
    adaptive: AdaptiveSettings = AdaptiveSettings()
    switchyard: SwitchyardSettings = SwitchyardSettings()


async def _refuse_attachment(_: Attachment) -> Given:
    raise Refusal("Only links can be read here.")


class Core:
    """Building it opens no connection. `aclose` closes all but the database, which is the caller's."""

    def __init__(
        self,
        settings: CoreSettings,
        database: Database,
        clock: Clock = system_clock,
        open_attachment: OpenAttachment = _refuse_attachment,
        *,
        is_metered: bool = True,
    ) -> None:
        """Unless it `is_metered`, its model calls are neither counted nor capped, and need no database."""
        self.settings = settings
        self.database = database
        self.clock = clock
        self.meter = Meter(database, clock, settings.workspace_daily_model_calls)
        meter = self.meter if is_metered else None
        by_effort = settings.effortless.low_model, settings.effortless.high_model
        self.models = ChatModels(settings, (*settings.storm.lineup, settings.storm.judge, *by_effort), meter)
        self.embedded = Embedded(settings.embedded)
        self.judges = Judges(os.environ, self.embedded, meter)

        self.hyperactive = Hyperactive(database, settings.hyperactive, clock)
        self.decision_search = DecisionSearch(database, self.embedded)
        self.goal_matcher = GoalMatcher(self.embedded)

        self.panels = Panels(settings.storm, self.models, clock)
        self.gatherer = Gatherer(database, SourceReader(settings.storm), self.embedded, open_attachment)
        self.panel_runner = Runner(database, self.panels, self.gatherer)
        self.launch_panel: Callable[[PanelData], None] = lambda _: None
        """Gets each panel that is new or may go on. A bot attaches here, to run it in the background."""

        ceiling = settings.effortless.effort_ceiling
        self.effortless = Chain(settings.effortless, self.judges)
        self.adaptive = Scorer(settings.adaptive, self.judges, ceiling)
        skills = SkillLibrary(settings.skills_dir, with_shipped=settings.switchyard.shipped_skills)
        self.switchyard = Switchyard(settings.switchyard, self.judges, skills, ceiling)

    async def aclose(self) -> None:
        self.decision_search.close()
        self.embedded.close()
        await self.judges.aclose()
        await self.models.aclose()
        await self.meter.flush()
