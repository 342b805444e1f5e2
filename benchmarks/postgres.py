"""A PostgreSQL server of our own, for the tests and the benchmarks. It listens on a socket in its folder alone."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg


def programs() -> Path | None:
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found else None


@contextmanager
def postgres(*settings: str) -> Iterator[Callable[[], str]]:
    """Yields a function that makes an empty database, and returns its URL."""
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory(prefix="pg-") as folder:
        if user:
            shutil.chown(folder, user)
        quietly = {"user": user, "cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        words = [f"{programs()}/initdb", "-D", "data", "-U", "hub", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run(words, check=True, **quietly)
        options = [f"--{each}" for each in ("listen_addresses=", *settings)]
        with subprocess.Popen([f"{programs()}/postgres", "-D", "data", "-k", folder, *options], **quietly) as server:
            numbers = count()

            def new_database() -> str:
                with psycopg.connect(host=folder, user="hub", dbname="postgres", autocommit=True) as connection:
                    connection.execute(f"create database {(name := f'hub{next(numbers)}')}")
                return f"postgresql://hub@/{name}?host={folder}"

            try:
                while subprocess.run([f"{programs()}/pg_isready", "-h", folder], check=False, **quietly).returncode:
                    assert server.poll() is None, "PostgreSQL did not start"
                    time.sleep(0.1)
                yield new_database
            finally:
                server.send_signal(signal.SIGQUIT)
