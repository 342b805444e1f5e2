"""The FastAPI application: the API, the tiles, the page and the API's documentation."""

from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

from fastapi import FastAPI, Request, Response
from fastapi import Path as InPath
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from routing.errors import RoutingError
from wheelchair.errors import NotFoundError, NotReadyError, RefusalError, StorageError, TooLargeError, first_problem
from wheelchair.http.api import api
from wheelchair.http.controls import controls_api
from wheelchair.http.guard import POLICY, Guard
from wheelchair.http.people import people_api
from wheelchair.http.places import places_api
from wheelchair.http.posts import posts_api
from wheelchair.http.requests import FIELD_NAMES
from wheelchair.navigator import Navigator

PAGE = Path(__file__).parent.parent / "page"
LARGEST_REQUEST_BYTES = 64 << 10
STATUSES: dict[type[Exception], int] = {NotFoundError: 404, NotReadyError: 409, TooLargeError: 413, StorageError: 507}

TileNumber = Annotated[int, InPath(ge=0, lt=1 << 24)]


def create_app(navigator: Navigator, is_closing: Callable[[], bool] = lambda: False) -> FastAPI:
    app = FastAPI(
        title="Wheelchair navigator",
        version=version("wheelchair-nav"),
        docs_url=None,  # FastAPI's own page loads its scripts from the internet
        redoc_url=None,
        max_body_size=LARGEST_REQUEST_BYTES,
        exception_handlers=dict.fromkeys((RefusalError, RoutingError, RequestValidationError), _refuse),
    )
    app.add_middleware(Guard)
    app.include_router(api(navigator, is_closing))
    app.include_router(posts_api(navigator))
    app.include_router(people_api(navigator))
    app.include_router(places_api(navigator))
    app.include_router(controls_api(navigator))
    app.mount("/page", StaticFiles(directory=PAGE))

    @app.get("/", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(PAGE / "index.html")

    @app.get("/docs", include_in_schema=False)
    def docs() -> FileResponse:
        policy = f"{POLICY}; style-src 'self' 'unsafe-inline'"  # Swagger UI sets style attributes
        return FileResponse(PAGE / "docs.html", headers={"Content-Security-Policy": policy})

    @app.get("/tiles/{zoom}/{x}/{y}", response_class=Response)
    def tile(zoom: Annotated[int, InPath(ge=0, le=24)], x: TileNumber, y: TileNumber) -> Response:
        """A vector tile of the offline map, or 204 where there is nothing to draw."""
        data = opened.tiles.get(zoom, x, y) if (opened := navigator.world.map) else None
        if data is None:
            return Response(status_code=204)
        return Response(data, media_type="application/vnd.mapbox-vector-tile", headers={"Content-Encoding": "gzip"})

    return app


async def _refuse(_: Request, error: Exception) -> Response:
    message = first_problem(error.errors(), FIELD_NAMES) if isinstance(error, RequestValidationError) else str(error)
    return JSONResponse({"detail": message.encode(errors="replace").decode()}, STATUSES.get(type(error), 422))
