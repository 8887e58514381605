import asyncio

import pytest
from pydantic import ValidationError

from cells.effortless.chain import Chain
from cells.effortless.settings import EffortlessSettings
from cells.kit.effort import Effort
from cells.kit.embedded import Embedded, EmbeddedSettings
from cells.kit.judges import Backend
from cells.kit.picks import Pick
from tests.support.encoder import loaded_embedded
from tests.support.judge_server import JudgeServer
from tests.support.model_server import Reply
from tests.support.waiting import eventually


@pytest.fixture
def make_chain(make_judges, judge_server, chat_judge):
    def make(environment=None, **settings):
        settings = {"local_base_url": chat_judge.url, "judge_timeout_seconds": 30} | settings
        judges = make_judges(judge_server.environment() | (environment or {}))
        return Chain(EffortlessSettings(**settings), judges)

    return make


async def test_a_sure_judge_ends_the_chain_and_gets_no_more_text_than_promised(
    make_chain, judge_server, chat_judge
):
    verdict = await make_chain().decide("m" * 5000, "old" + "r" * 1600)
    assert verdict.pick == Pick(Effort.HIGH, "jev", 0.9)
    assert judge_server.requests[0].body["state"] == {
        "message": "m" * 4000,
        "recent_conversation": "r" * 1600,
    }
    assert chat_judge.requests == []


@pytest.mark.parametrize(
    ("fault", "why"),
    [
        (JudgeServer.hang, "jev did not answer within 3 s"),
        (lambda server: setattr(server, "status", 429), "jev is busy or down (HTTP 429)"),
        (lambda server: setattr(server, "garble", lambda _: "{"), "jev gave an answer that makes no sense"),
        (lambda server: setattr(server, "confidence", 0.49), "jev was unsure (49%)"),
    ],
)
async def test_a_failed_or_unsure_judge_passes_to_the_fallback(make_chain, judge_server, fault, why):
    fault(judge_server)
    chain = make_chain(judge_timeout_seconds=3)
    for judge in chain.in_use:
        await judge.warm()  # As the bot does at its start, since loading a library takes seconds.
    verdict = await chain.decide("hello")
    assert (verdict.pick, verdict.passed_over) == (Pick(Effort.MEDIUM, "local", 0.7), (why,))
    assert len(judge_server.requests) == 1


async def test_judges_that_hang_share_one_deadline(make_chain, judge_server, chat_judge):
    judge_server.hang()
    chat_judge.script(Reply(hold=asyncio.Event()))
    verdict = await make_chain(judge_timeout_seconds=4).decide("hello")
    assert verdict.passed_over[:2] == ("jev did not answer within 4 s", "local did not answer within 4 s")
    assert chat_judge.in_flight == 1, "the message waited for the fallback's own timeout"
    await eventually(lambda: chat_judge.in_flight == 0)


async def test_a_slow_judge_still_outranks_the_fallback(make_chain, judge_server, chat_judge):
    judge_server.hang()
    deciding = asyncio.create_task(make_chain(judge_timeout_seconds=6).decide("hello"))
    await chat_judge.wait_for_requests(1)
    judge_server.hold.set()
    assert (await deciding).pick == Pick(Effort.HIGH, "jev", 0.9)


async def test_with_no_sure_judge_there_is_no_pick(make_chain, judge_server):
    judge_server.confidence = 0.2
    verdict = await make_chain(fallback_backend="none").decide("hello")
    assert (verdict.pick, verdict.guess) == (None, None)
    assert verdict.passed_over == ("jev was unsure (20%)", "embedded is not ready")


@pytest.mark.parametrize(
    ("said", "settings", "effort"),
    [
        ("medium", {"effort_bias": 2}, "xhigh"),
        ("medium", {"effort_bias": -2}, "low"),
        ("low", {"effort_bias": -1, "effort_floor": "minimal"}, "minimal"),
        ("high", {"effort_bias": 1, "effort_ceiling": "medium"}, "medium"),
        ("low", {"effort_ceiling": "minimal"}, "minimal"),
    ],
)
async def test_bias_comes_before_floor_and_ceiling(make_chain, judge_server, said, settings, effort):
    judge_server.effort = said
    assert (await make_chain(**settings).decide("hello")).pick.effort == effort


async def test_each_judge_gets_the_key_that_is_meant_for_it(make_chain, judge_server, chat_judge):
    keys = {"EFFORTLESS_HERMES_TYPESAFE_KEY": "own", "EFFORTLESS_HERMES_CUSTOM_API_KEY": "custom"}
    chain = make_chain(keys, fallback_backend="custom", custom_base_url=chat_judge.url, custom_model="tiny")
    await chain.try_each("hello")
    assert judge_server.requests[0].headers["authorization"] == "Bearer own"
    assert (chat_judge.requests[0].headers["authorization"], chat_judge.requests[0].model) == (
        "Bearer custom",
        "tiny",
    )


@pytest.mark.parametrize(
    ("settings", "deadlines"),
    [
        ({}, {"jev": 3, "embedded": 3}),
        ({"local_model": "tiny"}, {"jev": 3, "local": 8, "embedded": 3}),
        ({"fallback_backend": "local", "judge_timeout_seconds": 1}, {"jev": 1, "local": 1, "embedded": 1}),
        ({"judge_backend": "local", "local_model": "tiny"}, {"local": 8, "embedded": 3}),
    ],
)
def test_local_joins_the_chain_only_once_it_is_set_up(settings, deadlines):
    connections = EffortlessSettings(**settings).connections
    assert [(each.backend, each.timeout) for each in connections] == list(deadlines.items())


@pytest.mark.parametrize(
    "settings",
    [
        {"effort_floor": "high", "effort_ceiling": "low"},
        {"effort_bias": 3},
        {"local_base_url": "localhost:80"},
    ],
)
def test_settings_that_cannot_work_are_refused(settings):
    with pytest.raises(ValidationError):
        EffortlessSettings(**settings)


@pytest.mark.encoder
async def test_a_new_install_is_judged_by_the_embedded_model(make_judges):
    chain = Chain(EffortlessSettings(), make_judges(embedded=loaded_embedded()))
    verdict = await chain.decide("What day comes after Tuesday?")
    assert (verdict.pick.effort, verdict.pick.judge, verdict.passed_over) == (Effort.LOW, "embedded", ())


async def test_a_model_that_never_loads_delays_one_message_only(make_judges):
    class NeverLoads(Embedded):
        waits = 0

        async def load(self):
            self.waits += 1
            await asyncio.Event().wait()

    embedded = NeverLoads(EmbeddedSettings())
    chain = Chain(EffortlessSettings(judge_timeout_seconds=0.05), make_judges(embedded=embedded))
    for _ in range(3):
        assert (await chain.decide("hello")).passed_over == ("embedded is not ready",)
    assert embedded.waits == 1


@pytest.mark.parametrize("backend", Backend)
def test_every_judge_can_be_the_fallback(backend):
    assert backend in [
        each.backend for each in EffortlessSettings(fallback_backend=backend.value).connections
    ]
