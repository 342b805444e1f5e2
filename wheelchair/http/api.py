"""The routes under /api for the state, trips and rides."""

import time
from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated

from fastapi import APIRouter, Path, Response
from fastapi.responses import StreamingResponse

from routing.gpx import to_gpx
from routing.plan import Trip
from wheelchair.http.answers import json_answer
from wheelchair.http.events import event_stream
from wheelchair.http.requests import AnswerRequest, RideRequest, RouteRequest, SpeechRequest, TrackRequest
from wheelchair.navigator import Navigator


def api(navigator: Navigator, is_closing: Callable[[], bool]) -> APIRouter:
    router = APIRouter(prefix="/api")
    release = version("wheelchair-nav")

    def trip(request: RouteRequest) -> Trip:
        end, limits = request.end.position(), navigator.limits(request.profile, request.limits)
        start = request.start.position() if request.start else navigator.rides.starting_point()
        return Trip(start, end, limits, request.count, request.at, request.battery_pct)

    @router.get("/status")
    def status() -> Response:
        """The map, the number of posts, the position, the chair, the ride with its guidance, and the speech."""
        snapshot = navigator.snapshot()
        return json_answer({"version": release, **snapshot.pop("setup"), **snapshot})

    @router.get("/events", response_class=StreamingResponse)
    async def events() -> StreamingResponse:
        """Server-sent events: each part of the status, at once and on each change."""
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
        return json_answer(navigator.rides.start(trip(request), request.choice), 201)

    @router.delete("/ride", status_code=204)
    def end_ride() -> None:
        """Stop the guidance."""
        navigator.rides.end()

    @router.post("/ride/answer", status_code=204)
    def answer(request: AnswerRequest) -> None:
        """Answer the guidance's `question`. It counts as a vote that stays on the chair."""
        navigator.posts.answer(request.value)

    @router.put("/speech", status_code=204)
    def set_speech(request: SpeechRequest) -> None:
        """Muted speech still arrives as text."""
        navigator.rides.mute(request.muted)

    @router.post("/speech/repeat", status_code=204)
    def repeat() -> None:
        """Say what holds now."""
        navigator.rides.repeat()

    @router.get("/speech/{id}.wav", response_class=Response)
    def sound(utterance_id: Annotated[str, Path(alias="id")]) -> Response:
        """What has just been said, as sound. After a few seconds it is 404, so that nothing stale is played."""
        return Response(navigator.rides.speaker.sound(utterance_id, time.monotonic()), media_type="audio/wav")

    @router.put("/track", status_code=204)
    def set_track(request: TrackRequest) -> None:
        """Start or stop recording a track into the data folder."""
        navigator.rides.record(request.recording)

    @router.delete("/notices", status_code=204)
    def dismiss_notices() -> None:
        """The rider has seen them."""
        navigator.dismiss_notices()

    return router
