"""The real command in a process of its own, and a receiver on a pseudo-terminal."""

import os
import re
import subprocess
import sys
import time
import tty
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event, Thread

import httpx

from wheelchair.demo.chair import nmea_sentences

COMMAND = [sys.executable, "-m", "wheelchair"]
PATIENCE_S = float(os.environ.get("PATIENCE_S", "40"))  # lower it while writing a test, so that a failure comes soon


def start_afresh(words, **streams):
    return subprocess.Popen([*COMMAND, *words], **streams)


start = start_afresh  # under pytest, conftest.py puts a quicker way in its place


def run(*words, data=None):
    environment = os.environ | ({"WHEELCHAIR_DATA": str(data)} if data else {})
    with TemporaryFile("w+") as stdout, TemporaryFile("w+") as stderr:
        process = start([*map(str, words)], env=environment, stdout=stdout, stderr=stderr)
        try:
            status = process.wait(300)
        finally:
            process.kill()
        for each in (stdout, stderr):
            each.seek(0)
        return subprocess.CompletedProcess(words, status, stdout.read(), stderr.read())


def refusal(*words, data=None):
    """The one line with which the command refuses."""
    result = run(*words, data=data)
    assert result.returncode != 0
    assert result.stdout == ""
    (line,) = result.stderr.splitlines()
    return line


@contextmanager
def daemon(*words, may_log=False):
    """A client of `wheelchair serve` or `wheelchair demo`, with its `process`."""
    reading, writing = os.pipe()
    with os.fdopen(writing, "w") as stderr, Path(os.devnull).open("w") as stdout:
        process = start([*map(str, words)], env=dict(os.environ), stdout=stdout, stderr=stderr)
    with os.fdopen(reading) as process.stderr:
        try:
            url = re.search(r"http://[\d.:]+", first := process.stderr.readline())
            assert url, first + process.stderr.read()
            with httpx.Client(base_url=url[0], timeout=30, trust_env=False, verify=False) as client:  # no TLS here
                client.process = process
                yield client
        finally:
            process.terminate()
            logged = process.stderr.read()
            process.wait()
        assert "Traceback" not in logged if may_log else logged == "", logged


def eventually(look, within_s=PATIENCE_S):
    deadline = time.monotonic() + within_s
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


def open_files(pid):
    return [str(each.resolve()) for each in Path(f"/proc/{pid}/fd").iterdir()]


@contextmanager
def talking(say, every_s):
    """The name of a terminal whose descriptor is given to `say` again and again, with whether it is the last time."""
    stop = Event()

    def talk():
        while not stop.wait(every_s):
            say(descriptor, False)
        say(descriptor, True)

    with terminal() as (name, descriptor):
        (thread := Thread(target=talk, daemon=True)).start()
        try:
            yield name
        finally:
            stop.set()
            thread.join(5)


@contextmanager
def terminal():
    """The device's name, and the descriptor through which to be the device."""
    ours, theirs = os.openpty()
    tty.setraw(theirs)
    try:
        yield os.ttyname(theirs), ours
    finally:
        os.close(ours)
        os.close(theirs)


class Receiver:
    """Sends `position` five times a second."""

    def __init__(self, position):
        self.position = position

    def plugged_in(self):
        def say(descriptor, _):
            os.write(descriptor, nmea_sentences(self.position, 0.0, 0.0, datetime.now(UTC)))

        return talking(say, 0.2)
