"""The FastAPI application: the API, the tiles, the page and the API's documentation."""

from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from routing.errors import OffMapError, RoutingError
from routing.phrases import Phrase
from wheelchair.errors import (
    ForbiddenError,
    NotFoundError,
    NotReadyError,
    RefusalError,
    StorageError,
    TooLargeError,
    first_problem,
)
from wheelchair.http.answers import choose_wording, json_answer
from wheelchair.http.api import api, routes_api
from wheelchair.http.controls import controls_api
from wheelchair.http.guard import POLICY, Guard, refusal
from wheelchair.http.maps import drawing_api, fetching_api
from wheelchair.http.people import people_api, people_reading_api
from wheelchair.http.places import places_api, places_reading_api
from wheelchair.http.posts import posts_api, posts_reading_api
from wheelchair.http.requests import FIELD_NAMES
from wheelchair.http.riders import riders_api
from wheelchair.http.sharing import sharing_api
from wheelchair.navigator import Navigator
from wheelchair.settings.languages import catalogue, language_named, texts

PAGE = Path(__file__).parent.parent / "page"
LARGEST_REQUEST_BYTES = 64 << 10
STATUSES: dict[type[Exception], int] = {
    ForbiddenError: 403,
    NotFoundError: 404,
    NotReadyError: 409,
    TooLargeError: 413,
    StorageError: 507,
}
READING = routes_api, posts_reading_api, places_reading_api, people_reading_api  # a hub serves these too


def create_app(navigator: Navigator, is_closing: Callable[[], bool] = lambda: False) -> FastAPI:
    app = page_app("Wheelchair navigator", refusal)
    app.include_router(api(navigator, is_closing))
    for part in (
        posts_api,
        people_api,
        places_api,
        controls_api,
        sharing_api,
        riders_api,
        fetching_api,
        drawing_api,
        *READING,
    ):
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
        dependencies=[Depends(choose_wording)],
        max_body_size=LARGEST_REQUEST_BYTES,
        exception_handlers=dict.fromkeys((RefusalError, RoutingError, RequestValidationError), _refuse),
    )
    app.add_middleware(Guard, refusal=refusal)
    app.mount("/page", StaticFiles(directory=PAGE))

    @app.get("/api/languages/{code}")
    async def language(code: str) -> Response:
        """The page's text by its English wording, and the language's own keyboards."""
        return json_answer({"text": texts(code := language_named(code)), "keyboards": catalogue(code)["keyboards"]})

    @app.get("/docs", include_in_schema=False)
    def docs() -> FileResponse:
        policy = f"{POLICY}; style-src 'self' 'unsafe-inline'"  # Swagger UI sets style attributes
        return FileResponse(PAGE / "docs.html", headers={"Content-Security-Policy": policy})

    return app


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        return JSONResponse(
            {"detail": first_problem(error.errors(), FIELD_NAMES).encode(errors="replace").decode()}, 422
        )
    detail = error.args[0] if isinstance(error.args[0], Phrase) else str(error).encode(errors="replace").decode()
    cause = {"cause": "off-map"} if isinstance(error, OffMapError) else {}
    return json_answer({"detail": detail, **cause}, STATUSES.get(type(error), 422))
