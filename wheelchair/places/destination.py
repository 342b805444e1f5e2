"""A place to go to, from the map or from a post. What is not known of it is None or missing."""

from dataclasses import dataclass, field

from routing.geo import Position
from wheelchair.store.bodies import E7, PostBody


@dataclass(slots=True)
class Destination:
    id: str
    kind: str
    genre: str  # as in posts; "" for a street, an address or a district
    lat: float
    lon: float
    name: str = ""
    other_names: list[str] = field(default_factory=list)
    address: str = ""
    comment: str = ""
    facilities: dict[str, bool] = field(default_factory=dict)  # `chair_fits` says whether a chair can get in
    is_limited: bool = False  # mapped as partly accessible
    width_m: float | None = None
    floor: str = ""
    level: float | None = None
    hours: str = ""
    opening_hours: str = ""
    access: str | None = None
    entrances: list[tuple[float, float]] = field(default_factory=list)  # accessible ones, as (lat, lon)
    reach_m: float = 0.0  # from its middle to its edge
    is_posted: bool = False

    @property
    def position(self) -> Position:
        return Position(self.lat, self.lon)


def posted(post_id: str, body: PostBody) -> Destination:
    return Destination(
        post_id,
        body.genre,
        body.genre,
        body.lat_e7 / E7,
        body.lon_e7 / E7,
        body.name,
        comment=body.comment,
        facilities={str(name): has for name, has in body.facilities.items()},
        width_m=body.measure if body.genre in ("entrance", "lift") else None,
        floor=body.floor,
        level=body.level,
        hours=body.hours or body.opening_hours,
        opening_hours=body.opening_hours,
        access=body.access,
        is_posted=True,
    )
