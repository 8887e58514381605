import json

import pytest

from bot.conversation.exchange import MOST_ROUNDS
from tests.support.model_server import Reply
from tests.support.workspace import GENERAL, eventually

SENTENCES = [
    (
        "I owe Sam the deck Friday",
        "Promise",
        ("ha_promise", {"text": "the deck", "to": "Sam", "due": "Friday"}),
    ),
    ("I want the draft out by Tuesday", "Goal", ("ha_goal", {"title": "Draft out", "follow_up": "Tuesday"})),
    (
        "we're going with SQLite, let's revisit in a month",
        "Decision",
        ("ha_decide", {"text": "SQLite", "revisit": "in a month", "goal": None}),
    ),
]


async def use(model, person, *calls, channel=None):
    """Has the model make these calls, and gives what it was told of each."""
    ending = f"Turn over after {len(model.requests)}."
    model.script(Reply(tool_calls=list(calls)), ending)
    await person.ask("@cellbot please", channel=channel, containing=ending)
    return [message["content"] for message in model.requests[-1].messages[-len(calls) :]]


@pytest.mark.parametrize(("sentence", "kind", "call"), SENTENCES)
async def test_what_the_model_files_has_the_commands_card_and_undo(bot, model, ada, sentence, kind, call):
    model.script(Reply(tool_calls=[call]), "Noted.")
    await ada.ask(sentence, containing="Noted.")
    card = await ada.wait_for_dm(f"{kind} #1")
    assert not ada.dms("File this")
    await ada.tap(card, "Undo")
    assert "Nothing is open" in (await ada.command("/hyperactive")).text


@pytest.mark.parametrize(("sentence", "kind", "call"), SENTENCES)
async def test_with_no_model_one_tap_files_a_sentence_once(start_bot, sandbox, ada, sentence, kind, call):
    await start_bot()
    proposal = await ada.ask(sentence, containing=f"File this {kind.lower()}?")
    assert "Nothing is open" in (await ada.command("/hyperactive")).text
    old_copy = proposal.frozen()
    await ada.tap(proposal, "File it")
    await ada.tap(old_copy, "File it", wait=False)
    await ada.tap(old_copy, "No thanks", wait=False)
    await eventually(lambda: len(sandbox.log.calls_to("response_url")) == 4)
    filed = await ada.command("/hyperactive promise another one")
    assert f"{kind} #1" in proposal.text
    assert "Undo" in proposal.buttons
    assert ("#3" if kind == "Goal" else "#2") in filed.text  # A goal's check-in has a number too.


async def test_a_sentence_that_the_model_did_not_file_is_proposed(bot, ada):
    proposal = await ada.ask("I owe Sam the deck Friday", containing="File this promise?")
    assert ada.dms("Hello from the model")
    await ada.tap(proposal, "No thanks")
    assert "Nothing is open" in (await ada.command("/hyperactive")).text


async def test_the_tools_do_what_the_commands_do(bot, model, ada):
    calls = [
        ("ha_goal", {"title": "Ship the beta", "horizon": "month"}),
        ("ha_followup", {"goal": 1, "when": "every weekday at 9", "text": "Stand-up"}),
        ("ha_promise", {"text": "Send the deck"}),
        ("ha_edit", {"item": "#3", "when": "friday", "goal": 1}),
        ("ha_snooze", {"item": "deck", "when": "in 2h"}),
        ("ha_note", {"item": 1, "text": "Halfway"}),
        ("ha_done", {"item": 3}),
        ("ha_undo", {}),
        ("ha_drop", {"item": 2}),
        ("ha_decide", {"text": "SQLite"}),
        ("ha_decision", {"item": 4, "action": "revise", "choice": "PostgreSQL"}),
        ("ha_ask", {"question": "Blue for the icon?", "stakes": "low"}),
        ("ha_answer", {"item": 5, "option": "yes"}),
        ("ha_pause", {"until": "monday"}),
        ("ha_resume", {}),
        ("ha_settings", {"work_hours": "08:00-16:00", "quiet_hours": "off"}),
        *(("ha_due", {}), ("ha_why", {}), ("ha_review", {}), ("ha_export", {}), ("ha_show", {"item": 5})),
        *(("ha_list", {"kind": "promise"}), ("ha_list", {})),
    ]
    told = await use(model, ada, *calls)
    assert [each for each in told if "Error" in each or "Not done" in each] == []
    assert all(
        words in told[-1] for words in ("Send the deck", "PostgreSQL", "08:00-16:00", "No quiet hours")
    )
    assert not any(words in told[-1] for words in ("Stand-up", "Blue for the icon"))


async def test_a_bad_call_is_explained_to_the_model_and_stores_nothing(bot, model, ada):
    told = await use(
        model,
        ada,
        ("ha_promise", {"text": "The deck", "due": "3/4"}),
        ("ha_promise", {"due": "friday"}),
        ("ha_promise", '{"text": '),
        ("ha_promise", "[1]"),
        ("ha_done", {"item": 10**40}),
        ("ha_nothing", {}),
        ("ha_ask", {"question": "Lunch?", "who": "Zebedee"}),
        ("load_skill", {"name": "no-such-skill"}),
    )
    assert all(each.startswith("Error") for each in told)
    assert "Nothing is open" in (await ada.command("/hyperactive")).text


@pytest.mark.parametrize("tries_again", [False, True])
async def test_a_failed_call_is_shown_whatever_the_model_claims(bot, model, ada, tries_again):
    calls = [{"text": "The deck", "goal": "1"}, {"text": "The deck"}][: 1 + tries_again]
    model.script(*(Reply(tool_calls=[("ha_promise", each)]) for each in calls), "All filed.")
    answer = await ada.ask("please", containing="Effort:")
    assert "call again without one" in model.requests[1].messages[-1]["content"]
    assert "All filed." in answer.text
    assert ("failed, and changed nothing" in answer.text) == (not tries_again)
    assert len(ada.dms("Promise #1")) == tries_again


async def test_no_tool_reaches_another_persons_items(bot, model, ada, ben):
    await ben.command("/hyperactive promise the walrus plan")
    told = await use(
        model,
        ada,
        ("ha_list", {"user": ben.id}),
        ("ha_list", {}),
        ("ha_show", {"item": 1}),
        ("ha_done", {"item": 1}),
    )
    assert "walrus" not in "".join(told)
    assert "walrus" in (await ben.command("/hyperactive")).text


async def test_in_a_channel_items_go_to_their_owner_and_never_to_the_model(bot, model, ada, ben):
    for text in ("walrus plan --due now", "other walrus plan"):
        await ada.command(f"/hyperactive promise {text}")
    calls = [("ha_list", {}), ("ha_done", {"item": "plan"}), ("ha_snooze", {"item": 2, "when": "in 2h"})]
    await use(model, ada, *calls, channel=GENERAL)
    await ada.wait_for_dm("Promise #2")
    asked = ben.messages(GENERAL)[0]
    await ben.ask("@cellbot what did she have?", thread=asked, containing="Hello from")
    assert not any(b"walrus" in request.raw for request in model.requests)
    assert not any(
        "walrus" in each.text for each in ben.messages(GENERAL) + ben.messages(GENERAL, thread=asked)
    )


async def test_due_items_stand_at_the_tail_in_a_dm_and_leave_the_prefix_alone(bot, model, ada):
    await ada.ask("Hello", containing="Effort")
    await ada.command("/hyperactive promise the walrus plan --due now")
    await ada.ask("What's new?", containing="Effort")
    before, after = (request.messages for request in model.requests)
    assert after[: len(before)] == before
    assert "walrus" in after[-1]["content"]
    assert "walrus" not in json.dumps(after[:-1])


@pytest.mark.parametrize("card", ["Pay the $4,000 invoice? --stakes low", "Blue for the icon?"])
async def test_the_model_cannot_answer_a_card_that_is_not_low_stakes(bot, model, ada, card):
    await ada.command(f"/hyperactive ask {card}")
    told = await use(model, ada, ("ha_answer", {"item": 1, "option": "Yes"}), ("ha_drop", {"item": 1}))
    assert all("own tap" in each for each in told)
    assert "Cards that wait" in (await ada.command("/hyperactive")).text
    await ada.tap(await ada.wait_for_dm("The answer I heard"), "Yes")
    assert "Nothing is open" in (await ada.command("/hyperactive")).text


async def test_a_teammate_hears_nothing_until_the_tap(bot, model, ada, ben):
    await use(model, ada, ("ha_ask", {"question": "Lunch at noon?", "who": f"<@{ben.id}>"}))
    assert "Nothing is open" in (await ben.command("/hyperactive")).text
    await ada.tap(await ada.wait_for_dm("Send this card"), "Send it")
    assert "own Undo" in (await use(model, ada, ("ha_undo", {})))[0]
    assert "Lunch at noon?" in (await ben.command("/hyperactive")).text


async def test_forget_is_only_proposed(bot, model, ada):
    await ada.command("/hyperactive promise the walrus plan")
    assert "own tap" in (await use(model, ada, ("ha_forget", {})))[0]
    assert "walrus" in (await ada.command("/hyperactive")).text


async def test_tool_rounds_are_bounded(bot, model, ada):
    model.respond = lambda request: Reply(tool_calls=[("ha_list", {})])
    await ada.ask("Go", containing="rounds of tools")
    assert len(model.requests) == MOST_ROUNDS


async def test_the_same_failing_call_is_paid_for_only_twice(bot, model, ada):
    model.respond = lambda request: Reply(tool_calls=[("ha_done", {"item": "7"})])
    await ada.ask("Go", containing="kept trying an action that failed. You have no item #7.")
    assert len(model.requests) == 2


async def test_a_skill_is_loaded_and_named_in_the_quiet_line(start_chat, model, ada, tmp_path):
    skill = tmp_path / "skills" / "haiku" / "SKILL.md"
    skill.parent.mkdir(parents=True)
    skill.write_text("---\nname: haiku\ndescription: Writes a haiku.\n---\nCount five, seven, five.")
    await start_chat(skills_dir=skill.parents[1])
    assert await use(model, ada, ("load_skill", {"name": "haiku"})) == ["Count five, seven, five."]
    await ada.wait_for_dm("Skill: haiku")


@pytest.mark.encoder
async def test_a_route_is_named_in_the_quiet_line_and_its_button_runs_the_task(start_chat, model, ada):
    bot = await start_chat(embedded={"enabled": True})
    await bot.services.embedded.load()
    if not bot.services.embedded.ready:
        pytest.skip(bot.services.embedded.status)
    task = "write a blameless postmortem of the outage"
    assert "needs_skill" in (await use(model, ada, ("switchyard_route", {"task": task})))[0]
    await ada.wait_for_dm("Route: ")
    advice = await ada.command(f"/switchyard {task}")
    await ada.tap(advice, advice.buttons[0])
    await ada.wait_for_dm("Skill: ")
    assert all(words in model.requests[-1].messages[-1]["content"] for words in (task, "<skill>"))


async def test_a_panel_is_convened_and_its_thread_is_answered_from_the_reports(bot, model, ada):
    verdict = {"recommendation": "Ship it", "consensus": [], "contradictions": [], "unresolved": []}
    convene = ("storm_panel", {"question": "Ship on Friday?", "seats": ["Ops: uptime", "Sales: revenue"]})

    def respond(request):
        if "tools" not in request.body:
            return json.dumps(verdict)
        return "Convened." if request.messages[-1]["role"] == "tool" else Reply(tool_calls=[convene])

    model.respond = respond
    await ada.ask("@cellbot get a panel", channel=GENERAL, containing="Convened.")
    panel = await ada.wait_for_message("Ship it", channel=GENERAL)
    await ada.say("@cellbot why so?", thread=panel)
    await eventually(lambda: "why so?" in model.requests[-1].text)
    assert "tools" not in model.requests[-1].body


@pytest.mark.filterwarnings("ignore::pydantic_ai.exceptions.DeprecatedModelWarning")
@pytest.mark.parametrize(
    "name", ["openai/gpt-5", "anthropic/claude-opus-4-6", "google/gemini-3-flash-preview"]
)
async def test_tools_work_on_each_vendors_own_wire(start_chat, model, ada, name):
    await start_chat(model=name)
    model.script(Reply(tool_calls=[("ha_promise", {"text": "The deck"}), ("ha_list", {})]), "Filed.")
    await ada.ask("Note the deck", containing="Filed.")
    await ada.ask("Thanks", containing="Hello from")
    assert ada.dms("Promise #1")
    assert all(b"Promise #1" in request.raw for request in model.requests[1:])
