import pytest

from tests.support.browser import open_page


@pytest.mark.browser
async def test_a_phone_shows_an_agents_question_as_it_was_asked(sandbox, agent, tmp_path):
    question, detail = "Run rm -rf build/*/tmp/* and *_old_*?", "- a = `b`\n+ a = <c> * 2 * d"
    await agent.call("ha_ask", question="Use tabs?", stakes="low", recommend="Yes")
    await agent.call("ha_ask", question=question, detail=detail)
    async with open_page(sandbox.url, phone=True) as slack:
        shown = await (await slack.wait_for("rm -rf")).inner_text()
        assert question in shown and detail in shown
        await slack.screenshot(tmp_path / "card.png")
