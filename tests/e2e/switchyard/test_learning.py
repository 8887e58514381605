import pytest

from cells.kit.actor import Actor
from cells.switchyard import learned
from storage.forget import delete_rows_of
from tests.support.judging import write_skill
from tests.support.model_server import ModelServer

TASK = "write the release notes for 1.4"


@pytest.fixture
def skills(tmp_path):
    write_skill(tmp_path, "release", "Cut a release, and write the release notes.")
    write_skill(tmp_path, "Falcon", "Our internal tool.")
    return {"skills_dir": tmp_path, "switchyard": {"shipped_skills": False}}


def examples_of(bot, person):
    return bot.services.database.read(
        learned.examples_of, Actor(bot.services.slack.identity.team_id, person.id)
    )


@pytest.mark.encoder
async def test_a_correction_counts_for_its_owner_alone_and_no_skill_teaches_too(start_bot, skills, ada, ben):
    bot = await start_bot(embedded={"enabled": True}, model="ollama/unused", **skills)
    await bot.services.core.switchyard.warm()
    advice = await ada.command(f"/switchyard {TASK}")
    assert (await ada.tap(advice, "Falcon")).buttons == ["Run with Falcon"]
    assert "skill: Falcon" in (await ada.command(f"/switchyard {TASK}")).text
    assert "skill: release" in (await ben.command(f"/switchyard {TASK}")).text
    await ada.tap(advice, "No skill")
    for task in (TASK, "write the release notes for 1.5"):
        assert (await ada.command(f"/switchyard {task}")).text.startswith("*No skill clearly fits")
    assert "skill: release" in (await ada.command("/switchyard cut a release today")).text
    assert "skill: release" in (await ben.command(f"/switchyard {TASK}")).text
    await ada.tap(advice, "release")
    assert "skill: release" in (await ada.command(f"/switchyard {TASK}")).text


async def test_a_run_is_learned_but_never_sent_and_goes_with_forget(start_bot, jev, skills, ada):
    async with ModelServer() as model:
        bot = await start_bot(model="alpha/model-a", providers={"alpha": model.provider()}, **skills)
        advice = await ada.command(f"/switchyard {TASK}")
        first = advice.buttons[0]
        await ada.tap(advice, first)
        await ada.wait_for_dm("Hello from the model")
        assert await examples_of(bot, ada) == {first.split()[-1].lower(): [TASK]}

        correction = await ada.tap(advice, "release")
        assert "its advice won't change" in correction.text
        assert "Running it" in (await ada.tap(correction, "Run with release")).text
        assert await examples_of(bot, ada) == {"release": [TASK]}
        await ada.command("/switchyard another job")
        assert not any(b"1.4" in each.raw for each in jev.requests if b"another job" in each.raw)

        await bot.services.database.write(delete_rows_of, bot.services.slack.identity.team_id, ada.id)
        assert await examples_of(bot, ada) == {}


async def test_the_oldest_example_goes_past_the_limit(start_bot, ada, monkeypatch):
    monkeypatch.setattr(learned, "MAX_LEARNED", 2)
    bot = await start_bot()
    actor = Actor(bot.services.slack.identity.team_id, ada.id)
    for task in ("a", "b", "A", "c"):
        await bot.services.database.write(learned.learn, actor, task, "release", bot.services.clock())
    assert await examples_of(bot, ada) == {"release": ["c", "A"]}
