"""A chair on a pseudo-terminal, and the real gpsd."""

import os
import select
import shutil
import signal
import socket
import struct
import subprocess
from contextlib import contextmanager, suppress
from functools import reduce
from operator import xor
from threading import Event, Thread

import pytest

from tests.running import talking


def program(name):
    if not (path := shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")):
        pytest.skip(f"{name} is not installed")
    return path


def whill_frame(battery_pct=80, left_mps=0.0, right_mps=0.0, error=0):
    data = bytearray(29)
    data[14], data[25], data[27] = battery_pct, 1, error
    struct.pack_into(">hh", data, 21, round(-900 * right_mps), round(900 * left_mps))
    frame = b"\xaf\x1f\x01" + data
    return frame + bytes([reduce(xor, frame)])


class Chair:
    """Sends `frame` ten times a second once it has been written to, and keeps all that it hears."""

    def __init__(self, frame):
        self.frame, self.heard = frame, b""

    def plugged_in(self):
        return talking(self._say, 0.1)

    def _say(self, descriptor, is_last):
        self.descriptor = descriptor
        if select.select([descriptor], [], [], 0)[0]:
            self.heard += os.read(descriptor, 1000)
        if self.heard and not is_last:
            os.write(descriptor, self.frame)


@contextmanager
def listening(source):
    """The list to which a source's readings are added."""
    readings, stop = [], Event()
    (thread := Thread(target=lambda: [readings.append(each) for each in source(stop)], daemon=True)).start()
    try:
        yield readings
    finally:
        stop.set()
        thread.join(5)
        assert not thread.is_alive()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


@contextmanager
def gpsfake(log, port):
    """Yields a function that signals it and its gpsd."""
    environment = {"PATH": "/usr/sbin:/usr/bin"}
    words = [program("gpsfake"), "-q", "-P", str(port), "-c", "0.02", str(log)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(words, env=environment, start_new_session=True, **quiet) as process:
        try:
            yield lambda number: os.killpg(process.pid, number)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
