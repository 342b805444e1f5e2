"""The routes that draw the map, and those that join a network and fetch a map."""

from importlib.util import find_spec
from typing import Annotated

from fastapi import APIRouter, Path, Query, Response
from pydantic import Field

from routing.geo import parse_box
from wheelchair.http.answers import json_answer
from wheelchair.http.requests import Request
from wheelchair.maps.areas import Area, box_around, last_area
from wheelchair.navigator import Navigator
from wheelchair.settings import networks

TileNumber = Annotated[int, Path(ge=0, lt=1 << 24)]
OneLine = Annotated[str, Field(max_length=200, pattern=r"^[^\x00-\x1f]*$")]


class AreaRequest(Request):
    place: OneLine = Field("", description="With none, the area around the chair.")


class MapRequest(Request):
    area: Area | None = Field(None, description="With none, the one that was downloaded last.")


class NetworkRequest(Request):
    name: OneLine
    password: OneLine = ""


def drawing_api(navigator: Navigator) -> APIRouter:
    router = APIRouter()

    @router.get("/tiles/{zoom}/{x}/{y}", response_class=Response)
    def tile(zoom: Annotated[int, Path(ge=0, le=24)], x: TileNumber, y: TileNumber) -> Response:
        """A vector tile of the offline map, or 204 where there is nothing to draw."""
        data = opened.tiles.get(zoom, x, y) if (opened := navigator.world.map) else None
        if data is None:
            return Response(status_code=204)
        return Response(data, media_type="application/vnd.mapbox-vector-tile", headers={"Content-Encoding": "gzip"})

    @router.get("/api/ways")
    def ways(bbox: Annotated[str, Query(description="W,S,E,N in degrees")], profile: str | None = None) -> Response:
        """GeoJSON: each `thing` with its `verdict` for this rider."""
        features = navigator.ways(parse_box(bbox), navigator.limits(profile))
        return json_answer({"type": "FeatureCollection", "features": features})

    return router


def fetching_api(navigator: Navigator) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.get("/wifi")
    def list_networks() -> Response:
        """Those in reach, the one that is joined first."""
        return json_answer({"networks": [each._asdict() for each in networks.networks()]})

    @router.put("/wifi", status_code=204)
    def join_network(request: NetworkRequest) -> None:
        """Answers once it is joined. NetworkManager keeps the password."""
        networks.join(request.name, request.password)

    @router.post("/map/area")
    def find_area(request: AreaRequest) -> Area:
        """What a download would cover."""
        from wheelchair.maps import downloading  # the importer stays out of a daemon that never fetches a map

        with_elevation = find_spec("rasterio") is not None
        if place := request.place.strip():
            area = downloading.find_area(place, navigator.settings, with_elevation=with_elevation)
        else:
            area = Area(name="", box=box_around(navigator.rides.position()), with_elevation=with_elevation)
        area.check_size()
        return area

    @router.put("/map", status_code=202)
    def fetch_map(request: MapRequest) -> None:
        """Its progress is the status's `download`. The present map serves until the new one is whole."""
        (area := request.area or last_area(navigator.data)).check_size()
        with navigator.world.changing():
            navigator.fetcher.start(area)

    @router.delete("/map/download", status_code=204)
    def stop_fetching() -> None:
        """Stop it, or put its failure away."""
        navigator.fetcher.stop()

    return router
