"""An agent may read a 1:1's page and keep a point, and may only propose what a teammate would hear of."""

import pytest


async def test_a_request_to_several_names_them_all_and_is_sent_once(agent, ada, ben):
    proposed = await agent.call("ha_request_several", people=["Ben", "@team"], text="feed the okapi")
    assert proposed["outcome"] == "awaits_tap"
    proposal = await ada.wait_for_dm("Ask each of")
    assert all(user_id in proposal.text for user_id in (ben.id, "U0CHITRA"))
    assert "okapi" not in (await ben.command("/hyperactive list")).text
    old_copy = proposal.frozen()
    await ada.tap(proposal, "Send the request")
    await ada.tap(old_copy, "Send the request")
    assert (await ben.command("/hyperactive list")).text.count("feed the okapi") == 1
    assert "U0CHITRA" in str(await agent.call("ha_show", item="1"))


@pytest.mark.parametrize(
    ("tool", "more", "label", "done"),
    [
        ("ha_nudge", {}, "Send a nudge", "I'll nudge"),
        ("ha_comment", {"text": "the small one"}, "Send it", "I'll pass that on"),
        ("ha_handover", {"who": "Chitra"}, "Hand it over", "handed over"),
        ("ha_calloff", {}, "Call it off", "Called off"),
    ],
)
async def test_what_a_teammate_hears_of_takes_a_tap(agent, ada, ben, tool, more, label, done):
    await ada.command("/hyperactive request @ben feed the okapi")
    await ben.command("/hyperactive accept 1")
    assert (await agent.call(tool, item="okapi", **more))["outcome"] == "awaits_tap"
    proposal = await ada.wait_for_dm("feed the okapi")
    while label not in proposal.buttons:
        proposal = await ada.wait_for_dm("feed the okapi", after=proposal)
    await ada.tap(proposal, label)
    await ada.wait_for_message(done)


async def test_what_is_private_is_done_at_once(agent, workspace):
    workspace.add_user("dee", status_text="Vacationing")
    await agent.call("ha_talking_point", who="Ben", text="on-call")
    await agent.call("ha_met", who="Ben")
    assert "on-call" in str(await agent.call("ha_between", who="Ben"))
    assert "Vacationing" in str(await agent.call("ha_whosout", days="tomorrow"))
