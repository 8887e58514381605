"""The embedded model as the bot sees it: loaded in the background, and never run on the event loop."""

import asyncio
import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass
from hashlib import sha256
from typing import TypeVar

import numpy as np

from cells.kit.effort import Effort
from cells.kit.embedded.commonness import Commonness
from cells.kit.embedded.effort import EffortRater
from cells.kit.embedded.encoder import DIMENSIONS, Encoder, Floats
from cells.kit.embedded.examples import NO_SKILL, Examples, ExampleTasks
from cells.kit.embedded.files import DOWNLOAD_COMMAND, REPOSITORY, find_files
from cells.kit.embedded.matching import MAX_STUDIED, Matcher, SkillText
from cells.kit.embedded.routing import SkillRanker, SkillScores
from cells.kit.embedded.settings import EmbeddedSettings
from cells.kit.embedded.statements import Statement, StatementRater
from cells.kit.errors import Refusal
from cells.kit.remedies import remedy

log = logging.getLogger(__name__)

T = TypeVar("T")

# The largest catalog, and room for the texts that its edits leave behind.
MAX_CACHED_SKILLS = 6000
MAX_CACHED_EXAMPLES = 25_000
MAX_CACHED_TITLES = 5000


class EmbeddedUnavailable(Exception):
    """The embedded model is off, still loading, or could not load. The message is its status."""


@dataclass(frozen=True)
class _Model:
    encoder: Encoder
    rater: EffortRater
    matcher: Matcher
    router: SkillRanker
    statements: StatementRater


class Embedded:
    """`effort`, `route`, `prepare` and `embed` raise EmbeddedUnavailable unless it is `ready`."""

    def __init__(self, settings: EmbeddedSettings) -> None:
        self._settings = settings
        self._loading: Future[_Model] | None = None
        self._closed = False
        self._skill_vectors: OrderedDict[SkillText, Floats] = OrderedDict()
        self._example_vectors: OrderedDict[str, Floats] = OrderedDict()
        self._title_vectors: OrderedDict[bytes, Floats] = OrderedDict()
        # Separate lanes, so that a verdict or a route never queues behind a catalog or a panel's sources.
        self._verdicts = ThreadPoolExecutor(1, "embedded-verdicts")
        self._routes = ThreadPoolExecutor(1, "embedded-routes")
        self._bulk = ThreadPoolExecutor(1, "embedded-bulk")

    @property
    def ready(self) -> bool:
        loading = self._loading
        return not self._closed and loading is not None and loading.done() and not loading.exception()

    @property
    def status(self) -> str:
        """A sentence for people: ready, loading, off, or why it could not load and how to mend that."""
        if not self._settings.enabled:
            return "The embedded model is off. Set embedded.enabled = true to use it."
        if self._closed:
            return "The embedded model has been shut down."
        if self._loading is None or not self._loading.done():
            return "The embedded model is still loading. The first start downloads it (23 MB)."
        if failure := self._loading.exception():
            return f"The embedded model could not load: {failure}"
        return f"The embedded model is ready ({REPOSITORY})."

    async def load(self) -> None:
        """Return once it is ready or `status` says why not. Never raises; all calls share one attempt."""
        if self._closed or not self._settings.enabled:
            return
        if self._loading is None:
            self._loading = Future()
            self._loading.set_running_or_notify_cancel()  # a caller who gives up can't cancel it for the rest
            # Python waits at exit for an executor's threads, and a download may hang.
            threading.Thread(
                target=copy_context().run, args=[self._load, self._loading], name="embedded-load", daemon=True
            ).start()
        await asyncio.gather(asyncio.wrap_future(self._loading), return_exceptions=True)

    def close(self) -> None:
        self._closed = True
        for lane in (self._verdicts, self._routes, self._bulk):
            lane.shutdown(wait=False)

    async def effort(self, text: str) -> dict[Effort, float]:
        """The calibrated probabilities of LOW, MEDIUM and HIGH."""
        return await self._run(self._verdicts, self._model.rater.rate, text)

    async def rate_statements(self, work: Callable[[Callable[[str], Mapping[Statement, float]]], T]) -> T:
        """Runs `work` with a function that rates a clause. No verdict or route ever waits behind it."""
        return await self._run(self._bulk, work, self._model.statements.rate)

    async def route(
        self, task: str, skills: Mapping[str, str], examples: ExampleTasks | None = None
    ) -> SkillScores:
        """Score `skills` (name to description). A skill not seen before is read first: see `prepare`."""
        catalog = await self._catalog(skills)
        read = await self._examples(skills, examples or {})
        return await self._run(self._routes, self._model.router.route, task, catalog, read)

    async def prepare(self, skills: Mapping[str, str], examples: ExampleTasks | None = None) -> None:
        """Read new skills ahead of the first route. What was read is kept, even if the call is cancelled."""
        await self._catalog(skills)
        await self._examples(skills, examples or {})

    async def embed(self, texts: Sequence[str]) -> Floats:
        """A unit vector for each text, as rows. Past about 190 words, a text's middle is left out."""
        encoder = self._model.encoder
        vectors = np.empty((len(texts), DIMENSIONS), np.float32)
        for row, text in enumerate(texts):
            vectors[row] = (await self._run(self._bulk, encoder.read, text)).vector
        return vectors

    async def embed_titles(self, texts: Sequence[str]) -> Floats:
        """As `embed`, for texts that come again. The vectors are remembered, but not the words."""
        known, vectors = self._title_vectors, np.empty((len(texts), DIMENSIONS), np.float32)
        for row, text in enumerate(texts):
            key = sha256(text.encode(errors="replace")).digest()
            if key not in known:
                known[key] = (await self.embed([text]))[0]
            known.move_to_end(key)
            vectors[row] = known[key]
            if len(known) > MAX_CACHED_TITLES:
                known.popitem(last=False)
        return vectors

    @property
    def _model(self) -> _Model:
        if self._loading is None or not self.ready:
            raise EmbeddedUnavailable(self.status)
        return self._loading.result()

    async def _run(self, lane: Executor, work: Callable[..., T], *arguments: object) -> T:
        if self._closed:
            raise EmbeddedUnavailable(self.status)
        return await asyncio.get_running_loop().run_in_executor(lane, work, *arguments)

    async def _catalog(self, skills: Mapping[str, str]) -> dict[SkillText, Floats]:
        matcher = self._model.matcher
        known = self._skill_vectors
        catalog = {}
        for skill in [SkillText(*entry) for entry in skills.items()]:
            if skill not in known:
                # In a larger catalog, a skill is studied when it first makes a task's shortlist.
                if len(skills) <= MAX_STUDIED:
                    await self._run(self._bulk, matcher.study, skill)
                known[skill] = await self._run(self._bulk, matcher.glance, skill)
            known.move_to_end(skill)
            catalog[skill] = known[skill]
            if len(known) > MAX_CACHED_SKILLS:
                known.popitem(last=False)
        return catalog

    async def _examples(self, skills: Mapping[str, str], examples: ExampleTasks) -> dict[str, Examples]:
        return {
            name: Examples(texts, [await self._example_vector(text) for text in texts])
            for name, texts in examples.items()
            if texts and (name in skills or name == NO_SKILL)
        }

    async def _example_vector(self, text: str) -> Floats:
        known = self._example_vectors
        if text not in known:
            known[text] = await self._run(self._bulk, self._model.router.example_scorer.vector, text)
        known.move_to_end(text)
        if len(known) > MAX_CACHED_EXAMPLES:
            known.popitem(last=False)
        return known[text]

    def _load(self, outcome: Future[_Model]) -> None:
        try:
            outcome.set_result(_open_model(self._settings))
        except Exception as failure:
            log.warning("The embedded model could not load: %s", failure)
            outcome.set_exception(failure)


def _open_model(settings: EmbeddedSettings) -> _Model:
    files = find_files(settings.model_dir)
    try:
        encoder = Encoder(files, settings.threads)
        matcher = Matcher(encoder, Commonness.load())
        model = _Model(
            encoder,
            EffortRater(encoder),
            matcher,
            SkillRanker(matcher),
            StatementRater(encoder),
        )
        model.rater.rate("Is this the model that the weights were fitted to?")
    except Exception as error:
        raise Refusal(
            f"the files in {files.tokenizer.parent} are damaged, or not those of {REPOSITORY} "
            f"({type(error).__name__}). "
            + remedy(f"Run `{DOWNLOAD_COMMAND}`, set embedded.model_dir to that folder, and restart.")
        ) from error
    return model
