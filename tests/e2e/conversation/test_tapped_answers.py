"""Answers that a button asks for: Think harder, and switchyard's Run."""

import pytest

from tests.support.judging import write_skill
from tests.support.model_server import Reply
from tests.support.workspace import GENERAL

DOWN = Reply("No such model", status=404)


@pytest.mark.parametrize("failure", [DOWN, Reply(""), Reply("Half of a thought. " * 20, drop=True)])
async def test_a_failed_try_keeps_the_first_answer_and_the_button(bot, model, ada, failure):
    model.script("Quick answer", failure, "Next answer", "Deep answer")
    await ada.command("/think low")
    quick = await ada.ask("Why is the sky blue?", containing="Effort:")
    await ada.tap(quick, "Think harder", wait=False)
    await ada.wait_for_dm(":warning:")
    await ada.ask("And the grass?", containing="Next answer")
    assert "Quick answer" in model.requests[-1].text

    await ada.tap(quick, "Think harder", wait=False)
    deep = await ada.wait_for_dm("Thinking harder about “Why is the sky blue?”\nDeep answer")
    assert "Effort: medium" in deep.text
    assert "already" in (await ada.tap(quick, "Think harder")).text


async def test_the_quoted_question_is_short_and_pings_nobody(bot, ada):
    await ada.command("/think low")
    quick = await ada.ask(
        "@cellbot @here is @ben right? " + "Well? " * 500, channel=GENERAL, containing="Effort:"
    )
    await ada.tap(quick, "Think harder", wait=False)
    deep = await ada.wait_for_message("Thinking harder about", channel=GENERAL)
    assert len(deep.text) < 400
    assert not deep.pings_everyone
    assert "<@" not in str(deep.blocks)


async def test_a_run_names_its_task_and_can_be_tried_again(start_chat, model, jev, ada, tmp_path):
    write_skill(tmp_path / "skills", "release")
    await start_chat(skills_dir=tmp_path / "skills", effortless={"enabled": False})
    model.script(DOWN, "Tagged")
    advice = await ada.command("/switchyard cut 1.4")
    await ada.tap(advice, "Run with release")
    assert "You asked “cut 1.4”" in (await ada.wait_for_dm("No such model")).text
    await ada.tap(advice, "Run with release", wait=False)
    await ada.wait_for_dm("You asked “cut 1.4”\nTagged")
    assert "already" in (await ada.tap(advice, "Run with release")).text


async def test_a_run_has_the_advised_effort_unless_one_is_set_by_hand(start_chat, model, jev, ada, tmp_path):
    write_skill(tmp_path / "skills", "release")
    await start_chat(
        skills_dir=tmp_path / "skills", effortless={"enabled": False}, switchyard={"effort_cap": "medium"}
    )
    model.script("Tagged", "Tagged with care", "Tagged again")
    advice = await ada.command("/switchyard cut 1.4")
    assert "*medium* effort" in advice.text
    await ada.tap(await ada.tap(advice, "release"), "Run with release", wait=False)
    answer = await ada.wait_for_dm("Effort: medium · advised by switchyard")
    assert model.requests[0].body["reasoning_effort"] == "medium"
    await ada.tap(answer, "Think harder", wait=False)
    await ada.wait_for_dm("you asked to think harder")
    await ada.command("/think high")
    await ada.tap(await ada.command("/switchyard cut 1.5"), "Run with release", wait=False)
    await ada.wait_for_dm("Effort: high · picked by you")
