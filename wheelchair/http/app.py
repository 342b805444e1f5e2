"""The FastAPI application: the API, the tiles, the page and the API's documentation."""

from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi import Path as InPath
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from routing.errors import RoutingError
from wheelchair.errors import NotFoundError, NotReadyError, RefusalError, StorageError, TooLargeError, first_problem
from wheelchair.http.api import api, routes_api
from wheelchair.http.controls import controls_api
from wheelchair.http.guard import POLICY, Guard, refusal
from wheelchair.http.people import people_api, people_reading_api
from wheelchair.http.places import places_api, places_reading_api
from wheelchair.http.posts import posts_api, posts_reading_api
from wheelchair.http.requests import FIELD_NAMES
from wheelchair.http.sharing import sharing_api
from wheelchair.navigator import Navigator

PAGE = Path(__file__).parent.parent / "page"
LARGEST_REQUEST_BYTES = 64 << 10
STATUSES: dict[type[Exception], int] = {NotFoundError: 404, NotReadyError: 409, TooLargeError: 413, StorageError: 507}
READING = routes_api, posts_reading_api, places_reading_api, people_reading_api  # a hub serves these too

TileNumber = Annotated[int, InPath(ge=0, lt=1 << 24)]


def create_app(navigator: Navigator, is_closing: Callable[[], bool] = lambda: False) -> FastAPI:
    app = page_app("Wheelchair navigator", refusal)
    app.include_router(api(navigator, is_closing))
    for part in (posts_api, people_api, places_api, controls_api, sharing_api, tiles_api, *READING):
        app.include_router(part(navigator))

    @app.get("/", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(PAGE / "index.html")

    return app


def page_app(title: str, refusal: Callable[[Scope], str | None]) -> FastAPI:
    """What the chair's daemon and the hub have in common."""
    app = FastAPI(
        title=title,
        version=version("wheelchair-nav"),
        docs_url=None,  # FastAPI's own page loads its scripts from the internet
        redoc_url=None,
        max_body_size=LARGEST_REQUEST_BYTES,
        exception_handlers=dict.fromkeys((RefusalError, RoutingError, RequestValidationError), _refuse),
    )
    app.add_middleware(Guard, refusal=refusal)
    app.mount("/page", StaticFiles(directory=PAGE))

    @app.get("/docs", include_in_schema=False)
    def docs() -> FileResponse:
        policy = f"{POLICY}; style-src 'self' 'unsafe-inline'"  # Swagger UI sets style attributes
        return FileResponse(PAGE / "docs.html", headers={"Content-Security-Policy": policy})

    return app


def tiles_api(navigator: Navigator) -> APIRouter:
    router = APIRouter()

    @router.get("/tiles/{zoom}/{x}/{y}", response_class=Response)
    def tile(zoom: Annotated[int, InPath(ge=0, le=24)], x: TileNumber, y: TileNumber) -> Response:
        """A vector tile of the offline map, or 204 where there is nothing to draw."""
        data = opened.tiles.get(zoom, x, y) if (opened := navigator.world.map) else None
        if data is None:
            return Response(status_code=204)
        return Response(data, media_type="application/vnd.mapbox-vector-tile", headers={"Content-Encoding": "gzip"})

    return router


async def _refuse(_: Request, error: Exception) -> Response:
    message = first_problem(error.errors(), FIELD_NAMES) if isinstance(error, RequestValidationError) else str(error)
    return JSONResponse({"detail": message.encode(errors="replace").decode()}, STATUSES.get(type(error), 422))
