import pytest

from tests.support.judging import write_skill


@pytest.fixture
def skills(tmp_path):
    write_skill(tmp_path / "skills", "release", "Cut a release <!channel>", "Tag it first.")
    return tmp_path / "skills"


@pytest.mark.parametrize("typed", ["route cut 1.4", "cut 1.4", "check why the build is red"])
async def test_a_route_advises_in_private(start_bot, jev, skills, ada, typed):
    await start_bot(skills_dir=skills, model="ollama/unused")
    reply = await ada.command(f"/switchyard {typed}")
    assert "skill: release (P 0.88, confidence 0.90); effort: high (cap high); needs_skill 0.93" in reply.text
    assert "judge: jev (uncalibrated thresholds)" in reply.text
    assert (reply.is_ephemeral, reply.pings_everyone, reply.buttons) == (True, False, ["Run with release"])
    assert jev.requests[0].body["state"]["task"] == typed.removeprefix("route ")


async def test_none_fits_names_the_threshold_and_offers_the_nearest(start_bot, jev, skills, ada):
    await start_bot(skills_dir=skills, model="ollama/unused")
    jev.probability = 0.5
    reply = await ada.command("/switchyard cut 1.4")
    assert "none fits: P 0.50 is under 0.80; nearest: release" in reply.text
    assert len(reply.buttons) == 3
    jev.needs_skill = 0.1
    assert (await ada.command("/switchyard what is 2+2")).buttons == []


async def test_status_and_check_tell_of_the_judge(start_bot, jev, ada):
    await start_bot()
    assert "Did you mean" in (await ada.command("/switchyard stauts")).text
    assert "is sent the task" in (await ada.command("/switchyard")).text
    assert jev.requests == []
    assert "Answered in" in (await ada.command("/switchyard check")).text
    jev.status = 401
    assert "refused the key (HTTP 401). Whoever runs Cellbot" in (await ada.command("/switchyard check")).text


async def test_with_no_judge_a_route_says_why(start_bot, ada):
    await start_bot()
    assert "embedded.enabled" in (await ada.command("/switchyard cut 1.4")).text


async def test_skills_are_picked_up_without_a_restart_and_paged(start_bot, skills, ada):
    await start_bot(skills_dir=skills, switchyard={"shipped_skills": False})
    assert "1 skill" in (await ada.command("/switchyard skills")).text
    write_skill(skills, "bad", description="")
    for number in range(40):
        write_skill(skills, f"skill-{number:02}", "& " * 500)
    listed = await ada.command("/switchyard skills")
    assert "41 skills" in listed.text
    assert "has no description" in listed.text
    assert "skill-39" in (await ada.tap(listed, "Next")).text
