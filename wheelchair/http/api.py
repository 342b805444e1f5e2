"""The routes under /api for the state, trips and rides."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse

from routing.geo import Position, parse_position
from routing.gpx import to_gpx
from routing.plan import Trip
from wheelchair.http.answers import json_answer, qr_answer
from wheelchair.http.events import event_stream
from wheelchair.http.requests import AnswerRequest, RideRequest, RouteRequest
from wheelchair.navigator import Navigator
from wheelchair.places.personal import Saved


def api(navigator: Navigator, is_closing: Callable[[], bool]) -> APIRouter:
    router = APIRouter(prefix="/api")
    release = version("wheelchair-nav")

    @router.get("/status")
    def status() -> Response:
        """The map, the number of posts, the position, the chair, the ride with its guidance, and the speech."""
        snapshot = navigator.snapshot()
        return json_answer({"version": release, **snapshot.pop("setup"), **snapshot})

    @router.get("/events", response_class=StreamingResponse)
    async def events() -> StreamingResponse:
        """Server-sent events: each part of the status, at once and on each change."""
        return StreamingResponse(event_stream(navigator, is_closing), media_type="text/event-stream")

    @router.post("/ride", status_code=201)
    def start_ride(request: RideRequest) -> Response:
        """Follow a route. Guidance arrives as events."""
        if request.limits or request.profile:
            navigator.tailoring.check(request.pin)
        ride = navigator.rides.start(_trip(navigator, request), request.choice, _stops(request), request.distance_m)
        navigator.places.visited(Saved(**request.end.model_dump(exclude={"accuracy_m"})))
        return json_answer(ride, 201)

    @router.post("/ride/next", status_code=201)
    def go_on() -> Response:
        """Go on to the next stop, or skip this one."""
        return json_answer(navigator.rides.go_on(), 201)

    @router.delete("/ride", status_code=204)
    def end_ride() -> None:
        """Stop the guidance."""
        navigator.rides.end()

    @router.post("/ride/resume", status_code=204)
    def resume() -> None:
        """Go back to the ride that was stopped or replaced last."""
        navigator.rides.resume()

    @router.post("/ride/answer", status_code=204)
    def answer(request: AnswerRequest) -> None:
        """Answer the guidance's `question`. It counts as a vote that stays on the chair."""
        navigator.posts.answer(request.value)

    @router.get("/whereabouts")
    def whereabouts() -> Response:
        """The last known position, with `words` to read out to someone who is coming to help."""
        position = navigator.snapshot()["position"]
        words = navigator.places.in_words(Position(position["lat"], position["lon"])) if "lat" in position else []
        return json_answer(position | {"words": words})

    @router.get("/whereabouts.png", response_class=Response)
    def position_code(at: Annotated[str, Query(description="LAT,LON")]) -> Response:
        """A QR code that opens the point in a phone's own map."""
        lat, lon, _ = parse_position(at)
        return qr_answer(f"geo:{lat:.5f},{lon:.5f}?q={lat:.5f},{lon:.5f}")

    return router


def routes_api(navigator: Navigator) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.post("/routes")
    def routes(request: RouteRequest) -> Response:
        """A GeoJSON FeatureCollection, best route first. With no route it has no features, and `blocked_by`."""
        return json_answer(navigator.routes(_trip(navigator, request), _stops(request)))

    @router.post("/routes.gpx", response_class=Response)
    def routes_as_gpx(request: RouteRequest) -> Response:
        """The same routes as GPX 1.1."""
        return Response(
            to_gpx(navigator.routes(_trip(navigator, request), _stops(request))), media_type="application/gpx+xml"
        )

    return router


def _trip(navigator: Navigator, request: RouteRequest) -> Trip:
    end, limits = request.end.position(), navigator.limits(request.profile, request.limits)
    start = request.start.position() if request.start else navigator.rides.starting_point()
    return Trip(start, end, limits, request.count, request.at, request.battery_pct)


def _stops(request: RouteRequest) -> list[Position]:
    return [stop.position() for stop in request.via]
