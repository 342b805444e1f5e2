"""The routes under /api/people."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Response

from wheelchair.http.answers import json_answer
from wheelchair.http.posts import post_as_json
from wheelchair.http.requests import SwitchRequest
from wheelchair.navigator import Navigator

LONGEST_KEYWORD = 500

PersonId = Annotated[str, Path(alias="id")]


def people_reading_api(navigator: Navigator) -> APIRouter:
    router = APIRouter(prefix="/api/people")

    @router.get("")
    def list_people(
        q: Annotated[str, Query(max_length=LONGEST_KEYWORD)] = "", limit: Annotated[int, Query(ge=1, le=100)] = 10
    ) -> Response:
        """Who knows about `q`, best first. With none, all whom the rider follows or has muted."""
        people = navigator.people.who_knows(q, limit) if q.strip() else navigator.people.chosen()
        return json_answer({"people": [person._asdict() for person in people]})

    @router.get("/{id}")
    def read_person(key: PersonId) -> Response:
        """One person with their latest posts as `recent`, even if they are muted."""
        (person, posts), limits = navigator.people.with_recent(key), navigator.limits()
        return json_answer(person._asdict() | {"recent": [post_as_json(post, limits) for post in posts]})

    return router


def people_api(navigator: Navigator) -> APIRouter:
    router = APIRouter(prefix="/api/people")

    @router.put("/{id}/follow")
    def follow(key: PersonId, request: SwitchRequest) -> Response:
        """A follow is a public record, and so is its end."""
        return json_answer(navigator.people.follow(key, request.on)._asdict())

    @router.put("/{id}/mute")
    def mute(key: PersonId, request: SwitchRequest) -> Response:
        """Hide their posts and votes, except on barriers that block. A mute never leaves the chair."""
        return json_answer(navigator.people.mute(key, request.on)._asdict())

    return router
