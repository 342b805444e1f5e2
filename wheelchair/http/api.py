"""The routes under /api."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse

from routing.answer import to_json
from routing.explaining import Json
from routing.geo import parse_box
from routing.gpx import to_gpx
from routing.plan import Trip
from wheelchair.http.events import event_stream
from wheelchair.http.requests import PostRequest, RideRequest, RouteRequest, VoteRequest
from wheelchair.navigator import Navigator
from wheelchair.posts.board import Post
from wheelchair.store.bodies import E7

MOST_POSTS = 10_000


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
        return _json({"version": release, **snapshot.pop("setup"), **snapshot})

    @router.get("/events", response_class=StreamingResponse)
    async def events() -> StreamingResponse:
        """Server-sent events: `setup`, `posts`, `position`, `ride` and `guidance`, at once and on each change."""
        return StreamingResponse(event_stream(navigator, is_closing), media_type="text/event-stream")

    @router.post("/routes")
    def routes(request: RouteRequest) -> Response:
        """A GeoJSON FeatureCollection, best route first. With no route it has no features, and `blocked_by`."""
        return _json(navigator.routes(trip(request)))

    @router.post("/routes.gpx", response_class=Response)
    def routes_as_gpx(request: RouteRequest) -> Response:
        """The same routes as GPX 1.1."""
        return Response(to_gpx(navigator.routes(trip(request))), media_type="application/gpx+xml")

    @router.post("/ride", status_code=201)
    def start_ride(request: RideRequest) -> Response:
        """Follow a route. Guidance arrives as events."""
        return _json(navigator.start_ride(trip(request), request.choice), 201)

    @router.delete("/ride", status_code=204)
    def end_ride() -> None:
        """Stop the guidance."""
        navigator.end_ride()

    @router.post("/posts", status_code=201)
    def add_post(request: PostRequest) -> Response:
        """Sign and store a post. It is on disk, and has changed the ride, before this answers."""
        return _json(_post_json(navigator.post(request.genre, request.place(), request.comment, request.measure)), 201)

    @router.get("/posts")
    def list_posts(
        bbox: Annotated[str, Query(description="W,S,E,N in degrees")] = "-180,-90,180,90",
        limit: Annotated[int, Query(ge=1, le=MOST_POSTS)] = MOST_POSTS,
    ) -> Response:
        """GeoJSON points. Past the limit, `truncated` is true and the least credible are left out."""
        posts = navigator.posts_within(parse_box(bbox), limit + 1)
        features = [_post_feature(post) for post in posts[:limit]]
        return _json({"type": "FeatureCollection", "features": features, "truncated": len(posts) > limit})

    @router.delete("/posts/{id}", status_code=204)
    def withdraw_post(id: str) -> None:  # noqa: A002
        """Withdraw one of the rider's own posts, and erase what it said."""
        navigator.withdraw(id)

    @router.post("/posts/{id}/votes", status_code=201)
    def vote(id: str, request: VoteRequest) -> Response:  # noqa: A002
        """Vote, or change a vote. One on the rider's own post does not count towards its score."""
        return _json(_post_json(navigator.vote(id, request.value)), 201)

    return router


def _json(content: Json, status: int = 200) -> Response:
    return Response(to_json(content), status, media_type="application/json")


def _post_json(post: Post) -> Json:
    body = post.body
    said = {"genre": body.genre, "lat": body.lat_e7 / E7, "lon": body.lon_e7 / E7, "comment": body.comment}
    judged = {"credibility": round(post.credibility, 6), "own": post.is_own, "blocks": post.blocks}
    return {"id": post.id, **said, "measure": body.measure, "time_s": body.time_s, **judged}


def _post_feature(post: Post) -> Json:
    properties = _post_json(post)
    geometry = {"type": "Point", "coordinates": (properties["lon"], properties["lat"])}
    return {"type": "Feature", "geometry": geometry, "properties": properties}
