"""Keeps the names that a release of `cells` or `storage` had importable, with a `DeprecationWarning`."""

import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

OLD_NAMES: dict[str, dict[str, str]] = {
    "cells.adaptive.history": {"Outcome": "PickOutcome", "Decision": "PickEvent"},
    "cells.effortless.chain": {"Verdict": "ChainResult"},
    "cells.effortless.choice": {"Choice": "EffortChoice"},
    "cells.effortless.ledger": {"*": "cells.effortless.turn_efforts", "Entry": "TurnEffort"},
    "cells.hyperactive.changes": {"Draft": "PendingChange"},
    "cells.hyperactive.desk": {"*": "cells.hyperactive.context", "Desk": "PersonContext"},
    "cells.hyperactive.drawing": {"draw_pulses": "prepare_pulses"},
    "cells.hyperactive.plain_words": {"ProposalKind": "StatedKind", "Proposal": "StatedItem"},
    "cells.hyperactive.schedule": {
        "open_desk": "open_context",
        "view_desk": "view_context",
        "lock_desks": "lock_contexts",
    },
    "cells.hyperactive.twins": {"*": "cells.hyperactive.counterparts", "teammates_desk": "teammate_context"},
    "cells.hyperactive.vocabulary": {"Action": "ChangeKind", "Request": "PulseRequest"},
    "cells.hyperactive.when.parts": {"Clock": "TimeOfDay", "Rule": "GrammarRule"},
    "cells.kit.chat_models.pacing": {"Gate": "CallLimiter"},
    "cells.kit.embedded.encoder": {"Reading": "Encoded"},
    "cells.kit.embedded.matching": {"Skill": "SkillText"},
    "cells.kit.embedded.routing": {"Router": "SkillRanker"},
    "cells.kit.judges": {"Connection": "JudgeConnection"},
    "cells.kit.judges.bench": {"*": "cells.kit.judges.registry"},
    "cells.kit.judges.connections": {"Connection": "JudgeConnection", "Endpoint": "JudgeEndpoint"},
    "cells.storm.asking": {"Ask": "CallRequest", "Outcome": "CallOutcome", "Asker": "ModelCaller"},
    "cells.storm.blinding": {"*": "cells.storm.anonymising", "Blindfold": "Anonymiser"},
    "cells.storm.grounding": {"Library": "PassageIndex", "Reading": "SourcesRead"},
    "cells.storm.grounding.citations": {"Fault": "CitationFault"},
    "cells.storm.grounding.library": {"*": "cells.storm.grounding.passage_index", "Library": "PassageIndex"},
    "cells.storm.grounding.locator": {"Place": "QuotationPlace"},
    "cells.storm.grounding.sources": {"Reading": "SourcesRead"},
    "cells.storm.ledger": {"*": "cells.storm.run_store", "Ledger": "RunStore"},
    "cells.storm.papers": {
        "*": "cells.storm.judge_input",
        "room_for_papers": "room_for_reports",
        "Papers": "JudgeInput",
    },
    "cells.storm.record": {"Record": "PanelRecord"},
    "cells.storm.sitting": {"*": "cells.storm.panel_run", "Sitting": "PanelRun"},
    "cells.switchyard.library": {
        "Library": "SkillLibrary",
        "FILE_NAMES": "cells.switchyard.folders.FILE_NAMES",
        "Version": "cells.switchyard.folders.Version",
    },
    "cells.switchyard.tasks": {"text_of": "stored_task"},
    "cells.switchyard.yard": {"*": "cells.switchyard.service"},
    "storage.inbox": {"LeaseLost": "storage.lease.LeaseLost"},
    "storage.receipts": {"*": "storage.once"},
    "storage.tables.people": {"Receipt": "OnceKey"},
}
"""By old module: where it went, under "*", and each name's new name, dotted if that is in another module."""


class _ModuleWithOldNames(ModuleType):
    def __getattr__(self, name: str) -> object:
        changes = OLD_NAMES[self.__name__]
        if name.startswith("__") or not (name in changes or "*" in changes):
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        module, _, new_name = changes.get(name, name).rpartition(".")
        module = module or changes.get("*", self.__name__)
        found = getattr(import_module(module), new_name)
        warnings.warn(
            f"`{self.__name__}.{name}` is now `{module}.{new_name}`.", DeprecationWarning, stacklevel=2
        )
        return found


class OldNameImporter:
    """Imports the modules of the table, whether or not they still have a file."""

    def find_spec(self, name: str, path: Sequence[str] | None, _target: object = None) -> ModuleSpec | None:
        if name not in OLD_NAMES:
            return None
        spec = PathFinder.find_spec(name, path) or ModuleSpec(name, self)  # type: ignore[arg-type]
        spec.loader.create_module = self.create_module  # type: ignore[method-assign, union-attr]
        return spec

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _ModuleWithOldNames(spec.name)

    def exec_module(self, _module: ModuleType) -> None:
        pass


sys.meta_path.insert(0, OldNameImporter())
