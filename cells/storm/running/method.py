"""The method, step by step. A run always starts at the top: what is stored is not done again."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import partial

from cells.storm.panels.request import Seat
from cells.storm.panels.seating import read_questions, read_seats
from cells.storm.quotations.passage_index import PassageIndex
from cells.storm.quotations.passages import Passage
from cells.storm.replies import Json, Unreadable, as_texts, find_object
from cells.storm.running import prompts
from cells.storm.running.asking import CallRequest, Read
from cells.storm.running.gathering import Gatherer, check_quotations
from cells.storm.running.judge_input import Bundle, JudgeInput, prompt_tokens, room_for_reports, summary_key
from cells.storm.running.panel_run import CallsFailed, PanelRun
from cells.storm.running.prompts import Prompt
from cells.storm.verdicts.verdict import Author, Stand, Verdict, VerdictReader, ranked
from storage.tables.storm import PanelCallData, PanelData, PanelState, Step

SMALLER_TRIES = 3
WORDS_PER_TOKEN = 0.5
MOST_BLIND_SPOTS = 3
GLIMPSE = 3
"""Where a step needs only a look at the sources, it gets this many times less than a seat."""


class Method:
    def __init__(self, run: PanelRun, gatherer: Gatherer, source_tokens: int) -> None:
        self._run = run
        self._gatherer = gatherer
        self._source_tokens = source_tokens
        self._library = PassageIndex([])

    async def run(self) -> PanelState:
        """The state that the panel has come to. Raises `CallsFailed`, or a `Refusal`."""
        run = self._run
        if not self._panel.readings:
            await run.change(run.store.store_reading, await self._gatherer.read_given(self._panel))
        self._library = await self._gatherer.library(self._panel.id)
        if not self._panel.seats:
            await self._discover_seats()
        if not self._panel.deep:
            await self._report()
            await self._rank()
            await self._judge(Step.VERDICT)
            return PanelState.DONE
        if not self._panel.approved:
            return PanelState.APPROVING
        await self._question_sources()
        await self._report()
        await self._rank()
        verdict = await self._judge(Step.FIRST_READING)
        if verdict.contradictions:
            await self._rebut(verdict)
            verdict = await self._judge(Step.VERDICT)
        await self._look_for_blind_spots(verdict)
        return PanelState.DONE

    @property
    def _panel(self) -> PanelData:
        return self._run.record.panel

    async def _discover_seats(self) -> None:
        async def read(reply: str) -> tuple[str, Json]:
            return reply, {"seats": [asdict(seat) for seat in read_seats(reply)]}

        panel, run = self._panel, self._run
        glimpse = await self._passages(panel.question, [panel.judge], self._source_tokens // GLIMPSE)
        prompt = prompts.for_seats(panel.question, glimpse)
        [call] = await run.call([CallRequest(Step.SEATS, Step.SEATS, None, panel.judge, prompt, read)])
        await run.change(run.store.store_seats, [Seat(**seat) for seat in call.reading["seats"]])

    async def _question_sources(self) -> None:
        async def read(reply: str) -> tuple[str, Json]:
            return reply, {"questions": read_questions(reply)}

        run = self._run
        if self._panel.readings > 1 or not (self._library.passages or self._gatherer.reader.can_search):
            return
        asks = []
        for place, seat in enumerate(run.record.seats):
            prompt = prompts.for_questions(self._panel.question, seat, await self._passages_for(seat))
            asks.append(self._in_turn(Step.QUESTIONS, place, seat, prompt, read))
        queries = [query for call in await run.call(asks) for query in call.reading["questions"][:1]]
        found = await self._gatherer.search(queries, [source.origin for source in run.record.sources])
        await run.change(run.store.store_reading, found)
        if found.sources:
            self._library = await self._gatherer.library(self._panel.id)

    async def _report(self) -> None:
        record, asks = self._run.record, []
        for place, seat in enumerate(record.seats):
            own_questions = record.questions_of(seat.name)
            passages = await self._passages_for(seat, own_questions)
            asking = replace(seat, questions=(*seat.questions, *own_questions))
            prompt = prompts.for_report(record.panel.question, asking, passages)
            asks += [
                CallRequest(
                    f"{Step.REPORT}/{place}/{slot}", Step.REPORT, seat.name, model, prompt, self._check
                )
                for slot, model in enumerate(record.panel.lineup)
            ]
        await self._run.call(asks)

    async def _rank(self) -> None:
        """The judge is not shown these rankings, so that they are a second opinion."""

        async def read(authors: Sequence[Author], reply: str) -> tuple[str, Json]:
            order = ranked(find_object(reply, ["ranking"])["ranking"], authors)
            if len(order) < len(set(authors)):
                raise Unreadable("doesn’t rank every report")
            return reply, {"ranking": order}

        run, asks = self._run, []
        if not self._panel.rank or run.record.finished(Step.FIRST_READING):
            return
        frame = partial(prompts.for_ranking, self._panel.question, grounded=bool(self._library.passages))
        for slot, model in enumerate(dict.fromkeys(self._panel.lineup)):
            others = JudgeInput(run.record, ranker=model)
            if len(others.authors) > 1 and model not in run.record.dropped_models:
                room = await run.asker.room(model)
                prompt = frame(others.bundle(room and room - prompt_tokens(frame(""))).text)
                reader = partial(read, others.authors)
                asks.append(CallRequest(f"{Step.RANKING}/{slot}", Step.RANKING, None, model, prompt, reader))
        await run.call(asks)

    async def _judge(self, step: Step) -> Verdict:
        record = self._run.record
        seats = list(dict.fromkeys(call.seat for call in record.finished(Step.REPORT) if call.seat))

        async def read(bundle: Bundle, reply: str) -> tuple[str, Json]:
            verdict = await VerdictReader(seats, self._library, JudgeInput(record).authors).read(reply)
            verdict.condensed, verdict.shortened = bundle.condensed, bundle.shortened
            return reply, verdict.model_dump(mode="json")

        grounded = bool(self._library.passages)
        frame = partial(
            prompts.for_verdict,
            record.panel.question,
            seats,
            grounded=grounded,
            with_ranking=record.panel.rank,
        )
        [call] = await self._put_to_judge(step, frame, lambda bundle: partial(read, bundle))
        return Verdict.model_validate(call.reading)

    async def _rebut(self, first: Verdict) -> None:
        asks = []
        for place, seat in enumerate(self._run.record.seats):
            claims = [each.claim for each in first.contradictions if each.stand_of(seat.name) != Stand.SILENT]
            if claims:
                passages = await self._passages_for(seat, claims)
                prompt = prompts.for_rebuttal(self._panel.question, seat, first, passages)
                asks.append(self._in_turn(Step.REBUTTAL, place, seat, prompt, self._check))
        await self._run.call(asks)

    async def _look_for_blind_spots(self, verdict: Verdict) -> None:
        async def read(reply: str) -> tuple[str, Json]:
            spots = as_texts(find_object(reply, ["blind_spots"])["blind_spots"])[:MOST_BLIND_SPOTS]
            return reply, {"blind_spots": [(await self._check(spot))[0] for spot in spots]}

        quoted = {citation.passage for citation in self._run.record.citations if citation.supported}
        unquoted = PassageIndex([each for each in self._library.passages if each.number not in quoted])
        tokens = await self._budget([self._panel.judge], self._source_tokens) // GLIMPSE
        glimpse = await unquoted.select(self._panel.question, tokens)
        frame = partial(prompts.for_blind_spots, self._panel.question, verdict, glimpse)
        await self._put_to_judge(Step.BLIND_SPOTS, frame, lambda _: read)

    async def _put_to_judge(
        self, step: Step, frame: Callable[[str], Prompt], reader: Callable[[Bundle], Read]
    ) -> list[PanelCallData]:
        """One call on all the reports. If its server finds them too long, it is sent half as much."""
        run, tries_left = self._run, SMALLER_TRIES
        if finished := run.record.finished(step):
            return finished
        while True:
            bundle = await self._fit(frame(""))
            prompt = frame(bundle.text)
            try:
                return await run.call(
                    [CallRequest(step, step, None, self._panel.judge, prompt, reader(bundle))]
                )
            except CallsFailed as failure:
                if not (failure.too_long and tries_left):
                    raise
            tries_left -= 1
            await run.change(run.store.store_judge_room, prompt_tokens(prompt) // 2)

    async def _fit(self, frame: Prompt) -> Bundle:
        """Each paper that is over its share of the judge's room is condensed by the model that wrote it."""
        run = self._run
        room = room_for_reports(await run.asker.room(self._panel.judge), self._panel, frame)
        judge_input = JudgeInput(run.record)
        if share := judge_input.share(room):
            summarise = partial(prompts.for_summary, words=int(share * WORDS_PER_TOKEN))
            await run.call(
                [
                    CallRequest(
                        summary_key(call),
                        Step.SUMMARY,
                        call.seat,
                        call.model,
                        summarise(call.text),
                        self._check,
                    )
                    for call in judge_input.over(share)
                ]
            )
        return JudgeInput(run.record).bundle(room)

    def _in_turn(self, step: Step, place: int, seat: Seat, prompt: Prompt, read: Read) -> CallRequest:
        """A step that each seat takes once goes round the models that are still in the panel."""
        lineup = [model for model in self._panel.lineup if model not in self._run.record.dropped_models]
        return CallRequest(f"{step}/{place}", step, seat.name, lineup[place % len(lineup)], prompt, read)

    async def _check(self, reply: str) -> tuple[str, Json]:
        return await check_quotations(self._library, reply)

    async def _passages_for(self, seat: Seat, follow_ups: Sequence[str] = ()) -> list[Passage]:
        """Follow-ups get half of the seat's budget, each with its own pick of passages."""
        lineup, tokens = self._panel.lineup, self._source_tokens
        main = "\n".join([seat.line, *seat.questions, self._panel.question])
        if not follow_ups:
            return await self._passages(main, lineup, tokens)
        half = await self._budget(lineup, tokens) // 2
        picked = set(await self._library.select(main, half))
        for query in follow_ups:
            picked.update(await self._library.select(query, half // len(follow_ups)))
        return sorted(picked, key=lambda passage: passage.number) or await self._passages(
            main, lineup, tokens
        )

    async def _passages(self, query: str, models: Sequence[str], tokens: int) -> list[Passage]:
        return await self._library.select(query, await self._budget(models, tokens))

    async def _budget(self, models: Sequence[str], tokens: int) -> int:
        """Passages take at most two thirds of the smallest context."""
        rooms = [await self._run.asker.room(model) for model in models]
        return min([tokens, *(room * 2 // 3 for room in rooms if room)])
