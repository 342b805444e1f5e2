"""What the daemon tells systemd and `wheelchair doctor`, and what it keeps out of the log."""

import fcntl
import logging
import os
import re
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

PORT_FILE = "daemon.port"
_DEGREES = re.compile(r"-?\d{1,3}\.\d{3,}")


def tell_systemd(message: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK) as link:
            link.sendto(message.encode(), re.sub("^@", "\0", address))


class PlacelessFormatter(logging.Formatter):
    """An error's message may name a position, and the journal is no place for where the rider has been."""

    def format(self, record: logging.LogRecord) -> str:
        return _DEGREES.sub("…", super().format(record))


@contextmanager
def announced(data: Path, port: int) -> Iterator[None]:
    with ExitStack() as stack:
        with suppress(OSError):  # a full disk must not stop the daemon
            descriptor = os.open(data / PORT_FILE, os.O_CREAT | os.O_WRONLY, 0o600)
            stack.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_SH)
            os.write(descriptor, b"%5d" % port)
        yield


def running_port(data: Path) -> int | None:
    """The lock goes with the process, so a file that a power cut has left misleads nobody."""
    with suppress(OSError, ValueError), (data / PORT_FILE).open() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return int(file.read())
    return None
