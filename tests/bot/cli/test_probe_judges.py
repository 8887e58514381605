import pytest

from bot.cli.probe_judges import effort_probe, route_probe
from cells.kit.errors import Refusal
from tests.support.bot import settings_for_tests
from tests.support.judging import write_skill


async def test_effort_runs_the_whole_chain(jev):
    async with effort_probe(settings_for_tests(effortless={"judge_timeout_seconds": 30})) as probe:
        assert await probe({"text": "Why?", "id": 1}) == {"effort": "high", "confidence": 0.9, "judge": "jev"}
        assert await probe({"text": "effort: low"}) == {"effort": "low", "confidence": 1, "judge": "named"}
        jev.confidence = 0.3
        unsure = await probe({"text": "Why?"})
        assert (unsure["effort"], unsure["sure"]) == (None, False)
        for bad in ({}, {"text": 3}, {"text": " "}, {"text": "x" * 12_001}):
            with pytest.raises(Refusal, match="text"):
                await probe(bad)


async def test_route_chooses_among_the_folders_skills_alone(jev, tmp_path, capsys):
    write_skill(tmp_path, "release")
    write_skill(tmp_path, "tests")
    write_skill(tmp_path, "bad", description="")
    jev.needs_skill = 0.2
    async with route_probe(settings_for_tests(), tmp_path) as probe:
        answer = await probe({"text": "cut 1.4"})
    assert answer == {
        "skill": None,
        "best": "release",
        "probability": 0.88,
        "confidence": 0.9,
        "needs_skill": 0.2,
        "effort": "high",
        "judge": "jev",
    }
    assert jev.requests[0].body["state"]["skills"] == ["release", "tests"]
    assert "Skipped bad" in capsys.readouterr().err
