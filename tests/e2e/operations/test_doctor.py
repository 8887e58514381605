import asyncio

import pytest

from bot.manifest import load_manifest
from bot.sandbox import Fault, Sandbox
from tests.support.bot import environment_for
from tests.support.forking import fork_cellbot
from tests.support.model_server import ModelServer, Reply


@pytest.fixture
def doctor(database_url):
    async def run(sandbox, *flags, variables=None, **settings):
        environment = environment_for(sandbox, **{"database_url": database_url} | settings) | (
            variables or {}
        )
        pipe = asyncio.subprocess.PIPE
        process = await fork_cellbot("doctor", *flags, env=environment, stdout=pipe, stderr=pipe)
        report, errors = await process.communicate()
        assert errors == b""
        return process.returncode, report.decode()

    return run


async def test_a_sound_install_passes_and_leaves_nothing_behind(doctor, sandbox, workspace, ada):
    async with ModelServer() as models:
        models.script(Reply(tool_calls=[("ha_list", {})]))
        status, report = await doctor(
            sandbox, "--dm", ada.id, model="a/b", providers={"a": models.provider()}
        )
    assert status == 0, report
    in_slack = ("Scopes", "Views", "File input", "Read-back", "Stream", "Edit", "Table", "Upload", "Download")
    assert all(f"ok    {subject}:" in report for subject in (*in_slack, "Deleting", "Database", "a/b")), (
        report
    )
    assert sandbox.log.counts["files.delete"] == 1
    assert ada.dms() == []
    workspace.assert_no_violations()


async def test_each_fault_is_named_with_its_remedy(doctor, tmp_path):
    manifest = load_manifest()
    manifest["oauth_config"]["scopes"]["bot"].remove("im:history")
    sandbox = Sandbox(manifest)
    await sandbox.start()
    sandbox.faults.add("blocks.validate", Fault.ERROR, error="invalid_blocks")
    (tmp_path / "notes.db").write_text("This is no database. " * 100)
    async with ModelServer(lambda _: Reply("bad key sk-hunter2hunter2", status=401)) as models:
        status, report = await doctor(
            sandbox,
            *("--dm", "U0ADA"),
            variables={"SLACK_APP_TOKEN": "xapp-wrong", "A_KEY": "sk-hunter2hunter2"},
            database_url="sqlite:///notes.db",
            model="a/b",
            providers={"a": models.provider(api_key_env="A_KEY")},
        )
    await sandbox.stop()
    faults = dict(line[6:].split(": ", 1) for line in report.splitlines() if line.startswith("FAULT"))
    assert status == 1
    assert set(faults) == {"Database", "Scopes", "App token", "Views", "Read-back", "a/b"}
    assert "im:history" in faults["Scopes"]
    assert "A_KEY" in faults["a/b"]
    assert "hunter2" not in report
    assert "xapp-wrong" not in report
