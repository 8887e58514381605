"""Runs `cellbot` in a process of its own, forked from one that has done the imports, which take seconds."""

import asyncio
import multiprocessing
import os
import signal
import sys
from asyncio.subprocess import PIPE
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from unittest import mock

from bot.cli.main import app

ROOT = Path(__file__).parents[2]
_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["tests.support.preloaded"])


async def fork_cellbot(*arguments, env=None, cwd=None, stdin="", stdout=None, stderr=None):
    """Like `asyncio.create_subprocess_exec`, but `stdin` is all that will be typed."""
    readers, ends = {}, {}
    with ExitStack() as child_side:
        for number, target in ((1, stdout), (2, stderr)):
            if target == PIPE:
                read, write = os.pipe()
                readers[number] = await _reader_of(read)
            elif target:
                write = os.dup(target.fileno())
            else:
                continue
            ends[number] = child_side.enter_context(Connection(write))
        read, write = os.pipe()
        with os.fdopen(write, "w") as typing:
            typing.write(stdin)
        ends[0] = child_side.enter_context(Connection(read))
        given = arguments, dict(env or os.environ), cwd or Path.cwd(), ends
        process = _CONTEXT.Process(target=_run, args=given, daemon=True)
        with mock.patch.dict(os.environ, PYTHONPATH=str(ROOT)):  # Before 3.13, the server ignores sys.path.
            process.start()
    return ForkedProcess(process, readers.get(1), readers.get(2))


class ForkedProcess:
    def __init__(self, process, stdout, stderr):
        self._process, self.pid, self.stdout, self.stderr = process, process.pid, stdout, stderr

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, number):
        with suppress(ProcessLookupError):
            os.kill(self.pid, number)

    async def wait(self):
        while self.returncode is None:
            await asyncio.sleep(0.01)
        return self.returncode

    async def communicate(self):
        printed = await asyncio.gather(
            *(pipe.read() if pipe else asyncio.sleep(0) for pipe in (self.stdout, self.stderr))
        )
        await self.wait()
        return printed


async def _reader_of(descriptor):
    reader = asyncio.StreamReader()
    await asyncio.get_running_loop().connect_read_pipe(
        lambda: asyncio.StreamReaderProtocol(reader), os.fdopen(descriptor, "rb")
    )
    return reader


def _run(arguments, environment, folder, ends):
    for number, end in ends.items():
        os.dup2(end.fileno(), number)
        end.close()
    sys.stdin = os.fdopen(0)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # Under a shell's `&`, it would be ignored.
    app([*arguments], prog_name="cellbot")
