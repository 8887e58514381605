import asyncio
import json
import re

import pytest
from sqlalchemy import update

from cells.kit.errors import Refusal
from cells.storm.running.judge_input import count_tokens
from storage.outbox import real_now
from storage.tables.storm import Panel
from tests.support.model_server import Reply
from tests.support.panel_models import VERDICT, seat_of
from tests.support.waiting import eventually

TWO_MODELS = ("model-a", "model-b")
LONG_REPORT = "We should wait, because the queue is long. " * 200


async def test_the_result_has_the_keys_of_its_source(room):
    result = await room.ask(lineup=TWO_MODELS, judge="model-j")
    pairs = [
        {"seat": seat, "model": f"alpha/{model}"}
        for seat in ("operations", "support")
        for model in TWO_MODELS
    ]
    assert result["success"] is True and result["calls"] == pairs
    assert (
        result["panel"]["seat_reports"][0].items()
        >= (pairs[0] | {"findings": "The view of operations."}).items()
    )
    assert result["panel"]["contradictions"][0].items() >= VERDICT["contradictions"][0].items()
    assert "The rollback works." in result["panel"]["synthesis"]
    assert (
        result["usage"].items()
        >= {"calls": 5, "input_tokens": 500, "output_tokens": 100, "cost": None}.items()
    )


async def test_no_seat_sees_another_and_the_judge_sees_no_model_in_a_shuffled_order(room, models):
    models.report = lambda request: f"As {request.model}, I speak. Signed ALPHA/{request.model}."
    for _ in range(2):
        await room.ask(seats=[f"seat{n}" for n in range(7)], lineup=TWO_MODELS)

    assert all(len(set(re.findall(r"seat\d", request.text))) == 1 for request in models.asked("report"))
    first, second = (request.text for request in models.asked("verdict"))
    assert "model-" not in first and "alpha" not in first.lower()
    assert first != second and sorted(first.splitlines()) == sorted(second.splitlines())


@pytest.mark.parametrize(
    ("reply", "cause", "hint"),
    [
        (Reply("bad key", status=401), "refused access", "api_key_env"),
        (Reply("", finish_reason="length"), "before it wrote anything", "max_tokens"),
        (Reply("<think>Let me see", finish_reason="length"), "before it wrote anything", "max_tokens"),
        (Reply("  "), "empty reply", "Try again"),
    ],
)
async def test_a_failed_call_fails_the_panel_and_no_model_takes_its_place(room, models, reply, cause, hint):
    models.report = lambda request: reply if request.model == "model-b" else "Fine."
    result = await room.ask(seats=["operations"], lineup=TWO_MODELS)

    assert list(result) == ["success", "error", "hint"] and result["success"] is False
    assert "“operations” on alpha/model-b" in result["error"] and cause in result["error"]
    assert hint in result["hint"]
    assert sorted(request.model for request in models.server.requests) == list(TWO_MODELS)


async def test_a_cut_off_report_is_marked_for_the_judge_and_the_reader(room, models):
    models.report = Reply("We should", finish_reason="length")
    panel = (await room.ask(seats=["support"]))["panel"]
    assert panel["seat_reports"][0]["cut_off"] and "cut off" in panel["notes"][-1]
    assert 'note="cut off' in models.asked("verdict")[0].text


async def test_a_server_that_takes_no_schema_is_asked_without_one(room, models):
    fenced = f"<think>{{hm}}</think>Sure!\n```json\n{json.dumps(VERDICT)}\n```"
    models.verdict = lambda request: Reply("no", status=400) if "response_format" in request.body else fenced
    assert (await room.ask())["panel"]["recommendation"] == VERDICT["recommendation"]
    schema = models.asked("verdict")[0].body["response_format"]["json_schema"]["schema"]
    assert "$ref" not in json.dumps(schema) and "recommendation" in schema["required"]


async def test_an_unreadable_verdict_is_asked_for_twice_and_a_retry_keeps_the_reports(room, models):
    models.verdict = "I think you should ship."
    assert "no JSON" in (await room.ask())["error"]
    assert not room.record.can_go_on_without_failures

    models.verdict = VERDICT
    assert (await room.go_on(room.panels.resume))["usage"]["calls"] == 5
    assert len(models.asked("report")) == 2


async def test_reports_too_long_for_the_judge_are_condensed_in_the_open(room_with, models):
    models.report = lambda request: LONG_REPORT if seat_of(request) == "support" else "Short and whole."
    panel = (await room_with({"context_window": 4096}).ask())["panel"]

    [judge] = models.asked("verdict")
    assert "In short: wait." in judge.text and "Short and whole." in judge.text
    assert "so it read 1 as summaries" in panel["notes"][1]
    assert panel["seat_reports"][1]["findings"] == LONG_REPORT.strip()


async def test_a_context_that_only_the_server_knows_is_found_by_halving(room, models):
    models.report = models.summary = LONG_REPORT
    too_long = Reply("the request exceeds the available context size", status=400)
    models.verdict = lambda request: too_long if count_tokens(request.text) > 2000 else VERDICT
    assert "2 with the middle left out" in (await room.ask())["panel"]["notes"][1]
    assert len(models.asked("summary")) == 2


async def test_a_call_beyond_the_allowance_fails_the_panel_and_keeps_its_reports(room_with, models):
    models.report = LONG_REPORT
    room = room_with({"context_window": 4096}, daily_model_calls=3)
    assert "daily allowance" in (await room.ask())["error"]
    assert len(models.server.requests) == 2


async def test_a_deep_seat_is_shown_what_it_asked_for_and_sources_are_read_once(room_with, models):
    filler = [f"Operations may ship on Friday, says memo {n}. " * 15 for n in range(30)]
    room = room_with(source_tokens=1200)
    room.files["notes.md"] = "\n\n".join([*filler, "A rollback does take nine minutes, which is long. " * 12])
    await room.ask(seats=["operations"], deep=True)
    assert room.panel.state == "approving" and models.server.requests == []

    result = await room.go_on(room.panels.approve)
    assert "nine minutes" not in models.asked("questions")[0].text
    assert "nine minutes" in models.asked("report")[0].text
    assert result["seats"][0]["follow_up_questions"] == ["How long does a rollback take?"]
    assert result["panel"]["blind_spots"] == ["Nobody asked the customers."]
    assert room.opened == ["notes.md"]


async def test_a_deep_panel_with_no_contradiction_is_judged_once(room, models):
    models.verdict = VERDICT | {"contradictions": []}
    await room.ask(deep=True)
    assert (await room.go_on(room.panels.approve))["success"]
    assert (len(models.asked("verdict")), models.asked("rebuttal")) == (1, [])


async def test_a_link_in_the_question_is_a_source_and_its_password_is_kept_nowhere(room, models):
    result = await room.ask(
        f"Is {models.server.origin.replace('//', '//me:hunter2@')}/plan, as it is, sound?"
    )
    assert [each["origin"] for each in result["unread_sources"]] == [f"{models.server.origin}/plan"]
    assert "hunter2" not in room.panel.model_dump_json() + models.asked("report")[0].text


async def test_of_several_processes_only_one_runs_a_panel(room, models):
    await room.create()
    await asyncio.gather(*(room.runner().run(room.panel.id) for _ in range(4)))
    assert len(models.server.requests) == 3


async def test_a_process_that_lost_its_lease_stops_calling(room, models, database):
    models.report = Reply("Late.", hold=asyncio.Event())
    await room.create()
    frozen = asyncio.create_task(room.runner().run(room.panel.id))
    await models.server.wait_for_requests(2)
    assert await room.runner().adoptable() == []

    taken_over = update(Panel).values(lease_token="another", lease_until=real_now())
    await database.write(lambda session: session.exec(taken_over))
    await frozen
    await eventually(lambda: models.server.in_flight == 0)
    assert await room.runner().adoptable() == [room.panel.id]


async def test_going_on_without_a_failed_judge_is_refused_and_keeps_its_reports_open(room, models):
    models.report = lambda request: Reply(status=404) if request.model == "model-a" else "A view."
    await room.ask(lineup=("model-a", "model-b"))
    with pytest.raises(Refusal, match="choose another judge: alpha/model-b"):
        await room.go_on(room.panels.resume, True)
    with pytest.raises(Refusal, match="only to alpha/model-b"):
        await room.go_on(room.panels.resume, False, "model-c")
    models.report = "A view."
    assert len((await room.go_on(room.panels.resume))["panel"]["seat_reports"]) == 4


async def test_passages_are_numbered_across_the_stored_sources(room, models):
    room.files = {"a.txt": "Alpha is the first one.", "b.txt": "Beta is the second one."}
    models.report = 'It says "Beta is the second one" [2].'
    [citation] = (await room.ask(seats=("operations",)))["panel"]["seat_reports"][0]["citations"]
    assert (citation["supported"], citation["passage"], citation["source"]) == (True, 2, "b.txt")
