"""Runs the hub: uvicorn's workers, each with a thread that keeps the page's scores fresh."""

import logging
import os
import socket
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from threading import Event, Thread

import uvicorn
from fastapi import FastAPI

from wheelchair.http.daemon import do_chores
from wheelchair.http.supervision import PlacelessFormatter
from wheelchair.hub.app import create_hub
from wheelchair.hub.mirror import Mirror
from wheelchair.hub.tables import Database

CHORES_EVERY_S = 5.0


def serve(data: Path, url: str, listener: socket.socket, workers: int) -> None:
    os.environ.update(WHEELCHAIR_DATA=str(data), WHEELCHAIR_DATABASE=url)  # a worker is a new program
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # No access log: it would tie addresses to keys, and hold the trips that visitors plan.
    uvicorn.run(
        f"{__name__}:worker",
        factory=True,
        fd=listener.fileno(),
        workers=workers,
        log_config=None,
        log_level="warning",
        access_log=False,
        ws="none",
        timeout_worker_healthcheck=120,
    )


def worker() -> FastAPI:
    logging.basicConfig(handlers=[handler := logging.StreamHandler()])
    handler.setFormatter(PlacelessFormatter())
    database = Database(os.environ["WHEELCHAIR_DATABASE"])
    mirror, stop = Mirror(Path(os.environ["WHEELCHAIR_DATA"]), database, time.time), Event()
    navigator = mirror.navigator
    navigator.warm_up()

    def keep_up() -> None:
        mirror.catch_up(wait=False)
        navigator.keep_up()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with closing(database), closing(navigator):
            (chores := Thread(target=do_chores, args=(keep_up, stop, CHORES_EVERY_S), name="chores")).start()
            yield
            stop.set()
            chores.join()

    app = create_hub(database, mirror)
    app.router.lifespan_context = lifespan
    return app
