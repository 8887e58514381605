import asyncio
import os
import shutil
import socket
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from cells.kit.embedded import Embedded, EmbeddedSettings, EmbeddedUnavailable
from cells.kit.embedded.files import REVISION, find_files
from tests.support.encoder import loaded_embedded

ROOT = Path(__file__).parents[4]
LOAD = """
import asyncio
from cells.kit.embedded import Embedded, EmbeddedSettings
embedded = Embedded(EmbeddedSettings())
asyncio.run(embedded.load())
print(embedded.status)
"""


@pytest.fixture
def files():
    loaded_embedded()
    return find_files(None)


def run_python(code, **environment):
    ours = ("HF_", "ORT_", "PYDANTIC_AI_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=ROOT,
        env=inherited | environment,
        capture_output=True,
        text=True,
        timeout=120,
        check=True,
    )
    return done.stdout


async def load_from_hub(answer, home):
    """The status of a new process whose hub is `answer`, served on loopback."""
    app = web.Application()
    app.router.add_route("*", "/{path:.*}", answer)
    async with TestServer(app) as hub:
        return await asyncio.to_thread(run_python, LOAD, HF_ENDPOINT=str(hub.make_url("")), HF_HOME=str(home))


async def loaded(**settings):
    embedded = Embedded(EmbeddedSettings(**settings))
    await embedded.load()
    return embedded


def test_importing_leaves_the_heavy_libraries_alone():
    modules = set(run_python("import sys, cells.kit.embedded; print(*sys.modules)").split())
    assert "cells.kit.embedded" in modules
    assert not modules & {"onnxruntime", "tokenizers", "huggingface_hub"}


def test_no_library_reports_to_its_maker(files, tmp_path):
    code = f"""
import os, pathlib, cells.kit.embedded.encoder as encoder
from huggingface_hub.constants import HF_HUB_DISABLE_TELEMETRY
from pydantic_ai._version_check import version_check_enabled
assert HF_HUB_DISABLE_TELEMETRY and not version_check_enabled() and os.environ["ORT_DISABLE_TELEMETRY"] == "1"
files = encoder.ModelFiles(pathlib.Path({str(files.network)!r}), pathlib.Path({str(files.tokenizer)!r}))
encoder.Encoder(files).read("hello")
"""
    run_python(code, HOME=str(tmp_path), XDG_CACHE_HOME=str(tmp_path))
    assert not list(tmp_path.iterdir()), "ONNX Runtime keeps a device id and a queue of events here"


async def test_turned_off_it_names_the_setting_and_answers_nothing():
    embedded = await loaded(enabled=False)
    assert not embedded.ready
    for call in (embedded.effort("hi"), embedded.route("hi", {}), embedded.prepare({}), embedded.embed([])):
        with pytest.raises(EmbeddedUnavailable, match=r"embedded\.enabled"):
            await call


async def test_before_it_has_loaded_it_says_so():
    with pytest.raises(EmbeddedUnavailable, match="still loading"):
        await Embedded(EmbeddedSettings()).effort("hi")


async def test_an_empty_folder_is_named_with_the_command_that_fills_it(tmp_path):
    embedded = await loaded(model_dir=tmp_path)
    assert not embedded.ready
    assert f"no tokenizer.json in {tmp_path}" in embedded.status
    assert "hf download" in embedded.status


async def test_damaged_files_are_named(tmp_path):
    (tmp_path / "tokenizer.json").write_text("<html>")
    (tmp_path / "model_quantized.onnx").write_text("<html>")
    embedded = await loaded(model_dir=tmp_path)
    assert not embedded.ready
    assert f"{tmp_path} are damaged" in embedded.status


@pytest.mark.encoder
@pytest.mark.parametrize("subfolder", ["onnx", "."])
async def test_a_named_folder_gives_the_same_verdicts_until_closed(tmp_path, files, subfolder):
    (tmp_path / subfolder).mkdir(exist_ok=True)
    shutil.copy(files.network, tmp_path / subfolder)
    shutil.copy(files.tokenizer, tmp_path)
    embedded = await loaded(model_dir=tmp_path)
    assert await embedded.effort("Plan the launch") == await loaded_embedded().effort("Plan the launch")

    embedded.close()
    with pytest.raises(EmbeddedUnavailable, match="shut down"):
        await embedded.effort("Plan the launch")


@pytest.mark.encoder
async def test_a_caller_who_gives_up_does_not_stop_the_load(files):
    embedded = Embedded(EmbeddedSettings())
    impatient = asyncio.create_task(embedded.load())
    await asyncio.sleep(0)
    impatient.cancel()
    await embedded.load()
    assert embedded.ready


@pytest.mark.encoder
async def test_the_first_start_downloads_and_the_second_makes_no_request(tmp_path, files):
    requests = []

    async def serve(request):
        requests.append(request.path)
        body = (files.network if request.path.endswith(".onnx") else files.tokenizer).read_bytes()
        return web.Response(body=body, headers={"X-Repo-Commit": REVISION, "ETag": sha256(body).hexdigest()})

    assert "is ready" in await load_from_hub(serve, tmp_path)
    assert any(path.endswith(".onnx") for path in requests)
    requests.clear()
    assert "is ready" in await load_from_hub(serve, tmp_path)
    assert requests == []


async def test_a_hub_that_refuses_leaves_a_status_that_says_what_to_do(tmp_path):
    async def refuse(request):
        return web.Response(status=403)

    status = await load_from_hub(refuse, tmp_path)
    assert "could not be fetched" in status
    assert "embedded.model_dir" in status


def test_a_hanging_download_does_not_hold_up_the_exit(tmp_path):
    code = LOAD.replace(
        "asyncio.run(embedded.load())",
        "async def start(): await asyncio.wait([asyncio.create_task(embedded.load())], timeout=2)\n"
        "asyncio.run(start())",
    )
    with socket.create_server(("127.0.0.1", 0)) as silent:
        endpoint = f"http://127.0.0.1:{silent.getsockname()[1]}"
        status = run_python(code, HF_ENDPOINT=endpoint, HF_HOME=str(tmp_path), HF_HUB_ETAG_TIMEOUT="600")
    assert "still loading" in status
