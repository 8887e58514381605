import asyncio
import json
import signal
from asyncio.subprocess import PIPE

import pytest

from tests.support.bot import environment_for
from tests.support.forking import fork_cellbot
from tests.support.model_server import Reply
from tests.support.panel_models import seat_of

TWO_SEATS = ("--seat", "operations: the window", "--seat", "support")


@pytest.fixture
def launch(sandbox, models, database_url, tmp_path):
    async def launch(*arguments, typed=""):
        environment = environment_for(sandbox, database_url=database_url, **models.settings())
        return await fork_cellbot(
            "storm", *arguments, env=environment, cwd=tmp_path, stdin=typed, stdout=PIPE, stderr=PIPE
        )

    return launch


async def finish(process):
    out, err = await process.communicate()
    return process.returncode, out.decode(), err.decode()


async def test_a_deep_panel_on_a_file_runs_beside_a_bot_that_leaves_it_alone(
    start_bot, launch, models, ada, tmp_path
):
    await start_bot(**models.settings())
    (tmp_path / "runbook.txt").write_text("A rollback takes about nine minutes.")
    models.report = 'Quick: "takes about nine minutes" [1].'
    process = await launch(
        "Ship?",
        "--deep",
        "--source",
        "runbook.txt",
        "--source",
        "gone.pdf",
        "--full",
        typed="edit\nlegal: the contract\n\n",
    )
    code, out, err = await finish(process)

    assert code == 0 and "Couldn’t read gone.pdf" in err and "✓ The report of “legal”" in err
    assert "Ship on Monday" in out and "| Verified | takes about nine minutes | [1] runbook.txt |" in out
    assert len(models.asked("report")) == 1 and ada.dms() == []


async def test_a_large_panel_is_not_run_without_a_yes(launch, models):
    seats = [f"--seat=s{n}" for n in range(8)]
    code, out, _ = await finish(await launch("Ship?", *seats, "--lineup", "model-a,model-b", "--json"))
    assert code == 1 and json.loads(out)["success"] is False
    assert "17 model calls" in out and "--yes" in out and models.server.requests == []


async def test_ctrl_c_keeps_the_finished_reports_for_resume(launch, models):
    later = asyncio.Event()
    models.report = lambda request: Reply("A view.", hold=later if seat_of(request) == "support" else None)
    process = await launch("Ship?", *TWO_SEATS, "--json")
    await process.stderr.readuntil(b"The report of")
    process.send_signal(signal.SIGINT)
    code, out, _ = await finish(process)
    assert code == 1 and "--resume 1" in json.loads(out)["hint"]

    later.set()
    code, out, _ = await finish(await launch("--resume", "1", "--json"))
    assert code == 0 and len(json.loads(out)["panel"]["seat_reports"]) == 2
    assert [seat_of(request) for request in models.asked("report")].count("operations") == 1


async def test_a_failed_judge_is_replaced_on_resuming(launch, models):
    models.report = lambda request: Reply(status=404) if request.model == "model-a" else "A view."
    code, _, err = await finish(await launch("Ship?", *TWO_SEATS, "--lineup", "model-a,model-b"))
    assert code == 1 and "--judge alpha/model-b" in err and "--without-failed" not in err
    code, out, _ = await finish(await launch("--resume", "1", "--judge", "model-b"))
    assert code == 0 and "The asker chose alpha/model-b" in out
