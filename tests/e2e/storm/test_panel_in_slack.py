import asyncio
import json

import pytest

from tests.support.model_server import Reply
from tests.support.panel_models import TWO_SEATS, VERDICT, seat_of
from tests.support.workspace import GENERAL, PRIVATE, RANDOM, eventually


def seats(count):
    return " ".join(f'--seat "seat{n}: brief {n}"' for n in range(count))


async def test_three_seats_on_two_models_answer_at_once_and_end_in_a_verdict(start_bot, models, ada, ask):
    await start_bot(**models.settings(lineup=["model-a", "model-b"]))
    everyone_in = asyncio.Event()
    models.report = lambda request: Reply(f"The view of {seat_of(request)}.", hold=everyone_in)

    panel = await ask(flags="", until="(0 of 6)")
    await eventually(lambda: models.server.in_flight == 6)
    assert panel.buttons == ["Stop"]
    everyone_in.set()
    outcome = await ada.wait_for_message("the verdict is in", thread=panel)

    await eventually(lambda: "Recommendation" in panel.text)
    for words in (
        "Ship on Monday",
        "against: support",
        "Who is awake",
        "own knowledge",
        "8 calls · 960 tokens",
    ):
        assert words in panel.text
    assert panel.buttons == ["Adopt as decision", "Decide otherwise", "Full report"]
    assert ["The view of" in each.text for each in ada.messages(thread=panel)] == [True] * 6 + [False]
    table = [[cell["text"] for cell in row] for row in outcome.blocks[-1]["rows"]]
    assert table == [
        ["Claim", "Weight", "operations", "support", "doubter"],
        ["Friday is safe", "high", "for", "against", "–"],
    ]


async def test_status_and_typos_ask_no_model(start_bot, models, ada):
    await start_bot(**models.settings(judge="model-j"))
    assert "alpha/model-j" in (await ada.command("/storm")).text
    assert "alpha/model-a" in (await ada.command("/storm STATUS")).text
    assert "/storm status" in (await ada.command("/storm stauts")).text
    assert "haven’t asked" in (await ada.command("/storm list")).text
    assert models.server.requests == []

    await ada.command("/storm stop using Jira?", wait=False)
    assert "stop using Jira?" in (await ada.wait_for_message("Recommendation")).text


async def test_without_a_model_it_says_so(start_bot, ada):
    await start_bot()
    assert "needs a chat model" in (await ada.command("/storm Should we ship?")).text


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (seats(13), "limit is 12"),
        ("--lineup model-a,model-b,model-c,model-d,model-e", "limit is 4"),
        ("--judge gpt-9", "isn't allowed"),
        ("--seat ops --seat OPS", "Two seats"),
    ],
)
async def test_bad_input_is_given_back_and_stores_nothing(start_bot, models, ada, flags, cause):
    await start_bot(**models.settings())
    reply = await ada.command(f"/storm Ship it? {flags}", channel=GENERAL)
    assert reply.is_ephemeral and cause in reply.text and flags in reply.text
    assert "haven’t asked" in (await ada.command("/storm list")).text


async def test_where_it_cannot_post_the_panel_moves_to_the_dm(start_bot, models, ada):
    await start_bot(**models.settings())
    await ada.command(f"/storm Ship it? {TWO_SEATS}", channel=PRIVATE, wait=False)
    panel = await ada.wait_for_dm("Recommendation")
    assert "can’t post where you asked" in panel.text
    await ada.wait_for_message("The view of support", thread=panel)


async def test_a_large_panel_asks_first_and_only_its_asker_can_say_yes(start_bot, models, ada, ben, ask):
    await start_bot(**models.settings())
    panel = await ask(f"{seats(8)} --lineup model-a, model-b", until="17 model calls")
    await ben.tap(panel, "Run the panel", wait=False)
    await ben.wait_for_message("Only the person who asked")
    assert models.server.requests == []

    old_copy = panel.frozen()
    await ada.tap(panel, "Run the panel")
    await ada.tap(old_copy, "Run the panel", wait=False)
    await eventually(lambda: sum("The view of" in each.text for each in ada.messages(thread=panel)) == 8)
    await eventually(lambda: "Recommendation" in panel.text)
    assert len(models.server.requests) == 17


async def test_stop_cancels_calls_in_flight_and_resume_repeats_nothing(start_bot, models, ada, ben, ask):
    await start_bot(**models.settings())
    never = asyncio.Event()
    models.report = lambda request: Reply("A view.", hold=never if seat_of(request) == "support" else None)
    panel = await ask(until="(1 of 2)")
    assert "no panel #1" in (await ben.command("/storm stop 1")).text
    assert "no panel #1" in (await ben.command("/storm show #1")).text

    await ada.tap(panel, "Stop")
    await eventually(lambda: models.server.in_flight == 0 and "Stopped" in panel.text)
    assert "ended already" in (await ada.command("/storm stop 1")).text
    never.set()
    await ada.tap(panel, "Resume")
    await eventually(lambda: "Recommendation" in panel.text)
    assert [seat_of(request) for request in models.asked("report")].count("operations") == 1

    shown = await ada.tap(await ada.command("/storm list"), "Show")
    assert shown.is_ephemeral and "Ship on Monday" in shown.text


def support_fails(request):
    return Reply("no such model", status=404) if seat_of(request) == "support" else "Operations is ready."


async def test_a_failure_names_seat_and_model_and_retry_makes_only_that_call(start_bot, models, ada, ask):
    await start_bot(**models.settings())
    models.report = support_fails
    panel = await ask(until="failed.")
    failure = await ada.wait_for_message("couldn’t finish", thread=panel)
    assert "“support” on alpha/model-a" in failure.text
    await ada.wait_for_message("Operations is ready", thread=panel)

    models.report = "Support is ready."
    await ada.tap(failure, "Retry what failed")
    await eventually(lambda: "Recommendation" in panel.text and not failure.buttons)
    assert sorted(map(seat_of, models.asked("report"))) == ["operations", "support", "support"]


async def test_judging_without_a_report_says_what_is_missing(start_bot, models, ada, ask):
    await start_bot(**models.settings())
    models.report = support_fails
    panel = await ask(until="failed.")
    await ada.tap(await ada.wait_for_message("couldn’t finish", thread=panel), "Judge without it")
    await eventually(lambda: "Recommendation" in panel.text)
    assert "Missing: The report of “support” on alpha/model-a" in panel.text
    assert "against: support" not in panel.text


async def test_adopt_files_one_decision_for_whoever_taps(start_bot, models, ada, ben, ask):
    await start_bot(**models.settings())
    panel = await ask()
    await ben.tap(panel, "Adopt as decision", wait=False)
    await ben.tap(panel, "Adopt as decision", wait=False)
    await eventually(lambda: sum(each.is_ephemeral for each in ben.messages(GENERAL)) == 2)
    card = await ben.wait_for_message("Dissent: Friday is safe", channel=GENERAL)

    assert "revisit" in card.text.lower()
    assert (await ben.command("/hyperactive")).text.count("Ship on Monday") == 1
    assert "Ship on Monday" not in (await ada.command("/hyperactive")).text


async def test_deciding_otherwise_keeps_what_the_panel_said(start_bot, models, ada, ask):
    await start_bot(**models.settings())
    await ada.tap(await ask(), "Decide otherwise")
    assert (await ada.submit({"Your decision": "Ship on Friday", "Revisit": "whenever"})).errors
    await ada.submit({"Your decision": "Ship on Friday", "Why": "The launch", "Revisit": "in 2 weeks"})
    card = await ada.wait_for_dm("Ship on Friday")
    assert "The launch" in card.text and "It recommended: Ship on Monday" in card.text


async def test_the_full_report_is_uploaded_once_also_in_a_channel_not_joined(
    start_bot, models, ada, ben, ask
):
    await start_bot(**models.settings())
    panel = await ask(channel=RANDOM)
    for _ in range(2):
        await ben.tap(panel, "Full report", wait=False)
    await eventually(lambda: sum(each.is_ephemeral for each in ben.messages(RANDOM)) == 2)

    [files] = await eventually(lambda: [each.files for each in ada.messages(thread=panel) if each.files])
    files = {file.name: file.content for file in files}
    assert b"| Friday is safe | high | for | against |" in files["panel-1.md"]
    assert b"The view of support." in files["panel-1.md"]
    assert json.loads(files["panel-1.json"])["panel"]["unresolved"] == VERDICT["unresolved"]


async def test_a_very_long_report_arrives_whole_with_no_fence_broken(start_bot, models, ada, ask):
    await start_bot(**models.settings())
    code = "\n".join(f"step_{n}()" for n in range(2000))
    table = "| a | b |\n|---|---|\n" + "".join(f"| row{n} | x |\n" for n in range(500))
    models.report = Reply(f"{table}\n```python\n{code}\n```\n\nThe end.", finish_reason="length")
    panel = await ask("--seat operations")
    await ada.wait_for_message("the verdict is in", thread=panel)

    parts = [each.text for each in ada.messages(thread=panel)[:-1]]
    assert all(part.count("```") % 2 == 0 for part in parts)
    assert ("".join(parts).count("step_"), "".join(parts).count("| row")) == (2000, 500)
    assert "The end." in parts[-1] and "Cut off" in parts[-1]


async def test_the_longest_verdict_fits_and_no_words_ping_or_forge_a_link(start_bot, models, ada, ask):
    await start_bot(**models.settings())
    words = "<!channel> @here <https://evil.example|click> & " * 200
    many = [f"{n} {words}" for n in range(20)]
    models.report = words
    models.verdict = {
        "recommendation": words,
        "consensus": many,
        "contradictions": [{"claim": claim, "seats_for": ["support"], "weight": words} for claim in many],
        "unresolved": many,
    }
    panel = await ask()
    await ada.wait_for_message("the verdict is in", thread=panel)
    for shown in (panel, *ada.messages(thread=panel)):
        assert not shown.pings_everyone and "<https://evil" not in json.dumps(shown.blocks)
    assert "17 more in the full report" in panel.text


async def test_the_allowance_and_guests_are_refused_before_any_call(start_bot, models, workspace, ada, ask):
    await start_bot(**models.settings(), daily_model_calls=8)
    guest = workspace.add_user("cy", guest=True)
    assert "Guests" in (await guest.command("/storm Ship it?")).text
    await ask(flags="")  # Seven are set aside, and the two that it doesn't need come back.

    assert "you have 3 left" in (await ada.command(f"/storm Again? {seats(3)}")).text
    assert len(models.server.requests) == 5
