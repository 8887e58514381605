"""`cellbot bench`, against scripted models whose accuracy is known."""

import asyncio
import json
import re
import signal
from asyncio.subprocess import PIPE
from random import Random

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from tests.support.forking import fork_cellbot
from tests.support.model_server import ModelServer, Reply

SEATS = ("--seat", "checker", "--seat", "doubter")


class Models:
    """Each model is right on a question with its own probability, and the judge with the panel's."""

    def __init__(self):
        self.accuracy = {"weak": 0.4, "strong": 0.8, "panel": 0.9, "low": 0.3, "high": 0.9}
        self.override = lambda request: None
        self.seen = {}

    def is_right(self, who, number, sample=0):
        return Random(f"{who}/{number}/{sample}").random() < self.accuracy[who]

    def __call__(self, request):
        if reply := self.override(request):
            return reply
        number = int(re.search(r"twice (\d+)", request.text)[1])
        if "You hold the seat" in request.text:
            return "A view."
        if "You are the judge" in request.text:
            return json.dumps(
                {"recommendation": f"Answer: {2 * number + (not self.is_right('panel', number))}."}
            )
        who = request.body.get("reasoning_effort") or request.model
        sample = self.seen[who, number] = self.seen.get((who, number), -1) + 1
        said = 2 * number + (0 if self.is_right(who, number, sample) else 1 + sample)
        return Reply(f"Answer: {said}", output_tokens=1000 if who == "high" else 20)


@pytest.fixture
async def server():
    async with ModelServer(Models()) as server:
        yield server


@pytest.fixture
def configure(server, tmp_path, monkeypatch, database_url):
    def configure(provider="", tables=""):
        (tmp_path / "cellbot.toml").write_text(
            f'model = "alpha/strong"\nallowed_models = ["alpha/*"]\ndatabase_url = "{database_url}"\n'
            f'[embedded]\nenabled = false\n[providers.alpha]\nbase_url = "{server.url}"\n{provider}\n{tables}'
        )

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CELLBOT_CONFIG", str(tmp_path / "cellbot.toml"))
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)
    configure()
    return configure


@pytest.fixture
def write(tmp_path, configure):
    def write(count, **more):
        lines = ({"question": f"What is twice {n}?", "answer": 2 * n} | more for n in range(1, count + 1))
        (tmp_path / "q.jsonl").write_text("\n".join(map(json.dumps, lines)))

    return write


async def cellbot(*arguments, typed=None):
    return await asyncio.to_thread(CliRunner().invoke, app, arguments, input=typed, catch_exceptions=False)


def by_name(result):
    return {way["name"]: way for way in json.loads(result.stdout)["ways"]}


async def test_panel_reports_each_known_accuracy_within_its_interval(server, write):
    write(50)
    command = ("bench", "panel", "q.jsonl", *SEATS, "--lineup", "weak")
    result = await cellbot(*command, "--yes", "--json")
    ways, models = by_name(result), server.respond
    assert list(ways) == ["alpha/weak alone", "alpha/strong alone", "majority vote", "panel"]
    for name, who in {"alpha/weak alone": "weak", "alpha/strong alone": "strong", "panel": "panel"}.items():
        assert ways[name]["right"] == sum(models.is_right(who, number) for number in range(1, 51))
        assert ways[name]["share"]["low"] < models.accuracy[who] < ways[name]["share"]["high"]
    assert ways["majority vote"]["calls"] == ways["panel"]["calls"] == 150
    assert "up to 400 model calls" in result.stderr and len(server.requests) == 400
    findings = {each["against"]: each["finding"] for each in json.loads(result.stdout)["comparisons"]}
    assert (findings["alpha/weak alone"], findings["alpha/strong alone"]) == ("better", "within the noise")

    again = await cellbot(*command)
    shown = " ".join(again.stdout.split())
    assert len(server.requests) == 400 and "no call is made" in again.stderr
    assert "Better than alpha/weak alone" in shown and "That is within the noise." in shown
    assert f"panel {ways['panel']['right']}/50" in shown and shown.count("●") == 4
    counted = map(json.loads, (await cellbot("usage", "--json")).stdout.splitlines())
    assert sum(row["calls"] for row in counted) == 400


async def test_effort_reports_each_known_accuracy_and_the_cost(server, write, configure, jev):
    configure(
        'effort_carrier = "reasoning_effort"\nprices = { strong = { input = 1, output = 10 } }',
        "[effortless]\njudge_timeout_seconds = 30",
    )
    jev.effort = "low"
    write(60)
    result = await cellbot("bench", "effort", "q.jsonl", "--json", typed="y\n")
    ways = by_name(result)
    for level in ("low", "high"):
        share = ways[f"always {level}"]["share"]
        assert share["low"] < server.respond.accuracy[level] < share["high"]
    assert ways["effortless"]["right"] == ways["always low"]["right"]
    assert ways["always high"]["cost"] == pytest.approx(60 * (100 + 1000 * 10) / 1e6)
    assert [each["finding"] for each in json.loads(result.stdout)["comparisons"]] == [
        "within the noise",
        "worse",
    ]
    assert (len(server.requests), len(jev.requests)) == (120, 60)
    assert "effortless picked: low 60. Decided by: jev 60." in " ".join(
        (await cellbot("bench", "effort", "q.jsonl")).stdout.split()
    )
    assert (len(server.requests), len(jev.requests)) == (120, 60)


async def test_effort_needs_two_different_requests_and_two_models_are_that(server, write, configure):
    write(2)
    assert "nothing to compare" in (await cellbot("bench", "effort", "q.jsonl", "-y")).stderr
    configure(tables='[effortless]\nlow_model = "weak"')
    assert (await cellbot("bench", "effort", "q.jsonl", "-y")).exit_code == 0
    assert sorted(request.model for request in server.requests) == ["strong", "strong", "weak", "weak"]


@pytest.mark.parametrize("typed", ["", "n\n"])
async def test_nothing_is_spent_without_a_yes(server, configure, typed, tmp_path):
    result = await cellbot("bench", "panel", typed=typed)
    assert (
        result.exit_code == 1 and "40 questions" in result.stderr and "up to 600 model calls" in result.stderr
    )
    assert server.requests == [] and not list(tmp_path.glob("*.jsonl"))


async def test_an_outage_is_not_scored_and_the_next_run_pays_only_for_what_is_missing(server, write):
    write(8)
    command = ("bench", "panel", "q.jsonl", *SEATS, "-y", "--json", "--parallel", "1")
    server.respond.override = lambda request: (
        "You are the judge" in request.text and "twice 1?" not in request.text and Reply(status=401)
    )
    result = await cellbot(*command)
    assert result.exit_code == 1 and "Left out of the scores: 7 of 8. Line 2:" in result.stderr
    assert [each["line"] for each in json.loads(result.stdout)["failures"]] == [2, 3, 4]
    assert json.loads(result.stdout)["scored"] == 1
    server.respond.override = lambda request: None
    assert json.loads((await cellbot(*command)).stdout)["scored"] == 8
    assert len(server.requests) == 8 * 7 + 3


async def test_a_judge_that_writes_nonsense_is_wrong_and_a_silent_seat_is_left_out(server, write):
    write(2)
    server.respond.accuracy["panel"] = 1
    server.respond.override = lambda request: (
        ("You are the judge" in request.text and "twice 1?" in request.text and "I like turtles.")
        or ("seat “doubter”" in request.text and Reply(""))
    )
    ways = by_name(await cellbot("bench", "panel", "q.jsonl", *SEATS, "-y", "--json"))
    assert (ways["panel"]["right"], ways["panel"]["unclear"]) == (1, 1)
    assert ways["majority vote"]["calls"] == ways["panel"]["calls"] == 7


async def test_every_way_reads_the_sources_and_only_a_changed_one_is_paid_for_again(server, write, tmp_path):
    command = ("bench", "panel", "q.jsonl", *SEATS, "-y", "--json")
    write(1, sources=["rules.txt"])
    assert "line 1: can't read the source rules.txt" in (await cellbot(*command)).stderr
    (tmp_path / "rules.txt").write_text("Doubling means adding a number to itself.")
    await cellbot(*command)
    assert sum("adding a number to itself" in request.text for request in server.requests) == 6
    write(1, sources=["rules.txt"], answer=99)
    assert by_name(await cellbot(*command))["panel"]["right"] == 0 and len(server.requests) == 7
    (tmp_path / "rules.txt").write_text("Doubling means multiplying by two.")
    await cellbot(*command)
    assert len(server.requests) == 14


async def test_ctrl_c_in_the_middle_of_a_panel_loses_no_finished_call(server, write):
    write(1)
    command = ("bench", "panel", "q.jsonl", *SEATS, "-y", "--json")
    server.respond.override = lambda request: (
        "You are the judge" in request.text and Reply(hold=asyncio.Event())
    )
    process = await fork_cellbot(*command, stderr=PIPE)
    await server.wait_for_requests(4, timeout=120)
    process.send_signal(signal.SIGINT)
    assert "Run the same command to go on" in (await process.communicate())[1].decode()
    server.respond.override = lambda request: None
    assert by_name(await cellbot(*command))["panel"]["calls"] == 3
    assert len(server.requests) == 7 + 1
