"""The routes under /api/posts."""

import asyncio
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Path, Query, Request, Response

from routing.explaining import Json
from routing.geo import parse_box, parse_position
from routing.hazard_layer import is_manageable, sized_as
from routing.rider import Limits
from wheelchair.errors import TooLargeError
from wheelchair.http.answers import json_answer
from wheelchair.http.requests import CorrectionRequest, FlagRequest, PostRequest, VoteRequest
from wheelchair.navigator import Navigator
from wheelchair.posts.board import Post
from wheelchair.posts.photos import LARGEST_PHOTO_BYTES, rebuilt
from wheelchair.store.bodies import E7, Details
from wheelchair.store.pseudonyms import pseudonym

MOST_POSTS = 10_000
PHOTO_BODY = {"requestBody": {"content": {"image/*": {"schema": {"type": "string", "format": "binary"}}}}}

PostId = Annotated[str, Path(alias="id")]


def _for_rider(navigator: Navigator, post: Post) -> Json:
    return post_as_json(post, navigator.limits())


def posts_reading_api(navigator: Navigator) -> APIRouter:
    router = APIRouter(prefix="/api/posts")
    post_json = partial(_for_rider, navigator)

    @router.get("")
    def list_posts(
        bbox: Annotated[str, Query(description="W,S,E,N in degrees")] = "-180,-90,180,90",
        limit: Annotated[int, Query(ge=1, le=MOST_POSTS)] = MOST_POSTS,
        near: Annotated[str | None, Query(description="LAT,LON: lists the nearest first.")] = None,
    ) -> Response:
        """GeoJSON points. Past the limit, `truncated` is true and the least credible are left out."""
        posts = navigator.posts.within(parse_box(bbox), limit + 1, parse_position(near) if near else None)
        features = [_feature(post_json(post)) for post in posts[:limit]]
        return json_answer({"type": "FeatureCollection", "features": features, "truncated": len(posts) > limit})

    @router.get("/icons")
    def icons(bbox: str, cell_m: Annotated[float, Query(ge=0.1, le=1e7)], profile: str | None = None) -> Response:
        """GeoJSON points: for each cell of a grid, its gravest post and the `count` of things in it."""
        limits, features = navigator.limits(profile), list[Json]()
        for post, count in navigator.posts.clusters(parse_box(bbox), cell_m):
            whole = post_as_json(post, limits)
            shown = {name: whole[name] for name in ("id", "genre", "lat", "lon", "blocks")}
            features.append(_feature(shown | {"count": count, "rank": len(features)}))
        return json_answer({"type": "FeatureCollection", "features": features})

    @router.get("/{id}")
    def read_post(post_id: PostId) -> Response:
        """One post, with the other reports of the same thing or spot as `alike`."""
        post, alike = navigator.posts.with_alike(post_id)
        return json_answer(post_json(post) | {"alike": [post_json(each) for each in alike]})

    @router.get("/{id}/photos/{name}", response_class=Response)
    def read_photo(post_id: PostId, name: str) -> Response:
        """A JPEG."""
        return Response(navigator.posts.photo(post_id, name), media_type="image/jpeg")

    return router


def posts_api(navigator: Navigator) -> APIRouter:
    router = APIRouter(prefix="/api/posts")
    one_photo_at_a_time = asyncio.Lock()  # decoding one can take a good part of the chair's memory
    post_json = partial(_for_rider, navigator)

    @router.post("", status_code=201)
    def add_post(request: PostRequest) -> Response:
        """Sign and store a post. It is on disk, and has changed the ride, before this answers."""
        return json_answer(post_json(navigator.posts.add(request.genre, request.place(), request.details())), 201)

    @router.patch("/{id}")
    def correct_post(post_id: PostId, request: CorrectionRequest) -> Response:
        """Change the fields that are given. A new place, genre or measure sets aside the votes on the old one."""
        return json_answer(post_json(navigator.posts.correct(post_id, request.changes(), request.place())))

    @router.delete("/{id}", status_code=204)
    def withdraw_post(post_id: PostId) -> None:
        """Withdraw one of the rider's own posts, and erase its text and photos."""
        navigator.posts.withdraw(post_id)

    @router.post("/{id}/votes", status_code=201)
    def vote(post_id: PostId, request: VoteRequest) -> Response:
        """Vote, or change a vote. A yes on the rider's own post renews it, and adds nothing to its score."""
        return json_answer(post_json(navigator.posts.vote(post_id, request.value)), 201)

    @router.delete("/{id}/votes", status_code=204)
    def retract_vote(post_id: PostId) -> None:
        """Take the rider's vote back."""
        navigator.posts.retract_vote(post_id)

    @router.post("/{id}/flags", status_code=204)
    def flag(post_id: PostId, request: FlagRequest) -> None:
        """Ask the hub's moderators to look at it. Only they see who asked."""
        navigator.posts.flag(post_id, request.reason)

    # The limit is checked here, to refuse in words; the framework's own lies beyond it.
    @router.post("/{id}/photos", status_code=201, max_body_size=1 << 40, openapi_extra=PHOTO_BODY)
    async def add_photo(post_id: PostId, request: Request) -> Response:
        """The body is the image file. What is kept is an upright, small JPEG with no metadata."""
        content = bytearray()
        async for chunk in request.stream():
            content += chunk
            if len(content) > LARGEST_PHOTO_BYTES:
                raise TooLargeError(f"The photo is larger than {LARGEST_PHOTO_BYTES >> 20} MB. Choose a smaller one.")
        async with one_photo_at_a_time:
            post = await asyncio.to_thread(lambda: navigator.posts.add_photo(post_id, rebuilt(bytes(content))))
        return json_answer(post_json(post), 201)

    @router.delete("/{id}/photos/{name}", status_code=204)
    def remove_photo(post_id: PostId, name: str) -> None:
        """Erase a photo of one of the rider's own posts."""
        navigator.posts.remove_photo(post_id, name)

    return router


def post_as_json(post: Post, limits: Limits) -> Json:
    body = post.body
    is_passable = body.measure is not None and is_manageable(sized_as(body.genre), body.measure, limits)
    return {
        "id": post.id,
        "genre": body.genre,
        "lat": body.lat_e7 / E7,
        "lon": body.lon_e7 / E7,
        "level": body.level,
        **{name: getattr(body, name) for name in Details.model_fields},
        "photos": [f"/api/posts/{post.id}/photos/{name}" for name in body.photos],
        "source": body.source and {"name": body.source.name, "credit": body.source.credit},
        "author": post.author and {"id": post.author, "name": pseudonym(post.author)},
        "time_s": body.time_s,
        "credibility": post.credibility,
        "reasons": post.reasons,
        "thing": post.thing,
        "gist": body.gist,
        "own": post.is_own,
        "vote": post.own_vote,
        "blocks": post.blocks and not is_passable,
        "cleared": post.is_cleared,
    }


def _feature(properties: Json) -> Json:
    geometry = {"type": "Point", "coordinates": (properties["lon"], properties["lat"])}
    return {"type": "Feature", "geometry": geometry, "properties": properties}
