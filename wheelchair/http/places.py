"""The routes under /api/places."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Response

from routing.geo import Position, parse_position
from routing.rider import Limits
from wheelchair.http.answers import json_answer
from wheelchair.navigator import Navigator
from wheelchair.places.kinds import Need
from wheelchair.places.personal import Personal

LONGEST_QUERY, MOST_PLACES = 2000, 50
Most = Annotated[int, Query(ge=1, le=MOST_PLACES)]


def places_api(navigator: Navigator) -> APIRouter:
    router, places = APIRouter(prefix="/api/places"), navigator.places

    @router.get("/mine")
    def mine() -> Personal:
        """Home, favourites, recent places, needs and interests."""
        return places.personal

    @router.patch("/mine")
    def change_mine(changes: Personal) -> Personal:
        """Replace the fields that are given."""
        return places.change_personal({name: getattr(changes, name) for name in changes.model_fields_set})

    return router


def places_reading_api(navigator: Navigator) -> APIRouter:
    router, places = APIRouter(prefix="/api/places"), navigator.places

    async def asker(
        near: Annotated[str | None, Query(description="LAT,LON; the chair's position by default.")] = None,
        profile: str | None = None,
    ) -> tuple[Position | None, Limits]:
        return parse_position(near) if near else None, navigator.limits(profile)

    asked = Depends(asker)

    @router.get("")
    def look_for(
        q: Annotated[str, Query(max_length=LONGEST_QUERY)] = "",
        limit: Most = 8,
        who: tuple[Position | None, Limits] = asked,
    ) -> Response:
        """Search, as the rider types. With no words, recommendations."""
        return json_answer({"places": places.look_for(q, *who, limit)})

    @router.get("/nearest")
    def nearest(kind: Need = "toilet", limit: Most = 3, who: tuple[Position | None, Limits] = asked) -> Response:
        """Those that this rider can reach and use, by riding time and by how sure that is."""
        return json_answer({"places": places.nearest(kind, *who, limit)})

    @router.get("/{id}")
    def place(place_id: Annotated[str, Path(alias="id")], who: tuple[Position | None, Limits] = asked) -> Response:
        """One place, with the way there."""
        return json_answer(places.place(place_id, *who))

    return router
