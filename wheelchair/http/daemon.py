"""Runs the daemon: uvicorn on loopback, a thread for the receiver and a thread for the chores."""

import logging
import os
import signal
import socket
from collections.abc import Callable
from contextlib import closing
from threading import Event, Thread

import uvicorn

from firmware_bridge.sources import Source
from routing.errors import RoutingError
from routing.warm_up import warm_up
from wheelchair.errors import RefusalError
from wheelchair.http.app import create_app
from wheelchair.navigator import Navigator

HOST = "127.0.0.1"
CHORES_EVERY_S = 1.0

log = logging.getLogger(__name__)


def claim_port(port: int) -> socket.socket:
    """Done first, so that a busy port fails at once and nothing has been changed."""
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise RefusalError(f"Port {port} cannot be used ({cause}). Choose another with --port.") from error


def serve(
    navigator: Navigator, listener: socket.socket, source: Source | None, on_ready: Callable[[str], object]
) -> None:
    """Returns when the process is told to stop."""
    warm_up(navigator.limits())
    # asyncio only does this for sockets of its own making. Without it, each answer waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    app = create_app(navigator, lambda: server.should_exit)
    # No access log: the tiles and boxes asked for would trace the ride.
    server: uvicorn.Server = uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False, ws="none"))
    stop = Event()
    threads = [Thread(target=_do_chores, args=(navigator, stop), name="chores")]
    if source:
        navigator.whereabouts.has_receiver = True
        threads.append(Thread(target=_follow, args=(navigator, source, stop), name="receiver"))
    for signal_number in (signal.SIGINT, signal.SIGTERM):  # uvicorn raises it again, which would skip the clean-up
        signal.signal(signal_number, server.handle_exit)
    with closing(navigator):
        for thread in threads:
            thread.start()
        try:
            on_ready(f"http://{HOST}:{listener.getsockname()[1]}/")
            server.run([listener])
        finally:
            stop.set()
            for thread in threads:
                thread.join()


def _follow(navigator: Navigator, source: Source, stop: Event) -> None:
    for reading in source(stop):
        try:
            navigator.take_reading(reading)
        except Exception:  # one bad moment must not leave the rider without a position for good
            log.exception("A GPS reading could not be used.")


def _do_chores(navigator: Navigator, stop: Event) -> None:
    while True:
        try:
            navigator.keep_up()
        except (RefusalError, RoutingError) as error:
            log.warning("%s", error)
        except Exception:
            log.exception("A background task failed.")
        if stop.wait(CHORES_EVERY_S):
            return
