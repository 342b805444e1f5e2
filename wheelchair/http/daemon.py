"""Runs the daemon: uvicorn on loopback, a thread for each device, one for the chores and one for sync."""

import asyncio
import gc
import logging
import os
import signal
import socket
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from threading import Event, Thread

import uvicorn

from firmware_bridge.readings import Source
from routing.errors import RoutingError
from routing.memory import give_back_memory
from wheelchair.errors import RefusalError
from wheelchair.http.app import create_app
from wheelchair.http.supervision import PlacelessFormatter, announced, tell_systemd
from wheelchair.navigator import Navigator
from wheelchair.riders.arriving import arrive

HOST = "127.0.0.1"
CHORES_EVERY_S = 1.0
ROUNDS_TO_A_FULL_COLLECTION = 120
TICK_EVERY_S = 0.5
RETRY_S = 1.0
LAST_ANSWERS_S = 3

log = logging.getLogger(__name__)


def claim_port(port: int) -> socket.socket:
    """Done first, so that a busy port fails at once and nothing has been changed."""
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise RefusalError(f"Port {port} cannot be used ({cause}). Choose another with --port.") from error


def serve(
    data: Path,
    open_navigator: Callable[[], tuple[Navigator, Sequence[Source]]],
    listener: socket.socket,
    on_ready: Callable[[str, Navigator], object],
) -> None:
    """Returns when the process is told to stop. Each rider's turn has a navigator of its own."""
    logging.basicConfig(handlers=[handler := logging.StreamHandler()])
    handler.setFormatter(PlacelessFormatter())
    # asyncio only does this for sockets of its own making. Without it, each answer waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    ending, port = Event(), listener.getsockname()[1]
    for turn in count():
        notices = arrive(data, lambda: tell_systemd("WATCHDOG=1"))
        navigator, sources = open_navigator()
        navigator.notices += notices
        navigator.warm_up()
        for signal_number in (signal.SIGINT, signal.SIGTERM):  # uvicorn raises it again, which would skip the clean-up
            signal.signal(signal_number, lambda *_: ending.set())
        with closing(navigator), announced(data, port), _threads(navigator, sources):
            if not turn:
                on_ready(f"http://{HOST}:{port}/", navigator)
                tell_systemd("READY=1")
            asyncio.run(_answer(navigator, listener, ending))
            if is_last := ending.is_set() or not navigator.turns.is_over:
                tell_systemd("STOPPING=1")
        if is_last:
            return
        del navigator, sources
        gc.collect()  # or the last rider's map and posts would stay in memory beside the next one's


@contextmanager
def _threads(navigator: Navigator, sources: Sequence[Source]) -> Iterator[None]:
    stop = Event()
    chores = {"chores": navigator.keep_up, "sync": lambda: navigator.sharing.keep_up(time.monotonic(), stop)}
    threads = [Thread(target=do_chores, args=(chore, stop), name=name, daemon=True) for name, chore in chores.items()]
    threads += [Thread(target=_follow, args=(navigator, source, stop), name="device") for source in sources]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            # A silent hub must not hold up the end. But a rider's files may move only once nothing writes to them.
            thread.join(RETRY_S)
            while thread.is_alive() and (thread.name != "sync" or navigator.turns.is_over):
                tell_systemd("WATCHDOG=1")
                thread.join(RETRY_S)


async def _answer(navigator: Navigator, listener: socket.socket, ending: Event) -> None:
    def is_closing() -> bool:
        server.should_exit |= navigator.turns.is_over or ending.is_set()
        return server.should_exit

    # No access log: the tiles and boxes asked for would trace the ride.
    app = create_app(navigator, is_closing)
    server: uvicorn.Server = uvicorn.Server(
        uvicorn.Config(
            app,
            log_config=None,
            log_level="warning",
            access_log=False,
            ws="none",
            timeout_graceful_shutdown=LAST_ANSWERS_S,
        )
    )
    navigator.world.listeners.add(is_closing)
    ticking = asyncio.create_task(_tick(navigator))
    await server.serve([listener.dup()])  # it closes what it is given, and the next turn needs the port
    ticking.cancel()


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
    for round_number in count(1):
        try:
            keep_up()
        except (RefusalError, RoutingError, OSError) as error:
            if str(error) != last_problem:  # a full disk would otherwise be logged every second
                log.warning("%s", last_problem := str(error))
        except Exception:
            log.exception("A background task failed.")
        # The collector goes by the number of objects, and a few can hold megabytes: a TLS context, or a map's costs.
        gc.collect(0 if round_number % ROUNDS_TO_A_FULL_COLLECTION else 2)
        give_back_memory()
        if stop.wait(every_s):
            return
