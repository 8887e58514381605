"""`cellbot bench effort`: always low, always high, and what effortless picks."""

from dataclasses import dataclass, replace
from typing import Self

from bot.bench.asking import Asker, Call, Case
from cells.bench.journal import Entry, key_of
from cells.bench.scores import Attempt, Attempts, Spent
from cells.effortless.choice import Standing, choose
from cells.kit.effort import Effort
from cells.kit.errors import Refusal

LOW, HIGH, EFFORTLESS = "always low", "always high", "effortless"


@dataclass(frozen=True, slots=True)
class EffortBench:
    asker: Asker
    calls: dict[Effort | None, Call]
    """What the bot sends at each effort. None is a message on which no judge is sure."""

    @classmethod
    async def open(cls, asker: Asker, max_tokens: int | None) -> Self:
        core, calls = asker.core, {}
        for effort in (None, *Effort):
            chat = await core.models.open(core.settings.effortless.model_for(effort))
            calls[effort] = Call(chat, effort.clamped_onto(chat.efforts) if effort else None, max_tokens)
        if calls[Effort.LOW].name == calls[Effort.HIGH].name:
            raise Refusal(
                f"Low and high effort are the same request to {calls[None].chat.name}, so there is nothing "
                "to compare. If the model takes an effort, set effort_carrier for its provider. Otherwise "
                "name another model as effortless.low_model or effortless.high_model."
            )
        await core.judges.warm()
        return cls(asker, calls)

    @property
    def setup(self) -> str:
        judges = ", then ".join(judge.name for judge in self.asker.core.effortless.in_use)
        return (
            f"Low is {self.calls[Effort.LOW].name}, and high is {self.calls[Effort.HIGH].name}. "
            f"effortless is judged by {judges}."
        )

    def calls_left(self, case: Case) -> int:
        fixed = [self.calls[Effort.LOW], self.calls[Effort.HIGH]]
        if picked := self.asker.journal.answered(self._key(case)):
            return self.asker.unpaid(case, [*fixed, self._call_for(picked)])
        hosted_judges = sum(judge.destination is not None for judge in self.asker.core.effortless.in_use)
        return self.asker.unpaid(case, fixed) + hosted_judges + 1

    async def attempt(self, case: Case) -> Attempts:
        """Where effortless picks low or high, it gets that same reply, which is paid for once."""
        low = await self.asker.ask(case, self.calls[Effort.LOW])
        high = await self.asker.ask(case, self.calls[Effort.HIGH])
        picked = self.asker.journal.answered(self._key(case)) or await self._pick(case)
        judged = await self.asker.ask(case, self._call_for(picked))
        spent = replace(judged.spent, seconds=judged.spent.seconds + picked.spent.seconds)
        effortless = Attempt(judged.mark, spent, picked.reply or "none", picked.by or None)
        return {LOW: low, HIGH: high, EFFORTLESS: effortless}

    async def _pick(self, case: Case) -> Entry:
        choice = await choose(self.asker.core.effortless, case.question.text, "", Standing())
        return self.asker.journal.keep(
            Entry(
                key=self._key(case),
                question=case.question.question,
                by=choice.judge or "",
                reply=choice.effort or "",
                spent=Spent(seconds=choice.milliseconds / 1000),
            )
        )

    def _call_for(self, picked: Entry) -> Call:
        return self.calls[Effort(picked.reply) if picked.reply else None]

    def _key(self, case: Case) -> str:
        chain = self.asker.core.effortless
        settings = chain.settings.model_dump(exclude={"low_model", "high_model"})
        return key_of(case.question.text, settings, [judge.name for judge in chain.in_use])
