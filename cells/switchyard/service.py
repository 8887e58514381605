"""Asks one judge which skill fits a task. It advises, and changes nothing."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, replace

from cells.kit.effort import Effort
from cells.kit.embedded import NO_SKILL, ROUTE_THRESHOLDS, ExampleTasks, RouteThresholds
from cells.kit.errors import Refusal, refuse_if_longer
from cells.kit.judges import Backend, Judge, JudgeConnection, JudgeFailure, Judges
from cells.kit.judges.judge import MAX_TASK
from cells.kit.remedies import remedy
from cells.switchyard.advice import Advice
from cells.switchyard.library import MAX_SKILLS, Catalog, SkillLibrary
from cells.switchyard.settings import SwitchyardSettings
from cells.switchyard.skill_file import MAX_DESCRIPTION, MAX_NAME

TASK_CHARACTERS_SENT = 4000
SHORTLIST = 64


class Switchyard:
    def __init__(
        self, settings: SwitchyardSettings, judges: Judges, library: SkillLibrary, ceiling: Effort
    ) -> None:
        self.library = library
        self.judge = _judge_for(settings, judges)
        self.cap = settings.effort_cap.at_most(ceiling)
        is_embedded = self.judge.destination is None
        self.thresholds = _thresholds(settings, is_embedded)
        self.calibrated = is_embedded and self.thresholds == ROUTE_THRESHOLDS
        self._embedded = judges.embedded(settings.timeout_seconds)

    async def route(
        self,
        task: str,
        skills: Mapping[str, str] | None = None,
        cap: Effort | None = None,
        *,
        insist: bool = False,
        learned: ExampleTasks | None = None,
    ) -> Advice:
        """Raises Refusal for bad input, and when the judge fails: no other judge is put in its place.

        `skills` (name to description) replaces the library as the candidates; an empty description is taken
        from the library. `cap` can lower the operator's cap, never raise it. `learned` holds the asker's own
        examples, by a skill's name in lower case. No example is sent to a hosted judge.
        """
        if not task.strip():
            raise Refusal("There is no task to route.")
        refuse_if_longer(task, MAX_TASK, "The task")
        task = task.strip()[:TASK_CHARACTERS_SENT]
        cap = (cap or self.cap).at_most(self.cap)
        catalog = await self.library.catalog()
        candidates = self._candidates(catalog, skills)
        examples = _examples_for(candidates, catalog, learned or {})
        try:
            if self.judge.destination is None:
                routing = await self._embedded.route(task, candidates, cap, examples=examples)
            else:
                shortlist = await self._shortlist(task, candidates, examples)
                routing = await self.judge.route(task, shortlist, cap, insist=insist)
        except JudgeFailure as failure:
            raise Refusal(f"I couldn't route that: the judge {failure.explanation}") from None
        return Advice(
            routing.probabilities,
            routing.confidence,
            routing.needs_skill,
            routing.effort.at_most(cap),
            cap,
            self.judge.name,
            self.thresholds,
            self.calibrated,
        )

    async def warm(self) -> None:
        """Read the library ahead of the first route. What is wrong with it is told then."""
        await self.judge.warm()
        with suppress(Refusal):
            catalog = await self.library.catalog()
            skills = catalog.descriptions
            if self.judge.destination is None or not self.judge.can_weigh(skills):
                await self._embedded.prepare(skills, catalog.examples)

    def _candidates(self, catalog: Catalog, given: Mapping[str, str] | None) -> dict[str, str]:
        if not given:
            if not catalog.skills:
                raise Refusal(
                    "There are no skills to choose from. "
                    + remedy("Each skill needs a folder with a SKILL.md.")
                )
            return catalog.descriptions
        if len(given) > MAX_SKILLS:
            raise Refusal(f"That is {len(given):,} skills; the limit is {MAX_SKILLS:,}.")
        candidates = {}
        for name, description in given.items():
            if not name.strip():
                raise Refusal("A candidate skill has no name.")
            refuse_if_longer(name, MAX_NAME, "A skill's name")
            refuse_if_longer(description, MAX_DESCRIPTION, f"The description of {name}")
            known = catalog.find(name)
            candidates[name] = description or (known.description if known else "")
        return candidates

    async def _shortlist(
        self, task: str, candidates: dict[str, str], examples: ExampleTasks
    ) -> dict[str, str]:
        if self.judge.can_weigh(candidates):
            return candidates
        try:
            ranking = await self._embedded.route(task, candidates, self.cap, examples=examples)
        except JudgeFailure as failure:
            raise Refusal(
                f"{len(candidates):,} skills are too many for one request to {self.judge.name}, "
                f"and no shortlist could be made. {failure.remedy}"
            ) from None
        shortlist = {name: candidates[name] for name in list(ranking.probabilities)[:SHORTLIST]}
        while not self.judge.can_weigh(shortlist):
            shortlist.popitem()
        return shortlist


def _examples_for(candidates: Mapping[str, str], catalog: Catalog, learned: ExampleTasks) -> ExampleTasks:
    """A person's own example outranks the same task in a skill's file."""
    own = {task for tasks in learned.values() for task in tasks}
    examples = {NO_SKILL: list(learned.get(NO_SKILL, ()))}
    for name in candidates:
        skill = catalog.find(name)
        written = [task for task in skill.examples if task not in own] if skill else []
        examples[name] = [*written, *learned.get(name.lower(), ())]
    return examples


def _judge_for(settings: SwitchyardSettings, judges: Judges) -> Judge:
    def connection(backend: Backend) -> JudgeConnection:
        return JudgeConnection(
            backend, settings.timeout_seconds, settings.endpoint, settings.model, "switchyard.endpoint"
        )

    if settings.provider not in {"auto", "typesafe"}:
        backend = Backend(settings.provider)
    elif settings.provider == "typesafe" or judges.has_key(connection(Backend.JEV)):
        backend = Backend.JEV
    elif settings.endpoint:
        # OpenRouter's key also pays for chat, so it follows `endpoint` only when the provider is named.
        backend = Backend.CUSTOM
    else:
        backend = Backend.OPENROUTER if judges.has_key(connection(Backend.OPENROUTER)) else Backend.EMBEDDED
    return judges.connect(connection(backend), "switchyard")


def _thresholds(settings: SwitchyardSettings, is_embedded: bool) -> RouteThresholds:
    written = {
        name: getattr(settings, f"{name}_threshold")
        for name in asdict(ROUTE_THRESHOLDS)
        if not is_embedded or f"{name}_threshold" in settings.model_fields_set
    }
    return replace(ROUTE_THRESHOLDS, **written)
