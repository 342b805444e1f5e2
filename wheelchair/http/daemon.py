"""Runs the daemon: uvicorn on loopback, a thread for each device, one for the chores and one for sync."""

import asyncio
import logging
import os
import signal
import socket
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from threading import Event, Thread

import uvicorn

from firmware_bridge.readings import Source
from routing.errors import RoutingError
from routing.warm_up import warm_up
from wheelchair.errors import RefusalError
from wheelchair.http.app import create_app
from wheelchair.http.supervision import PlacelessFormatter, announced, tell_systemd
from wheelchair.navigator import Navigator

HOST = "127.0.0.1"
CHORES_EVERY_S = 1.0
TICK_EVERY_S = 0.5
RETRY_S = 1.0

log = logging.getLogger(__name__)


def claim_port(port: int) -> socket.socket:
    """Done first, so that a busy port fails at once and nothing has been changed."""
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise RefusalError(f"Port {port} cannot be used ({cause}). Choose another with --port.") from error


def serve(
    navigator: Navigator, listener: socket.socket, sources: Sequence[Source], on_ready: Callable[[str], object]
) -> None:
    """Returns when the process is told to stop."""
    logging.basicConfig(handlers=[handler := logging.StreamHandler()])
    handler.setFormatter(PlacelessFormatter())
    warm_up(navigator.limits())
    # asyncio only does this for sockets of its own making. Without it, each answer waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    app, port = create_app(navigator, lambda: server.should_exit), listener.getsockname()[1]
    # No access log: the tiles and boxes asked for would trace the ride.
    config = uvicorn.Config(app, log_config=None, log_level="warning", access_log=False, ws="none")
    server: uvicorn.Server = uvicorn.Server(config)
    stop = Event()
    chores = {"chores": navigator.keep_up, "sync": lambda: navigator.sharing.keep_up(time.monotonic(), stop)}
    threads = [Thread(target=do_chores, args=(chore, stop), name=name, daemon=True) for name, chore in chores.items()]
    threads += [Thread(target=_follow, args=(navigator, source, stop), name="device") for source in sources]
    for signal_number in (signal.SIGINT, signal.SIGTERM):  # uvicorn raises it again, which would skip the clean-up
        signal.signal(signal_number, server.handle_exit)

    async def run() -> None:
        ticking = asyncio.create_task(_tick(navigator))
        await server.serve([listener])
        ticking.cancel()

    with closing(navigator), announced(navigator.data, port):
        for thread in threads:
            thread.start()
        try:
            on_ready(f"http://{HOST}:{port}/")
            tell_systemd("READY=1")
            asyncio.run(run())
        finally:
            tell_systemd("STOPPING=1")
            stop.set()
            for thread in threads:
                thread.join(RETRY_S if thread.name == "sync" else None)  # a silent hub must not hold up the end


async def _tick(navigator: Navigator) -> None:
    """The watchdog hears from here, so it bites if the server's loop or the navigator's lock is stuck."""
    while True:
        try:
            await asyncio.to_thread(navigator.rides.tick)
        except Exception:
            log.exception("The guidance could not be updated.")
        tell_systemd("WATCHDOG=1")
        await asyncio.sleep(TICK_EVERY_S)


def _follow(navigator: Navigator, source: Source, stop: Event) -> None:
    while True:
        try:
            for reading in source(stop):
                try:
                    navigator.rides.take_reading(reading)
                except Exception:  # one bad moment must not leave the rider without a position for good
                    log.exception("A reading could not be used.")
            return
        except Exception:
            log.exception("A device's reader failed, and is started again.")
        if stop.wait(RETRY_S):
            return


def do_chores(keep_up: Callable[[], object], stop: Event, every_s: float = CHORES_EVERY_S) -> None:
    last_problem = ""
    while True:
        try:
            keep_up()
        except (RefusalError, RoutingError, OSError) as error:
            if str(error) != last_problem:  # a full disk would otherwise be logged every second
                log.warning("%s", last_problem := str(error))
        except Exception:
            log.exception("A background task failed.")
        if stop.wait(every_s):
            return
