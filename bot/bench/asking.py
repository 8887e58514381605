"""Puts one question, with its sources, to one model, unless the journal has the reply."""

import asyncio
import time
from collections.abc import Awaitable, Iterable
from dataclasses import dataclass, field
from hashlib import file_digest
from pathlib import Path
from typing import Self

from pydantic_ai.direct import model_request
from pydantic_ai.messages import ModelRequest

from cells.actions.core import Core
from cells.bench.journal import Entry, Journal, key_of
from cells.bench.marking import mark, prompt_for
from cells.bench.questions import Question
from cells.bench.scores import Attempt, Spent
from cells.kit.chat_models.model import ChatModel
from cells.kit.effort import Effort
from cells.kit.errors import Refusal
from cells.kit.metering import calling_for
from cells.storm.panels.lifecycle import LINK
from cells.storm.panels.request import Attachment
from cells.storm.quotations.passage_index import PassageIndex
from cells.storm.quotations.passages import split_passages
from cells.storm.quotations.prompt import show_passages
from cells.storm.replies import without_thinking
from cells.storm.sources.given import refuse_too_many

INSTRUCTIONS = "Answer the question. Reason as far as you need to, and be brief."


@dataclass(slots=True)
class Case:
    """A question, ready to be asked."""

    line: int
    question: Question
    prompt: str
    files: tuple[Attachment, ...]
    links: tuple[str, ...]
    key: str
    """Changes with the words and the files' contents, but not with the right answer."""
    _library: "asyncio.Task[PassageIndex] | None" = field(default=None, init=False)

    @classmethod
    def of(cls, line: int, question: Question, file: Path) -> Self:
        given = [source for source in question.sources if "://" in source]
        paths = [
            file.parent / Path(source).expanduser() for source in question.sources if source not in given
        ]
        links = tuple(dict.fromkeys([*given, *LINK.findall(question.text)]))
        try:
            refuse_too_many(len(links) + len(paths))
            contents = [_digest(path) for path in paths]
        except Refusal as refusal:
            raise Refusal(f"{file}, line {line}: {refusal}") from None
        files = tuple(Attachment(path.name, str(path.absolute())) for path in paths)
        prompt = prompt_for(question)
        return cls(line, question, prompt, files, links, key_of(prompt, links, contents))

    async def library(self, core: Core) -> PassageIndex:
        """The sources are read once. Raises a Refusal if one can't be, since a guess would be scored."""

        async def read() -> PassageIndex:
            reading = await core.gatherer.read(self.files, self.links)
            if reading.unread:
                raise Refusal(f"Couldn’t read {reading.unread[0].origin}: {reading.unread[0].reason}")
            return PassageIndex(await split_passages(reading.sources), core.embedded)

        self._library = self._library or asyncio.create_task(read())
        return await self._library

    def forget_sources(self) -> None:
        self._library = None

    def attempt(self, entry: Entry) -> Attempt:
        return Attempt(mark(self.question, entry.reply or ""), entry.spent)


@dataclass(frozen=True, slots=True)
class Call:
    chat: ChatModel
    effort: Effort | None = None
    """As the model is sent it."""
    max_tokens: int | None = None
    sample: int = 0
    """Tells apart the calls of a vote, which are otherwise the same."""

    @property
    def name(self) -> str:
        return f"{self.chat.name} at {self.effort} effort" if self.effort else self.chat.name


@dataclass(frozen=True, slots=True)
class Asker:
    core: Core
    journal: Journal

    def unpaid(self, case: Case, calls: Iterable[Call]) -> int:
        return sum(self.journal.answered(key) is None for key in {self._key(case, call) for call in calls})

    async def ask(self, case: Case, call: Call) -> Attempt:
        """Raises a Refusal if the call fails. That says nothing of the model's skill, so it is not scored."""
        key = self._key(case, call)
        return case.attempt(
            self.journal.answered(key) or self.journal.keep(await self._make(case, call, key))
        )

    async def _make(self, case: Case, call: Call, key: str) -> Entry:
        chat, tokens = await call.chat.sized(), self.core.settings.storm.source_tokens
        tokens = min(tokens, chat.context_window // 3) if chat.context_window else tokens
        passages = await (await case.library(self.core)).select(case.question.text, tokens)
        text = "\n\n".join(filter(None, [show_passages(passages), case.prompt]))
        limit = call.max_tokens and min(call.max_tokens, (chat.context_window or 0) // 2 or call.max_tokens)
        started = time.monotonic()
        try:
            with calling_for("bench"):
                response = await model_request(
                    chat.model,
                    [ModelRequest.user_text_prompt(text, instructions=INSTRUCTIONS)],
                    model_settings=chat.request_settings(call.effort, max_tokens=limit),
                )
        except Exception as error:
            raise Refusal(" ".join(chat.describe(error))) from error
        usage, cost = response.usage, chat.cost(response)
        dollars = None if cost is None else float(cost)
        return Entry(
            key=key,
            question=case.question.question,
            by=call.name,
            reply=without_thinking(response.text or ""),
            spent=Spent(1, usage.input_tokens, usage.output_tokens, dollars, time.monotonic() - started),
        )

    def _key(self, case: Case, call: Call) -> str:
        shown = self.core.settings.storm.source_tokens if case.files or case.links else None
        return key_of(case.key, shown, call.name, call.max_tokens, call.sample)


async def all_of(attempts: Iterable[Awaitable[Attempt]]) -> list[Attempt]:
    """A failure waits for the other calls, which are paid for and should be kept."""
    ended = await asyncio.gather(*attempts, return_exceptions=True)
    for each in ended:
        if isinstance(each, BaseException):
            raise each
    return [each for each in ended if isinstance(each, Attempt)]


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise Refusal(f"can't read the source {path}: {error.strerror}.") from error
