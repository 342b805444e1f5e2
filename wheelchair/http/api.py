"""The routes under /api for the state, trips and rides."""

from collections.abc import Callable
from importlib.metadata import version

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse

from routing.gpx import to_gpx
from routing.plan import Trip
from wheelchair.http.answers import json_answer
from wheelchair.http.events import event_stream
from wheelchair.http.requests import RideRequest, RouteRequest
from wheelchair.navigator import Navigator


def api(navigator: Navigator, is_closing: Callable[[], bool]) -> APIRouter:
    router = APIRouter(prefix="/api")
    release = version("wheelchair-nav")

    def trip(request: RouteRequest) -> Trip:
        end, limits = request.end.position(), navigator.limits(request.profile, request.limits)
        start = request.start.position() if request.start else navigator.starting_point()
        return Trip(start, end, limits, request.count, request.at, request.battery_pct)

    @router.get("/status")
    def status() -> Response:
        """The map, the position, the number of posts, and the ride with its guidance."""
        snapshot = navigator.snapshot()
        return json_answer({"version": release, **snapshot.pop("setup"), **snapshot})

    @router.get("/events", response_class=StreamingResponse)
    async def events() -> StreamingResponse:
        """Server-sent events: `setup`, `posts`, `position`, `ride` and `guidance`, at once and on each change."""
        return StreamingResponse(event_stream(navigator, is_closing), media_type="text/event-stream")

    @router.post("/routes")
    def routes(request: RouteRequest) -> Response:
        """A GeoJSON FeatureCollection, best route first. With no route it has no features, and `blocked_by`."""
        return json_answer(navigator.routes(trip(request)))

    @router.post("/routes.gpx", response_class=Response)
    def routes_as_gpx(request: RouteRequest) -> Response:
        """The same routes as GPX 1.1."""
        return Response(to_gpx(navigator.routes(trip(request))), media_type="application/gpx+xml")

    @router.post("/ride", status_code=201)
    def start_ride(request: RideRequest) -> Response:
        """Follow a route. Guidance arrives as events."""
        return json_answer(navigator.start_ride(trip(request), request.choice), 201)

    @router.delete("/ride", status_code=204)
    def end_ride() -> None:
        """Stop the guidance."""
        navigator.end_ride()

    return router
