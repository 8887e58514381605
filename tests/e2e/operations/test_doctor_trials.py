"""Each thing that `cellbot doctor` tries can fail by itself, and what it did not try is not passed."""

import pytest
from sqlalchemy import make_url

from bot.doctor import dm_checks
from bot.doctor.checks import run_checks
from bot.doctor.findings import Health
from bot.open_database import open_database
from bot.sandbox import Fault
from tests.support.bot import environment_for, settings_for_tests
from tests.support.model_server import ModelServer, Reply
from tests.support.ollama_server import OllamaServer

CALL = Reply(tool_calls=[("ha_list", {})])


@pytest.fixture
def doctor(sandbox, database_url, ada, monkeypatch):
    for name, value in environment_for(sandbox).items():
        if name.startswith("SLACK_"):
            monkeypatch.setenv(name, value)

    async def run(dm=ada.id, **settings):
        settings = settings_for_tests(**{"database_url": database_url} | settings)
        return {finding.subject: finding async for finding in run_checks(settings, dm)}

    return run


def faults(findings):
    return {subject for subject, finding in findings.items() if finding.health is Health.FAULT}


@pytest.mark.parametrize(
    ("method", "failed", "untried"),
    [
        ("chat.startStream", "Stream", "Edit"),
        ("chat.appendStream", "Stream", "Edit"),
        ("chat.stopStream", "Stream", "Edit"),
        ("chat.update", "Edit", None),
        ("files.getUploadURLExternal", "Upload", "Download"),
        ("files.info", "Download", None),
    ],
)
async def test_a_refused_call_fails_its_own_check(doctor, sandbox, ada, method, failed, untried):
    sandbox.faults.add(method, Fault.ERROR, error="not_allowed")
    findings = await doctor()
    assert faults(findings) == {failed}
    assert "not_allowed" in findings[failed].detail
    assert [name for name, finding in findings.items() if "Not tried" in finding.detail] == (
        [untried] if untried else []
    )
    assert ada.dms() == []


async def test_what_is_left_behind_is_named(doctor, sandbox, ada):
    sandbox.faults.add("files.delete", Fault.ERROR, error="not_allowed")
    assert "cellbot-doctor.txt stays" in (await doctor())["Deleting"].detail
    sandbox.faults.add("chat.delete", Fault.ERROR, error="not_allowed")
    assert faults(await doctor()) == {"Deleting"}
    assert len(ada.dms()) == 1


async def test_a_sign_in_page_is_not_the_file(doctor, sandbox, monkeypatch):
    app = sandbox.workspace.app
    # The scope goes just before the download, which Slack then answers with its sign-in page.
    download = dm_checks.download

    async def without_the_scope(*arguments):
        app.scopes.remove("files:read")
        return await download(*arguments)

    monkeypatch.setattr(dm_checks, "download", without_the_scope)
    assert faults(await doctor()) == {"Download"}


async def test_the_table_and_the_file_input_are_really_sent(doctor, sandbox):
    await doctor()
    assert '"file_input"' in sandbox.log.calls_to("blocks.validate")[-1].arguments["view"]
    assert sandbox.log.calls_to("chat.postMessage")[-1].arguments["blocks"][0]["type"] == "table"


async def test_what_could_not_be_tried_is_a_note(doctor, sandbox):
    sandbox.faults.add("blocks.validate", Fault.ERROR, error="unknown_method", times=None)
    sandbox.faults.add("conversations.open", Fault.ERROR, error="cannot_dm_bot")
    findings = await doctor(dm=None)
    assert {name for name, finding in findings.items() if finding.health is Health.GOOD} <= {
        *("Settings", "Database", "Bot token", "Scopes", "App token", "Skills", "skills")
    }
    assert all("Not tried" in findings[name].detail for name in ("Views", "File input", "Read-back"))


async def test_a_revoked_token(doctor, sandbox):
    sandbox.workspace.app.is_revoked = True
    assert "token_revoked" in (await doctor())["Bot token"].detail


async def test_a_database_that_cannot_be_written(doctor, database_url):
    (await open_database(database_url)).close()
    url = make_url(database_url)
    if url.get_backend_name() == "sqlite":
        url = url.set(database=f"file:{url.database}", query={"mode": "ro", "uri": "true"})
    else:
        url = url.update_query_dict({"options": "-c default_transaction_read_only=on"})
    findings = await doctor(database_url=url.render_as_string(hide_password=False))
    assert faults(findings) == {"Database"}
    assert "Can't write" in findings["Database"].detail


async def test_the_chat_model_gets_tools_a_stream_and_an_effort(doctor):
    async with ModelServer() as server:
        server.respond = lambda request: (
            CALL if len(request.messages) == 2 and request.model == "b" else "None."
        )
        provider = server.provider(effort_carrier="reasoning_effort", effort_levels=["medium", "high"])
        findings = await doctor(model="a/b", storm={"judge": "a/judge"}, providers={"a": provider})
    first, second = (request.body for request in server.requests if request.model == "b")
    assert (first["stream"], first["reasoning_effort"]) == (True, "medium")
    assert "ha_promise" in [tool["function"]["name"] for tool in first["tools"]]
    assert second["messages"][-1]["role"] == "tool"
    assert findings["a/b"].health is findings["a/judge"].health is Health.GOOD
    assert "effort medium" in findings["a/b"].detail
    assert "no tools, stream or effort" in findings["a/judge"].detail


@pytest.mark.parametrize(
    ("replies", "health", "words"),
    [
        ([Reply("b does not support tools", status=400), "ready"], Health.NOTE, "refuses tools"),
        (["You have none."], Health.NOTE, "called none"),
        ([Reply("Unsupported parameter: reasoning_effort", status=400)], Health.FAULT, "effort"),
        ([CALL, Reply("Unknown role: tool", status=400)], Health.FAULT, "role"),
        (['{"name": "ha_list", "arguments": {}}'], Health.FAULT, "as text"),
        ([Reply(finish_reason="length")], Health.FAULT, "length limit"),
    ],
)
async def test_what_the_chat_model_lacks_is_named(doctor, replies, health, words):
    async with ModelServer() as server:
        server.script(*replies)
        finding = (
            await doctor(model="a/b", providers={"a": server.provider(effort_carrier="reasoning_effort")})
        )["a/b"]
    assert finding.health is health
    assert words in finding.detail


async def test_the_window_that_ollama_serves_is_named(doctor):
    async with OllamaServer() as server:
        server.script(CALL)
        findings = await doctor(model="ollama/llama3.2", providers={"ollama": server.provider()})
    assert findings["ollama/llama3.2"].health is Health.GOOD, findings["ollama/llama3.2"].detail
    assert "4,096 tokens" in findings["ollama/llama3.2"].detail
