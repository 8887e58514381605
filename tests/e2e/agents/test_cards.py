import asyncio
from datetime import timedelta
from zoneinfo import ZoneInfo

from bot.sandbox.blockkit.blocks import objects_in
from tests.support.agents import ALWAYS_AWAKE, Agent
from tests.support.hyperactive import Days
from tests.support.workspace import eventually


def move_to(workspace, hour):
    """That hour of the next Tuesday, on Ada's clock."""
    now = workspace.clock().astimezone(ZoneInfo("America/New_York"))
    day = now + timedelta(days=(1 - now.weekday()) % 7 or 7)
    workspace.clock.advance(day.replace(hour=hour, minute=0) - now)


async def test_a_tap_reaches_the_waiting_agent_and_is_then_final(agent, ada):
    asked = await agent.call("ha_ask", question="Deploy 1.4?", detail="./deploy <!channel> && echo ```")
    card = await ada.wait_for_dm("Deploy 1.4?")
    assert "ci" in card.text and "./deploy" in card.text and not card.pings_everyone
    assert (await agent.call("wait_for", card=asked["card"], seconds=0.1))["status"] == "waiting"
    waiting = asyncio.create_task(agent.call("wait_for", card=asked["card"]))
    await ada.tap(card, "Yes")
    got = await waiting
    assert (got["answer"], got["how"], got["answered_by"]) == ("Yes", "tapped", ada.id)
    assert got["question"] == "Deploy 1.4?" and got["answered_at"]
    assert "can't be taken back" in (await ada.command("/hyperactive undo")).text
    assert await agent.call("wait_for", card=asked["card"]) == got
    assert len(ada.dms("Deploy 1.4?")) == 1


async def test_an_answer_can_be_undone_until_the_agent_has_had_it(agent, ada):
    await agent.call("ha_ask", question="Deploy?")
    card = await ada.wait_for_dm("Deploy?")
    await ada.tap(card, "Yes")
    assert "your own Undo" in await agent.refusal("ha_undo")
    await eventually(lambda: "Undo" in card.buttons)
    await ada.tap(card, "Undo")
    await eventually(lambda: "No" in card.buttons)
    await ada.tap(card, "No")
    assert (await agent.call("ha_show", item="1"))["answer"] == "No"
    assert "can't be taken back" in (await ada.command("/hyperactive undo 1")).text


async def test_the_persons_undo_passes_over_an_agents_card(agent, ada):
    await ada.command("/hyperactive promise call Kim")
    await agent.call("ha_ask", question="Deploy?")
    assert "call Kim" in (await ada.command("/hyperactive undo")).text


async def test_typed_words_come_back_as_words(agent, ada):
    await agent.call("ha_ask", question="Deploy?")
    assert "approve nothing" in (await ada.command("/hyperactive answer 1 yes")).text
    got = await agent.call("wait_for", card=1)
    assert (got["words"], got["how"]) == ("yes", "typed") and "answer" not in got


async def test_no_token_or_sentence_answers_or_edits_it(agent, ada):
    await agent.call("ha_ask", question="Use tabs?", stakes="low", recommend="Yes")
    for token in (agent, await Agent.of(ada, "other")):
        assert "only the person" in await token.refusal("ha_answer", item="1", option="Yes")
        assert "only the person" in await token.refusal("ha_drop", item="1")
        assert "words stay" in await token.refusal("ha_edit", item="1", text="Use spaces?")
    await ada.wait_for_dm("Use tabs?")
    for sentence in ("answer 1 yes", "yes to #1", "drop #1"):
        await ada.ask(sentence)
    got = await agent.call("wait_for", card=1, seconds=0)
    assert (got["status"], got["question"]) == ("waiting", "Use tabs?")


async def test_withdrawal_and_expiry_are_shown_and_a_late_tap_is_no_answer(agent, ada, workspace):
    await agent.call("ha_ask", question="First?")
    await agent.call("ha_ask", question="Second?", expires_in=600)
    first, second = await ada.wait_for_dm("First?"), await ada.wait_for_dm("Second?")
    old_copy = first.frozen()
    assert (await agent.call("ha_withdraw", card=1))["status"] == "withdrawn"
    workspace.clock.advance(timedelta(minutes=11))
    await eventually(lambda: "Withdrawn" in first.text and "Expired" in second.text)
    await ada.tap(old_copy, "Yes")
    assert [(await agent.call("wait_for", card=n))["status"] for n in (1, 2)] == ["withdrawn", "expired"]
    assert not first.buttons and not second.buttons


async def test_it_waits_for_quiet_hours_and_dnd_but_not_for_work_hours_or_the_cap(start_bot, ada, workspace):
    move_to(workspace, 10)
    rules = {"quiet_hours": "22:00-07:00", "work_hours": "09:00-18:00", "max_nudges_per_day": 1}
    await start_bot(agents={"port": 0}, hyperactive=rules)
    agent = await Agent.of(ada)
    await ada.command("/hyperactive ask Use up the day's DM?")
    workspace.clock.advance(timedelta(minutes=10))
    await ada.wait_for_dm("Use up")
    workspace.clock.advance(timedelta(hours=10))
    assert "goes_out_at" not in await agent.call("ha_ask", question="Evening?")
    await ada.wait_for_dm("Evening?")

    workspace.clock.advance(timedelta(hours=3))
    assert "goes_out_at" in await agent.call("ha_ask", question="Night?")
    ada.start_dnd(timedelta(hours=9))
    workspace.clock.advance(timedelta(hours=8))

    async def is_held():
        return "goes_out_at" in await agent.call("wait_for", card=3, seconds=0.5)

    await eventually(is_held)
    assert not ada.dms("Night?")
    ada.end_dnd()
    await ada.wait_for_dm("Night?")


async def test_only_a_harmless_card_that_the_person_marked_settles_and_says_so(bot, agent, ada, workspace):
    move_to(workspace, 10)
    low = {"stakes": "low", "recommend": "Yes"}
    await agent.call("ha_ask", question="Use tabs?", **low)
    await agent.call("ha_ask", question="Use spaces?", never_settle=True, **low)
    await agent.call("ha_ask", question="Use commas?", detail="sed -i s/a/b/ x", **low)
    await agent.call("ha_ask", question="Use blue?", **low)
    await ada.wait_for_dm("Use blue?")
    offered = [bool({"Mark low stakes"} & set(card.buttons)) for card in ada.dms("asks")]
    assert offered == [True, False, False, True]
    await Days(workspace, bot).settled()
    (tabs,) = ada.dms("Use tabs?")
    await ada.tap(tabs, "Mark low stakes")
    await eventually(lambda: "I'll go with *Yes*" in tabs.text)
    workspace.clock.advance(timedelta(hours=2))
    again = await ada.wait_for_dm("Asking again")
    assert "./" not in again.text and "sed -i" in (await ada.tap(again, "Read and answer")).text
    workspace.clock.advance(timedelta(hours=2))
    got = await agent.call("wait_for", card=1)
    assert (got["answer"], got["how"]) == ("Yes", "settled") and "answered_by" not in got
    assert {(await agent.call("wait_for", card=n, seconds=0))["status"] for n in (2, 3, 4)} == {"waiting"}


async def test_a_limit_stops_a_flood(start_bot, ada, workspace):
    await start_bot(agents={"port": 0, "messages_per_hour": 2}, hyperactive=ALWAYS_AWAKE)
    agent = await Agent.of(ada)
    for _ in range(2):
        await agent.call("ha_withdraw", card=(await agent.call("ha_ask", question="Again?"))["card"])
    assert "2 messages an hour" in await agent.refusal("ha_ask", question="Again?")
    assert "2 messages an hour" in await agent.refusal("ha_forget")
    workspace.clock.advance(timedelta(hours=1))
    assert (await agent.call("ha_ask", question="Again?"))["card"] == 3


async def test_the_longest_card_is_shown_whole_and_a_longer_one_refused(agent, ada):
    options = [f"{n} " + "x" * 73 for n in range(10)]
    await agent.call("ha_ask", question="Apply?", detail="a<b\n" * 990 + "the end", options=options)
    card = await ada.wait_for_dm("the end")
    assert set(options) <= set(card.buttons)
    assert "the limit is 8,000" in await agent.refusal("ha_ask", question="Apply?", detail="a" * 8000)


async def test_what_is_approved_is_shown_character_for_character(agent, ada):
    question, detail = "Run rm -rf build/*/tmp/* in ~/a_b_c :x:?", "echo ```*a*``` <b>"
    await agent.call("ha_ask", question=question, detail=detail)
    await agent.call("ha_ask", question="Run rm a/*/b/*?")
    await agent.call("ha_ask", question="Deploy 1.4?")
    card = await ada.wait_for_dm("build/")
    literal = [part["text"] for part in objects_in(card.blocks) if part.get("type") == "text"]
    assert literal == [question, detail]
    home = await ada.open_home()
    assert (home.buttons.count("Read and answer"), home.buttons.count("Yes")) == (2, 1)


async def test_a_further_reply_reaches_the_agent_or_is_told_that_it_will_not(bot, workspace, agent, ada):
    await agent.call("ha_ask", question="Deploy?")
    card = await ada.wait_for_dm("Deploy?")
    await Days(workspace, bot).settled()
    await ada.tap(card, "Yes")
    await ada.ask("no wait, staging!", thread=card, containing="approve nothing")
    await ada.ask("and after lunch", thread=card, containing="after lunch")
    got = await agent.call("wait_for", card=1)
    assert (got["how"], got["words"]) == ("typed", "no wait, staging!\nand after lunch")
    await ada.ask("or tomorrow", thread=card, containing="ci has already had the answer to #1, so it won't")
    assert await agent.call("wait_for", card=1) == got

    await agent.call("ha_ask", question="Restart?")
    card = await ada.wait_for_dm("Restart?")
    await agent.call("ha_withdraw", card=2)
    await eventually(lambda: "Withdrawn" in card.text)
    await ada.ask("go on", thread=card, containing="no longer waits for #2")


async def test_a_reply_with_a_picture_reaches_the_agent_as_words(bot, workspace, agent, ada):
    await agent.call("ha_ask", question="Is the layout right?")
    card = await ada.wait_for_dm("layout")
    await Days(workspace, bot).settled()
    await ada.say("", thread=card, files={"first.png": b"png"})
    await ada.wait_for_dm("can't pass a file on")
    await ada.say("no, like this", thread=card, files={"shot.png": b"png"})
    got = await agent.call("wait_for", card=1)
    assert got["words"] == "no, like this\n(Attached in Slack, and not passed on: shot.png)"
    await ada.wait_for_dm("not passed on: shot.png")


async def test_a_token_with_the_right_lets_its_harmless_cards_settle(bot, ada, workspace):
    move_to(workspace, 10)
    agent = await Agent.of(ada, "ci --may-settle")
    assert "May mark its cards low stakes" in (await ada.command("/hyperactive token list")).text
    for question in ("Use tabs?", "Pay the invoice?"):
        await agent.call("ha_ask", question=question, stakes="low", recommend="Yes")
    assert "I'll go with *Yes*" in (await ada.wait_for_dm("Use tabs?")).text
    await Days(workspace, bot).go_by(timedelta(hours=5))
    harmless, weighty = [await agent.call("wait_for", card=n, seconds=0) for n in (1, 2)]
    assert (harmless["how"], weighty["status"]) == ("settled", "waiting")


async def test_the_right_to_settle_is_ticked_in_the_form(bot, ada):
    await ada.tap(await ada.open_home(), "Agent tokens")
    await ada.submit({"Name": "ci", "Settling": ["May mark its cards low stakes"]})
    await ada.command("/hyperactive token new other")
    assert (await ada.command("/hyperactive token list")).text.count("May mark") == 1


async def test_an_open_question_gets_no_yes_or_no(agent, ada):
    await agent.call("ha_ask", question="Which branch should I deploy?")
    assert (await ada.wait_for_dm("Which branch")).buttons == ["Reply", "Decline"]
