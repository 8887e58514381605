"""A PostgreSQL server of our own, which a test may restart."""

import os
import shutil
import socket
import subprocess
from pathlib import Path
from tempfile import mkdtemp


class OwnPostgres:
    def __enter__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        self._bin = Path(debian[-1] if debian else shutil.which("initdb")).parent
        self._user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        self._folder = mkdtemp()
        if self._user:
            shutil.chown(self._folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.url = f"postgresql://postgres@127.0.0.1:{port}/postgres"
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8")
        self._control("start", "-o", f"-p {port} -c listen_addresses=127.0.0.1 -k {self._folder}")
        return self

    def __exit__(self, *_):
        self._control("stop", "-m", "immediate")
        shutil.rmtree(self._folder)

    def crash_and_restart(self):
        self._control("restart", "-m", "immediate")

    def _control(self, *arguments):
        self._run("pg_ctl", "-w", "-l", f"{self._folder}/log", *arguments)

    def _run(self, program, *arguments):
        command = [self._bin / program, "-D", f"{self._folder}/data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)
