"""The hub's HTTP interface. It has no logins and no cookies: each record proves its own author."""

import logging
import time
from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Path, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import FileResponse, JSONResponse
from fastapi.routing import APIRoute
from starlette.datastructures import Headers
from starlette.types import Scope

from wheelchair.errors import NotFoundError, StorageError
from wheelchair.http.answers import json_answer
from wheelchair.http.app import PAGE, READING, page_app
from wheelchair.http.maps import drawing_api
from wheelchair.hub.exchanging import exchange, latest
from wheelchair.hub.mirror import Mirror
from wheelchair.hub.moderating import enrol
from wheelchair.hub.tables import Database, head
from wheelchair.store.bodies import HEX_32
from wheelchair.store.pseudonyms import pseudonym
from wheelchair.sync.wire import LARGEST_MESSAGE_BYTES, Ask, Joining, refuse_if_intricate

log = logging.getLogger(__name__)

Id = Annotated[str, Path(alias="id", pattern=f"^{HEX_32}$")]


def create_hub(database: Database, mirror: Mirror, clock: Callable[[], float] = time.time) -> FastAPI:
    app, navigator = page_app("Wheelchair hub", _refusal), mirror.navigator
    app.add_middleware(GZipMiddleware, compresslevel=3)
    app.add_exception_handler(StorageError, _unavailable)
    app.include_router(_sync_api(database, clock))
    app.include_router(drawing_api(navigator))
    for reading in READING:
        app.include_router(reading(navigator), dependencies=[Depends(mirror.refresh)])

    @app.get("/", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(PAGE / "community" / "index.html")

    @app.get("/api/status")
    def status() -> Response:
        """The map, the profiles, and a `mark` that changes with every write."""
        with database.reading() as connection:
            mark = connection.execute(head.select()).one().mark
        return json_answer(navigator.setup() | {"mark": mark})

    return app


class _CountingRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def count_and_handle(request: Request) -> Response:
            refuse_if_intricate(await request.body())
            return await handle(request)

        return count_and_handle


def _sync_api(database: Database, clock: Callable[[], float]) -> APIRouter:
    router = APIRouter(route_class=_CountingRoute)

    @router.post("/sync", max_body_size=LARGEST_MESSAGE_BYTES + (1 << 20))
    def sync(ask: Ask) -> Response:
        """Offer records or photos, and take the next page of these areas."""
        reply = exchange(database, ask, clock())
        return Response(reply.model_dump_json(exclude_defaults=True), media_type="application/json")

    @router.post("/join")
    def join(joining: Joining) -> dict[str, str]:
        """Enrol a key with an invite."""
        enrol(database, joining.key, joining.invite, clock())
        return {"name": pseudonym(joining.key)}

    @router.get("/records/{id}")
    def record(record_id: Id) -> Response:
        """The revision in force, from which a browser makes the next."""
        with database.reading() as connection:
            if not (found := latest(connection, record_id)):
                raise NotFoundError("There is no such record.")
        return JSONResponse(found)

    @router.get("/names/{id}")
    async def name(key: Id) -> dict[str, str]:
        """A key's pseudonym."""
        return {"name": pseudonym(key)}

    @router.get("/health")
    def health() -> dict[str, str]:
        """503 if the database does not answer."""
        with database.reading() as connection:
            connection.execute(head.select()).one()
        return {"status": "ok"}

    return router


def _refusal(scope: Scope) -> str | None:
    return "A request is not compressed." if "content-encoding" in Headers(scope=scope) else None


async def _unavailable(_: Request, error: Exception) -> Response:
    log.warning("%s", error)  # it may name the database's host, which is no visitor's business
    return JSONResponse({"detail": "The hub's database is not answering. Try again later."}, 503)
