"""Teammates by name, with no mention."""

from tests.e2e.conversation.test_tools import use


async def test_a_tool_takes_a_name_and_the_workspace_is_listed_once(bot, model, ada, ben, sandbox):
    await use(model, ada, ("ha_request", {"who": "ben", "text": "Review the plan"}))
    await ada.tap(await ada.wait_for_dm("to do this?"), "Send the request")
    await ben.wait_for_dm("Review the plan")
    [told] = await use(model, ada, ("ha_between", {"who": "Nobody Known"}))
    assert "don't know who Nobody Known is" in told
    assert len(sandbox.log.calls_to("users.list")) == 1
